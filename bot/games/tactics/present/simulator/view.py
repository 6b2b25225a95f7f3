"""The board as a picture, and as text for those who cannot see it. Also the pictures for setting out a real table."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.games.tactics.present.simulator.picture import (
    Arrow,
    Ground,
    Headquarters,
    Look,
    Scene,
    Spot,
    UnitCounter,
    draw,
    draw_legend,
)
from bot.games.tactics.present.simulator.words import HEADQUARTERS, SEAT_NAMES, profile
from bot.games.tactics.present.working import ATTITUDES
from bot.games.tactics.rules.cards import Effect, GameCard, Role
from bot.games.tactics.rules.names import ROLES, SIDES, card_name
from bot.games.tactics.rules.scenarios import COLUMNS, Scenario
from bot.games.tactics.rules.setup import ROWS, Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import ActionOutcome, Report, Verb
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.board import Board, BoardSeat, BoardUnit, behind, label, taken
from bot.games.tactics.rules.simulator.requests import named
from bot.games.tactics.rules.starter import NAMES
from bot.i18n import Domain, Listed
from bot.markup import clip
from bot.present.card import Picture

_ = Domain("board")

_LOOKS: dict[str, Look] = {"wood": "wood", "building": "building", "ruin": "ruin", "hill": "hill", "hedge": "hedge"}
GLYPHS: Mapping[Role, str] = {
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

_MODELS = {
    "light-tank": (Role.TANK, "light tank|tanque ligero|tanc lleuger"),
    "heavy-tank": (Role.TANK, "heavy tank|infantry tank|tanque pesado|tanc pesant"),
    "assault-gun": (Role.TANK, "assault gun|de asalto|d.assalt|stug|sturmgesch|semovente|jagd|hetzer"),
    "tank-destroyer": (Role.TANK, "destroyer|caza(carros|tanques)|caça(carros|tancs)"),
    "anti-tank-gun": (Role.GUN, r"anti.?(tan[kqc]|carro)|\bpak"),
}
"""The symbols that tell apart units of one role, each with what a player's own name for such a card may contain."""


def glyph_of(card: GameCard) -> str:
    name = (card.name or card.key).replace("-", " ").lower()
    models = (model for model, (role, words) in _MODELS.items() if card.role is role and re.search(words, name))
    return next(models, GLYPHS[card.role])


def look(card: GameCard) -> Look:
    if card.role is Role.WIRE:
        return "wire"
    if card.role is Role.BARRIER or card.effect is Effect.OBSTACLE:
        return "barrier"
    return _LOOKS.get(card.key, "works")


def terrain_picture(columns: int, pieces: Iterable[tuple[GameCard, Spot]]) -> Picture:
    """An empty board with numbered columns, as the dice name them. The pieces are numbered in order, from 1."""
    ground: Sequence[Ground] = [Ground(spot, look(card), str(n)) for n, (card, spot) in enumerate(pieces, 1)]
    scene = Scene(columns, numbered=True, ground=ground, captions=(_("The AI's side"), _("Your side")))
    places = [_("row {row} column {column}", row=piece.spot[0], column=piece.spot[1]) for piece in ground]
    alt = (
        _("The board, with terrain at {places}.", places=Listed(places)) if places else _("The board, with no terrain.")
    )
    return Picture("board.png", alt, lambda: draw(scene))


def scenario_picture(scenario: Scenario) -> Picture:
    life = scenario.objective.life
    scene = Scene(
        COLUMNS,
        numbered=True,
        ground=[Ground(piece.square, look(piece.card)) for piece in scenario.terrain],
        objective=scenario.objective.squares,
        counters=[
            UnitCounter(
                piece.square, ai, glyph_of(piece.card), (piece.vital and life) or piece.card.life, vital=piece.vital
            )
            for ai, pieces in ((False, scenario.mine), (True, scenario.theirs))
            for piece in pieces
        ],
        captions=(_("The AI's side"), _("Your side")),
    )
    places = [_("row {row} column {column}", row=row, column=column) for row, column in scenario.objective.squares]
    alt = [_("The scenario's set-up."), *([_("Objective: {squares}", squares=Listed(places))] if places else [])]
    return Picture("board.png", " ".join(alt), lambda: draw(scene))


def _counter(board: Board, unit: BoardUnit) -> UnitCounter:
    idle = unit.seat is BoardSeat.PLAYER and not legal.may_move(unit) and not board.winner
    return UnitCounter(
        unit.square,
        unit.seat is BoardSeat.AI,
        glyph_of(unit.card),
        unit.full_life,
        unit.wounds,
        glyph_of(unit.rider.card) if unit.rider else None,
        bool(unit.gear),
        bool(unit.pinned),
        idle and not (legal.moves(board, unit) or legal.strikes(board, unit)),
        unit in board.vital,
        (unit.range, unit.damage) if unit.seat is BoardSeat.AI and unit.shoots else None,
    )


def _arrows(board: Board, reports: Sequence[Report]) -> Iterator[Arrow]:
    for report in reports:
        origin, target = report.origin, report.target
        if target is None:
            continue
        if report.outcome is ActionOutcome.DESTROYED and target not in board.at:
            yield Arrow("kill", origin, target)
        elif report.outcome is not ActionOutcome.DONE:
            yield Arrow("hit" if report.amount else "miss", origin, target)
        elif report.verb is Verb.DEPLOY:
            yield Arrow("arrive", None, target)
        elif origin and report.verb is not Verb.MEND:
            yield Arrow("move", origin, target)


