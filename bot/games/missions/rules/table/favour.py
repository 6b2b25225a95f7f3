"""Whether a correction could favour its sender. One that can only cost them, or help the enemy, needs nobody's yes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.missions.rules.table.platoons import Platoon, Team, TeamMarker, piece_id
from bot.games.missions.rules.table.state import Bearings, MissionTable
from bot.tabletop.rules.model import Tabletop

_HELPFUL: frozenset[TeamMarker] = frozenset({"dug-in", "gone-to-ground"})


def may_favour(before: MissionTable, after: MissionTable, seat: int) -> bool:
    own, enemy = ((before.forces[each].roster, after.forces[each].roster) for each in (seat, 1 - seat))
    return not (
        _without_teams(before) == _without_teams(after)
        and _no_stronger(*own)
        and _no_stronger(*reversed(enemy))
        and _same_map(before, after, seat)
    )


def _without_teams(table: MissionTable) -> MissionTable:
    """The counts, the turn and the objectives that are gone, and nothing that is only shown."""
    table = table.with_force(0, roster=()).with_force(1, roster=())
    return replace(table, tabletop=None, bearings=Bearings(), news=(), recent=(), passed_to=None, note="", photos=0)


def _make_up(platoon: Platoon) -> object:
    """All but its names, and what `_no_stronger` weighs. So a field that is added later takes a yes."""
    teams = tuple(replace(team, name="", markers=(), destroyed=False) for team in platoon.teams)
    return replace(platoon, name="", teams=teams, casualties=(), morale_due=False)


def _no_stronger(before: Sequence[Platoon], after: Sequence[Platoon]) -> bool:
    if [*map(_make_up, before)] != [*map(_make_up, after)]:
        return False
    if any(then.morale_due > now.morale_due for then, now in zip(before, after, strict=True)):
        return False
    pairs = (zip(then.teams, now.teams, strict=True) for then, now in zip(before, after, strict=True))
    return all(_no_better_off(*each) for platoon in pairs for each in platoon)


def _no_better_off(before: Team, after: Team) -> bool:
    if before.destroyed or after.destroyed:
        return after.destroyed
    gained, shed = set(after.markers) - set(before.markers), set(before.markers) - set(after.markers)
    return not gained & _HELPFUL and shed <= _HELPFUL


def _same_map(before: MissionTable, after: MissionTable, seat: int) -> bool:
    """But for the teams that were lost or came back, and the pieces of a sender who keeps their force by hand."""
    if before.tabletop is None or after.tabletop is None:
        return before.tabletop is None
    lost = {
        piece_id(owner, team)
        for table in (before, after)
        for owner, force in enumerate(table.forces)
        for platoon in force.roster
        for team in platoon.teams
        if team.destroyed
    }
    by_hand = not before.forces[seat].roster

    def played_on(shown: Tabletop) -> object:
        pieces = [each for each in shown.pieces if each.id not in lost and not (by_hand and each.seat == seat)]
        return shown.width, shown.height, shown.units, shown.background, shown.features, pieces

    return before.bearings == after.bearings and played_on(before.tabletop) == played_on(after.tabletop)
