"""What the solo games give to their battle reports. Their losses are the units that the log saw destroyed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.games.tactics.play.simulator import REPORTS
from bot.games.tactics.present.advisor_log import roll_in_log
from bot.games.tactics.present.record import battle_name
from bot.games.tactics.present.simulator.picture import RED
from bot.games.tactics.present.simulator.view import board_picture
from bot.games.tactics.present.working import ATTITUDES, DIFFICULTIES
from bot.games.tactics.rules.advisor_state import AdvisedGame, Mark
from bot.games.tactics.rules.cards import Side
from bot.games.tactics.rules.names import SIDES, title_of
from bot.games.tactics.rules.simulator.actions import ActionOutcome, Report
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.board import BoardSeat, Cause, cause
from bot.i18n import Domain
from bot.play.reporter import Deed, InTurn, Loss, Remark, Reporter, Roll, Words
from bot.present.card import Picture
from bot.present.drawing.style import BLUE
from bot.store.records import Event, Json

_ = Domain("report")

_HQ = _.lazy("HQ")
_CAUSES = {
    Cause.HQ: _.lazy("The other HQ is destroyed."),
    Cause.OBJECTIVE: _.lazy("Decided by the objective."),
    Cause.TIME: _.lazy("Decided at the turn limit."),
}


def _sides(own: Side) -> Sequence[Words]:
    return SIDES[own], SIDES[own.other]


def _ai_turn(data: Json) -> Iterator[Deed]:
    yield InTurn(int(data["turn"]))
    yield Remark("attitude", _.lazy("The AI's attitude: {attitude}.", attitude=ATTITUDES[roll_in_log(data).attitude]))


class _AdvisorReporter(Reporter[AdvisedGame]):
    """The player's own units are on the real table, so only the AI's losses are known."""

    against_ai = True
    colours = BLUE, RED

    def title(self, state: AdvisedGame) -> Words:
        return f"{battle_name(state.setup.scenario)} · {DIFFICULTIES[state.setup.difficulty]}"

    def sides(self, state: AdvisedGame) -> Sequence[Words]:
        return _sides(state.side)

    def turn(self, state: AdvisedGame) -> int:
        return max(state.turn, state.started)

    def deeds(self, event: Event, final: AdvisedGame) -> Iterator[Deed]:
        if event.action == "solo.turn":
            yield from _ai_turn(event.data)
        elif event.action == "solo.mark":
            for key in (each["key"] for each in event.data["units"] if each["mark"] == Mark.DESTROYED):
                yield Loss(BoardSeat.AI.number, key, title_of(final.by_key()[key]))

    def toll(self, state: AdvisedGame, seat: int, lost: int) -> Words | None:
        return super().toll(state, seat, lost) if seat == BoardSeat.AI.number else None


class _SimulatorReporter(Reporter[Battle]):
    against_ai = True
    colours = BLUE, RED

    def title(self, state: Battle) -> Words:
        return f"{battle_name(state.scenario)} · {DIFFICULTIES[state.difficulty]}"

    def sides(self, state: Battle) -> Sequence[Words]:
        return _sides(state.board.player.side)

    def turn(self, state: Battle) -> int:
        return max(state.board.player.turn, state.board.ai.turn)

    def deeds(self, event: Event, final: Battle) -> Iterator[Deed]:
        if not event.action.startswith("board.") or "reports" not in event.data:
            return
        if "turn" in event.data:
            yield from _ai_turn(event.data)
        for report in REPORTS.validate_python(event.data["reports"]):
            yield from _attack(report, final)

    def how_it_ended(self, state: Battle) -> Words:
        return _.lazy("The player's deck ran out.") if state.phase is Phase.CONCEDED else _CAUSES[cause(state.board)]

    def has_picture(self, state: Battle) -> bool:
        return True

    def picture(self, state: Battle) -> Picture:
        return board_picture(state)


def _hq_life(points: int) -> Words:
    return _.lazy_ngettext("{n} point of HQ life", "{n} points of HQ life", points)


def _attack(report: Report, final: Battle) -> Iterator[Deed]:
    enemy, hit = report.seat.other.number, report.outcome in (ActionOutcome.HIT, ActionOutcome.DESTROYED)
    target = title_of(final.card[report.other]) if report.other else _HQ
    if hit and not report.other:
        yield Loss(enemy, None, _HQ, report.amount, damage=True, worded=_hq_life)
    elif report.outcome is ActionOutcome.DESTROYED:
        keys = [report.other, *[report.rider] * report.rider_lost]
        yield from (Loss(enemy, key, title_of(final.card[key])) for key in keys)
    if report.die and report.need:
        what = _.lazy(
            "{unit} → {target} · rolled {die}, needing {need}",
            unit=title_of(final.card[report.card]),
            target=target,
            die=report.die,
            need=report.need,
        )
        yield Roll.of_test(what, Fraction(11 - report.need, 10), passed=hit, seat=report.seat.number)


ADVISOR_REPORTER = _AdvisorReporter(_.lazy("Solo game on a table"))
SIMULATOR_REPORTER = _SimulatorReporter(_.lazy("Solo battle"))
