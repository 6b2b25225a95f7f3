"""The moves of a firefight: a volley, moving its losses, a test, and recovering after one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.engine.rules import MoveNotOpen
from bot.games.missions.rules.forces.listed import SKILL_NAMES
from bot.games.missions.rules.table import aiming, forces, shooting
from bot.games.missions.rules.table.casualties import reassign_casualties
from bot.games.missions.rules.table.moves import FireMove, MoveCasualties, MoveReport, Recover, Shoot, TakeTest
from bot.games.missions.rules.table.platoons import Platoon, TeamKind
from bot.games.missions.rules.table.shooting import Volley, roll_volley
from bot.games.missions.rules.table.state import MissionTable, platoons_seen_by
from bot.games.missions.rules.turn import moving
from bot.games.missions.rules.turn.beats import Tested
from bot.games.missions.rules.turn.harm import movable_casualties
from bot.games.missions.rules.turn.phases import entering
from bot.rules.dice.source import Dice

_VOLLEYS = (Volley(6, 3, save=3), Volley(4, 4, armour=6, anti_tank=10, firepower=3))


def among(platoons: Sequence[Platoon], wanted: int) -> Platoon:
    if (found := next((each for each in platoons if each.id == wanted), None)) is None:
        raise MoveNotOpen
    return found


def in_action(table: MissionTable, seat: int, owner: int) -> list[Platoon]:
    """The owner's platoons on the table that this seat may know of."""
    return [each for each in platoons_seen_by(table, seat, owner) if each.in_action]


def _shoot(table: MissionTable, seat: int, move: Shoot, dice: Dice) -> tuple[MissionTable, MoveReport]:
    shooter = None if move.shooter is None else among(in_action(table, seat, seat), move.shooter)
    target = None if move.target is None else among(in_action(table, seat, 1 - seat), move.target)
    fired = roll_volley(move.volley, dice)
    if shooter:
        shooter = aiming.remembering_weapon(shooter, move.volley, moved=aiming.has_moved(table, (seat, shooter)))
        able = aiming.as_worked_out(table, (seat, shooter), target).firing if target and shooter.profiles else ()
        table = table.with_platoons(seat, shooting.having_fired(shooter, move.volley, able))
        table = entering(table, seat, "shooting") if shooter.profiles else table
    if target:
        target = replace(target, volleys=target.volleys + 1, unnamed_volleys=target.unnamed_volleys + (not shooter))
        target = aiming.remembering_aim(target, move.shooter, move.given)
        table, beats = shooting.suffer_volley(table, 1 - seat, target, fired, dice)
        return table, MoveReport(fired=fired, beats=[each for each in beats if isinstance(each, Tested)])
    return table, MoveReport(fired=fired)


def apply(table: MissionTable, seat: int, move: FireMove, dice: Dice) -> tuple[MissionTable, MoveReport]:
    """These stay off the table's card. What they break is in `fire_objections`, and does not stop them."""
    forces.check_may_change(table)
    own = in_action(table, seat, seat)
    match move:
        case Shoot():
            return _shoot(table, seat, move, dice)
        case MoveCasualties(platoon, destroyed, bailed):
            hit = among([each for each in table.forces[seat].roster if movable_casualties(each)], platoon)
            return reassign_casualties(table, seat, hit, destroyed, bailed), MoveReport()
        case TakeTest(platoon, needs, count, rating, kind):
            rated = among(own, platoon).rated(
                {"skill" if rating in SKILL_NAMES else "motivation": rating} if rating else {}
            )
            passes = shooting.roll_test(needs, count, dice)
            digs = (kind, count, passes) == ("skill", 1, 0) and moving.would_dig_in(table, seat, rated)
            tested = shooting.having_tested(rated.with_teams(moving.digging(rated) * digs), kind, count, passes)
            return table.with_platoons(seat, tested), MoveReport(passes=passes, failed_to_dig=digs)
        case Recover(platoon, what, passes):
            shaken = among(own, platoon)
            if not (teams := shooting.recovering(shaken, what, min(passes, shaken.passes))):
                raise MoveNotOpen
            recovered = shaken.with_teams(team.marked(what, on=False) for team in teams)
            return table.with_platoons(seat, replace(recovered, passes=0)), MoveReport()


def suggestions(table: MissionTable, seat: int) -> Iterator[tuple[str, Sequence[FireMove]]]:
    """Ready moves of each kind, after the name of their free field."""
    own, enemies = in_action(table, seat, seat), in_action(table, seat, 1 - seat)
    shooter = own[0].id if own else None
    aimed = [Shoot(_VOLLEYS[each.has(TeamKind.TANK)], shooter, each.id, {}) for each in enemies]
    yield "volley", aimed or [Shoot(_VOLLEYS[0], each.id, None, {}) for each in own]
    yield "needs", [TakeTest(each.id, 4) for each in own]
    yield "passes", [Recover(each.id, what) for each in own if each.passes for what in shooting.suffering(each)]
    yield "destroyed", [_left_as_hit(each) for each in table.forces[seat].roster if movable_casualties(each)]


def _left_as_hit(platoon: Platoon) -> MoveCasualties:
    results = movable_casualties(platoon)
    destroyed, bailed = ([each.team for each in results if each.what == what] for what in ("destroyed", "bailed-out"))
    return MoveCasualties(platoon.id, destroyed, bailed)