def _headquarters(battle: Battle, seat: BoardSeat, note: str) -> Headquarters:
    board = battle.board
    army = board.army(seat)
    points = _("{n} AP", n=army.points)
    return Headquarters(
        f"{SEAT_NAMES[seat]} · {SIDES[army.side]}", board.hq(seat), board.life(seat), board.rules.hq_life, points, note
    )


def standing(board: Board) -> str:
    return _(
        "HQ life: yours {yours}, the AI's {its}. AP: yours {your_points}, the AI's {its_points}.",
        yours=board.life(BoardSeat.PLAYER),
        its=board.life(BoardSeat.AI),
        your_points=board.player.points,
        its_points=board.ai.points,
    )


def turn_number(board: Board) -> str:
    """The player's turn, with a scenario's limit."""
    turn = max(board.player.turn, 1)
    return f"{turn}/{board.objective.turns}" if board.objective else str(turn)


def turn_title(board: Board) -> str:
    return _("Your turn {n} · {points} AP", n=turn_number(board), points=board.player.points)


def warning(board: Board) -> str:
    """Whether a scenario is about to be decided."""
    if (objective := board.objective) is None or board.winner:
        return ""
    if taken(board, objective):
        if objective.ai_attacks:
            return "⚠️ " + _("The AI has the objective. Contest it this turn, or you lose.")
        return "⚑ " + _("You have the objective. Keep it through the AI's turn to win.")
    return "⏳ " + _("This is the last turn.") if board.player.turn == objective.turns else ""


def _alt(board: Board) -> str:
    def listed(seat: BoardSeat) -> object:
        troops = [f"{card_name(unit.card)} {label(unit.square)}" for unit in board.troops(seat)]
        return clip(str(Listed(troops)), 400) if troops else _("none")

    units = _("Your units: {yours}. The AI's units: {its}.", yours=listed(BoardSeat.PLAYER), its=listed(BoardSeat.AI))
    return f"{standing(board)} {units}"


def board_picture(
    battle: Battle, selected: Square | None = None, offered: Sequence[tuple[Square, str]] = ()
) -> Picture:
    """The board, with arrows for the AI's last turn until the player acts, and then for the player's last action."""
    board, last = battle.board, battle.last
    recent = () if offered or selected else battle.done[-1:] or (last.reports if last else ())
    turn = "" if battle.phase is Phase.BID else _("Turn {n}", n=turn_number(board))
    scene = Scene(
        board.columns,
        ROWS,
        ground=[Ground(feature.square, look(feature.card)) for feature in board.terrain],
        objective=board.objective.squares if board.objective else (),
        counters=[_counter(board, unit) for unit in board.units],
        arrows=list(_arrows(board, recent)),
        ai=_headquarters(battle, BoardSeat.AI, str(ATTITUDES[last.roll.attitude]) if last else ""),
        player=_headquarters(battle, BoardSeat.PLAYER, turn),
        selected=selected,
        offered=offered,
        key=(_("Enemy's range"), _("Enemy's damage")),
    )
    return Picture("board.png", _alt(board), lambda: draw(scene))


def legend_picture() -> Picture:
    entries = [(glyph, str(ROLES[role])) for role, glyph in GLYPHS.items()]
    entries += [(model, str(NAMES[model])) for model in _MODELS]
    return Picture("symbols.png", _("The symbol of each kind of unit."), lambda: draw_legend(entries))


def _terrain_text(board: Board, card: GameCard, square: Square) -> str:
    if square in board.closed:
        return _("{card}, impassable", card=named(card))
    return _("{card}, cover +{n}", card=named(card), n=board.shelter(square))


def unit_text(board: Board, unit: BoardUnit) -> str:
    parts = [f"**{named(unit.card)}**", _("life {left} of {full}", left=unit.life, full=unit.full_life)]
    if unit.gear:
        parts.append(_("with {equipment}", equipment=Listed(map(named, unit.gear))))
    if unit.rider:
        parts.append(_("carrying {card}", card=named(unit.rider.card)))
    if unit in board.vital:
        parts.append("⚑ " + _("marked"))
    if unit.pinned:
        parts.append(_("pinned"))
    if unit.square in board.ground:
        parts.append(_terrain_text(board, board.ground[unit.square], unit.square))
    return " · ".join([*parts, profile(unit)])


def square_texts(board: Board) -> dict[Square, str]:
    """Every square that holds something."""
    found = {square: _terrain_text(board, card, square) for square, card in board.ground.items()}
    found |= {unit.square: f"{SEAT_NAMES[unit.seat]}: {unit_text(board, unit)}" for unit in board.units}
    for seat in BoardSeat:
        life = _("life {left} of {full}", left=board.life(seat), full=board.rules.hq_life)
        found[board.hq(seat)] = f"**{HEADQUARTERS[seat]}** · {life}"
    return found


def board_lines(board: Board) -> list[str]:
    """A line of text for each square that holds something, starting from the AI's side."""
    lines = [square_line(square, text) for square, text in sorted(square_texts(board).items())]
    if board.objective and board.objective.squares:
        lines.append("⚑ " + _("Objective: {squares}", squares=Listed(map(label, board.objective.squares))))
    return lines


def square_line(square: Square, text: str) -> str:
    if not behind(square):
        return f"`{label(square)}` {text}"
    line = [Square(min(max(square.row, 1), ROWS), square.column + step) for step in (0, 1)]
    return f"{text} · " + _("behind {squares}", squares=Listed(map(label, line)))
