"""The board as a picture, and as text for those who cannot see it."""

from collections.abc import Iterator, Mapping, Sequence

from bot.games.tactics.present.names import ATTITUDES
from bot.games.tactics.present.simulator.picture import draw, draw_legend
from bot.games.tactics.present.simulator.scene import Arrow, Camp, Counter, Ground, Scene
from bot.games.tactics.present.simulator.terrain import look
from bot.games.tactics.present.simulator.words import HEADQUARTERS, SEATS, profile
from bot.games.tactics.rules.cards import GameCard, Role
from bot.games.tactics.rules.setup import ROWS, Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Outcome, Report, Verb
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.requests import named
from bot.games.tactics.rules.simulator.state import Board, BoardUnit, Seat, label
from bot.games.tactics.rules.terms import ROLES, SIDES, card_name
from bot.i18n import Domain, Listed
from bot.markup import clip
from bot.present.card import Picture

_ = Domain("board")

_GLYPHS: Mapping[Role, str] = {
    Role.LIGHT: "infantry",
    Role.HEAVY: "heavy",
    Role.SPECIAL: "special",
    Role.COMMAND: "command",
    Role.MEDIC: "medic",
    Role.MECHANIC: "mechanic",
    Role.MORTAR: "mortar",
    Role.SNIPER: "sniper",
    Role.FLAMETHROWER: "flame",
    Role.HMG_TEAM: "machine-gun",
    Role.GRENADIERS: "grenade",
    Role.BAZOOKA: "rocket",
    Role.PARATROOPER: "parachute",
    Role.GENERAL: "star",
    Role.GUN: "artillery",
    Role.ANTI_AIRCRAFT: "flak",
    Role.TANK: "tank",
    Role.TRANSPORT: "truck",
    Role.ARMED_TRANSPORT: "halftrack",
    Role.RECON: "recon",
}


def _counter(board: Board, unit: BoardUnit) -> Counter:
    idle = unit.seat is Seat.PLAYER and not legal.may_move(unit) and not board.winner
    return Counter(
        unit.square,
        unit.seat is Seat.AI,
        _GLYPHS[unit.card.role],
        unit.card.life,
        unit.wounds,
        _GLYPHS[unit.rider.card.role] if unit.rider else None,
        bool(unit.gear),
        bool(unit.pinned),
        idle and not (legal.moves(board, unit) or legal.shots(board, unit) or legal.mends(board, unit)),
    )


def _arrows(board: Board, reports: Sequence[Report]) -> Iterator[Arrow]:
    for report in reports:
        origin, target = report.origin, report.target
        if target is None:
            continue
        if report.outcome is Outcome.DESTROYED and target not in board.at:
            yield Arrow("kill", origin, target)
        elif report.outcome is not Outcome.DONE:
            yield Arrow("hit" if report.amount else "miss", origin, target)
        elif report.verb is Verb.DEPLOY:
            yield Arrow("arrive", None, target)
        elif origin and report.verb is not Verb.MEND:
            yield Arrow("move", origin, target)


def _camp(battle: Battle, seat: Seat, note: str) -> Camp:
    board = battle.board
    army = board.army(seat)
    points = _("{n} AP", n=army.points)
    return Camp(
        f"{SEATS[seat]} · {SIDES[army.side]}", board.hq(seat), board.life(seat), board.rules.hq_life, points, note
    )


def standing(board: Board) -> str:
    return _(
        "HQ life: yours {yours}, the AI's {its}. AP: yours {your_points}, the AI's {its_points}.",
        yours=board.life(Seat.PLAYER),
        its=board.life(Seat.AI),
        your_points=board.player.points,
        its_points=board.ai.points,
    )


def _alt(board: Board) -> str:
    def listed(seat: Seat) -> object:
        troops = [f"{card_name(unit.card)} {label(unit.square)}" for unit in board.troops(seat)]
        return clip(str(Listed(troops)), 400) if troops else _("none")

    units = _("Your units: {yours}. The AI's units: {its}.", yours=listed(Seat.PLAYER), its=listed(Seat.AI))
    return f"{standing(board)} {units}"


def board_picture(
    battle: Battle, selected: Square | None = None, offered: Sequence[tuple[Square, str]] = ()
) -> Picture:
    """The board, with arrows for the AI's last turn until the player acts, and then for the player's last action."""
    board, last = battle.board, battle.last
    recent = () if offered or selected else battle.done[-1:] or (last.reports if last else ())
    turn = "" if battle.phase is Phase.BID else _("Turn {n}", n=max(board.player.turn, 1))
    scene = Scene(
        board.columns,
        ROWS,
        ground=[Ground(feature.square, look(feature.card)) for feature in board.terrain],
        counters=[_counter(board, unit) for unit in board.units],
        arrows=list(_arrows(board, recent)),
        ai=_camp(battle, Seat.AI, str(ATTITUDES[last.roll.attitude]) if last else ""),
        player=_camp(battle, Seat.PLAYER, turn),
        selected=selected,
        offered=offered,
    )
    return Picture("board.png", _alt(board), lambda: draw(scene))


def legend_picture() -> Picture:
    entries = [(glyph, str(ROLES[role])) for role, glyph in _GLYPHS.items()]
    return Picture("symbols.png", _("The symbol of each kind of unit."), lambda: draw_legend(entries))


def _terrain_text(board: Board, card: GameCard, square: Square) -> str:
    if square in board.closed:
        return _("{card}, impassable", card=named(card))
    return _("{card}, cover +{n}", card=named(card), n=board.shelter(square))


def unit_text(board: Board, unit: BoardUnit) -> str:
    parts = [f"**{named(unit.card)}**", _("life {left} of {full}", left=unit.life, full=unit.card.life)]
    if unit.gear:
        parts.append(_("with {equipment}", equipment=Listed(map(named, unit.gear))))
    if unit.rider:
        parts.append(_("carrying {card}", card=named(unit.rider.card)))
    if unit.pinned:
        parts.append(_("pinned"))
    if unit.square in board.ground:
        parts.append(_terrain_text(board, board.ground[unit.square], unit.square))
    return " · ".join([*parts, profile(unit)])


def square_texts(board: Board) -> dict[Square, str]:
    """Every square that holds something."""
    found = {square: _terrain_text(board, card, square) for square, card in board.ground.items()}
    found |= {unit.square: f"{SEATS[unit.seat]}: {unit_text(board, unit)}" for unit in board.units}
    for seat in Seat:
        life = _("life {left} of {full}", left=board.life(seat), full=board.rules.hq_life)
        found[board.hq(seat)] = f"**{HEADQUARTERS[seat]}** · {life}"
    return found


def board_lines(board: Board) -> list[str]:
    """A line of text for each square that holds something, starting from the AI's side."""
    return [f"`{label(square)}` {text}" for square, text in sorted(square_texts(board).items())]
