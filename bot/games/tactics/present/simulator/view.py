"""The board as a picture, and as text for those who cannot see it."""

from collections.abc import Iterator, Sequence

from bot.games.tactics.present.names import ATTITUDES
from bot.games.tactics.present.simulator.picture import draw, draw_legend
from bot.games.tactics.present.simulator.scene import Arrow, Camp, Counter, Ground, Scene
from bot.games.tactics.present.simulator.terrain import GLYPHS, look
from bot.games.tactics.present.simulator.words import HEADQUARTERS, SEAT_NAMES, profile
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.setup import ROWS, Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Outcome, Report, Verb
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.requests import named
from bot.games.tactics.rules.simulator.state import Board, BoardSeat, BoardUnit, behind, label
from bot.games.tactics.rules.simulator.victory import taken
from bot.games.tactics.rules.terms import ROLES, SIDES, card_name
from bot.i18n import Domain, Listed
from bot.markup import clip
from bot.present.card import Picture

_ = Domain("board")


def _counter(board: Board, unit: BoardUnit) -> Counter:
    idle = unit.seat is BoardSeat.PLAYER and not legal.may_move(unit) and not board.winner
    return Counter(
        unit.square,
        unit.seat is BoardSeat.AI,
        GLYPHS[unit.card.role],
        unit.card.life,
        unit.wounds,
        GLYPHS[unit.rider.card.role] if unit.rider else None,
        bool(unit.gear),
        bool(unit.pinned),
        idle and not (legal.moves(board, unit) or legal.strikes(board, unit)),
        unit in board.vital,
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


def _camp(battle: Battle, seat: BoardSeat, note: str) -> Camp:
    board = battle.board
    army = board.army(seat)
    points = _("{n} AP", n=army.points)
    return Camp(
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
        ai=_camp(battle, BoardSeat.AI, str(ATTITUDES[last.roll.attitude]) if last else ""),
        player=_camp(battle, BoardSeat.PLAYER, turn),
        selected=selected,
        offered=offered,
    )
    return Picture("board.png", _alt(board), lambda: draw(scene))


def legend_picture() -> Picture:
    entries = [(glyph, str(ROLES[role])) for role, glyph in GLYPHS.items()]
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
