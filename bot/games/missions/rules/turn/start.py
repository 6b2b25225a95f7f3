"""The start of a player's turn: morale, rallying, remounting and unbogging, as one move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.errors import Refusal
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table.platoons import (
    DIFFICULT_GOING,
    Phase,
    Platoon,
    Team,
    TeamMarker,
    TestKind,
    with_parts,
)
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import morale
from bot.games.missions.rules.turn.beats import Beat, Tested, Trial
from bot.games.missions.rules.turn.phases import Played, TurnMove
from bot.i18n import Domain, Text
from bot.rules.dice.source import Dice

_ = Domain("phases")

_MORALE_FIRST = _.lazy("A morale test is due first. **Start the turn**, on `/mission status`, rolls it.")
_RECOVERIES: dict[Trial, tuple[TeamMarker, TestKind]] = {
    "rally": ("pinned", "motivation"),
    "remount": ("bailed-out", "motivation"),
    "unbog": ("bogged", "bogging"),
}


@dataclass(frozen=True, slots=True)
class Due:
    trial: Trial
    platoon: Platoon | None = None
    teams: Sequence[Team] = ()


def _may_start(table: MissionTable) -> bool:
    return table.battle is not None and not table.verdict and table.battle.played is None


def _to_recover(platoon: Platoon, trial: Trial) -> list[Team]:
    """None if it has failed that test by hand in this turn. A tank is not freed with no crew, or as it bogs down."""
    marker, test = _RECOVERIES[trial]
    teams = [team for team in platoon.manned if team.pace == "still"] if trial == "unbog" else platoon.alive
    return [team for team in teams if marker in team.markers and platoon.in_action and test not in platoon.failed]


def _testing(table: MissionTable, seat: int, trial: Trial) -> list[Platoon]:
    """A split platoon rallies as one, by its first part that is pinned down."""
    due = [each for each in table.forces[seat].roster if _to_recover(each, trial)]
    return [each for each in due if trial != "rally" or each is with_parts(due, each)[0]]


def _company_tests(table: MissionTable, seat: int) -> bool:
    """Losses in its own turn wait for its next."""
    return bool(table.battle and table.battle.below_half) and morale.company_wavers(table, seat)


def all_due(table: MissionTable) -> list[Due]:
    """What the side whose turn it is has yet to roll for, in order."""
    if not _may_start(table):
        return []
    assert table.battle is not None
    seat = table.battle.active
    due = [Due("platoon-morale", each) for each in morale.wavering(table, seat)]
    due += [Due("company-morale")] * _company_tests(table, seat)
    recoveries = ((trial, each) for trial in _RECOVERIES for each in _testing(table, seat, trial))
    return due + [Due(trial, each, _to_recover(each, trial)) for trial, each in recoveries]


def skipped_morale(table: MissionTable) -> Iterator[Text]:
    """What speaks against playing on before the turn has been started."""
    if table.edition > 1 and any(each.trial not in _RECOVERIES for each in all_due(table)):
        yield _MORALE_FIRST


def check_company_stands(table: MissionTable, winner: Side | None) -> None:
    """Morale comes before victory, so a side that may yet break does not win by an end condition."""
    if table.battle and winner is table.side_of(table.battle.active) and any(skipped_morale(table)):
        raise Refusal(_MORALE_FIRST)


def _recover(
    table: MissionTable, seat: int, platoon: Platoon, trial: Trial, dice: Dice
) -> tuple[list[Platoon], Tested]:
    teams, (marker, _kind) = _to_recover(platoon, trial), _RECOVERIES[trial]
    if trial == "unbog":
        test = morale.skill_test(
            seat, platoon, trial, dice, teams, None if table.house.unbog_by_skill else DIFFICULT_GOING
        )
    else:
        test = morale.motivation_test(table, seat, platoon, trial, dice, teams if trial == "remount" else ())
    if trial == "rally":
        parts = [each for each in with_parts(table.forces[seat].roster, platoon) if _to_recover(each, trial)]
        return [
            each.with_teams(team.marked(marker, on=False) for team in each.alive if test.passed) for each in parts
        ], test
    freed = (team.marked(marker, on=False) for team, passed in zip(teams, test.results, strict=True) if passed)
    return [platoon.with_teams(freed)], test


@dataclass(frozen=True, slots=True)
class StartTurn(TurnMove):
    """A company that fails its morale stops here, and `MissionRules` ends the battle."""

    name: ClassVar[str] = "start"
    phase: ClassVar[Phase] = "start"

    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        tests, strength = _company_tests(table, seat), morale.company_strength(table, seat)
        table, beats = morale.after_step(table, dice)
        if tests or (morale.company_strength(table, seat) != strength and morale.company_wavers(table, seat)):
            beats.append(company := morale.company_test(table, seat, dice))
            if not company.passed:
                return table, beats
        failures = list[tuple[int, TestKind, int]]()
        for trial, (_marker, kind) in _RECOVERIES.items():
            for platoon in _testing(table, seat, trial):
                recovered, test = _recover(table, seat, platoon, trial, dice)
                table = table.with_platoons(seat, *recovered)
                beats.append(test)
                failures += [(each.id, kind, test.results.count(False)) for each in recovered]
        for platoon_id, kind, count in failures:  # So that `/mission test` does not take them again.
            platoon = table.platoon(seat, platoon_id)
            table = table.with_platoons(seat, replace(platoon, failed=platoon.failed + (kind,) * count))
        return table, beats


def suggestions(table: MissionTable, seat: int) -> Sequence[TurnMove]:
    return [StartTurn()] if _may_start(table) and table.battle and table.battle.active == seat else []


def company_broke(beats: Sequence[Beat]) -> bool:
    return any(isinstance(each, Tested) and each.trial == "company-morale" and not each.passed for each in beats)
