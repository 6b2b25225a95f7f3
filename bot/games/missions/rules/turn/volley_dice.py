"""Rolling a volley that has been worked out, and what it does to the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import dist
from typing import Annotated, Literal

from pydantic import Field

from bot.games.missions.rules.table.bounds import Face, Faces
from bot.games.missions.rules.table.platoons import (
    MAX_PLATOON_TEAMS,
    Armament,
    Team,
    piece_id,
)
from bot.games.missions.rules.table.profiles import MAX_PROFILE_WEAPONS, WeaponKind
from bot.games.missions.rules.table.shooting import PINNING_HITS, armament_of
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import harm, saves
from bot.games.missions.rules.turn.beats import Beat, Named, Needed
from bot.games.missions.rules.turn.phases import Played
from bot.games.missions.rules.turn.saves import Defence, Strike
from bot.games.missions.rules.turn.sight import (
    spot_of,
)
from bot.games.missions.rules.turn.volleys import (
    AS_WORKED_OUT,
    MOST_SHOTS,
    Assumption,
    Idle,
    Modifier,
    Overruled,
    Rate,
    WorkedOut,
    dealt,
    idle_counts,
)
from bot.rules.dice.source import Dice
from bot.tabletop.rules.model import Trail

Teams = Annotated[int, Field(ge=0, le=MAX_PLATOON_TEAMS)]


@dataclass(frozen=True, slots=True)
class RolledBurst:
    weapon: WeaponKind
    teams: Teams
    needs: Needed
    faces: Faces
    modifiers: Annotated[tuple[Modifier, ...], Field(max_length=4)] = ()
    rate: Annotated[tuple[Rate, ...], Field(max_length=2)] = ()

    @property
    def hits(self) -> int:
        return sum(face >= self.needs for face in self.faces)


@dataclass(frozen=True, slots=True)
class Shot(Beat):
    """A volley. One with no bursts was planned, but its target was gone or too far off in the dark."""

    who: Named
    target: Named
    bursts: Annotated[tuple[RolledBurst, ...], Field(max_length=MAX_PLATOON_TEAMS * MAX_PROFILE_WEAPONS)] = ()
    strikes: Annotated[tuple[Strike, ...], Field(max_length=MOST_SHOTS)] = ()
    idle: Annotated[tuple[tuple[Idle, Teams], ...], Field(max_length=10)] = ()
    assumed: Annotated[tuple[Assumption, ...], Field(max_length=6)] = ()
    overruled: Overruled = AS_WORKED_OUT
    defensive: bool = False
    visibility: Face | None = None
    kind: Literal["shot"] = "shot"

    @property
    def hits(self) -> int:
        return len(self.strikes)

    def rolled(self) -> Iterator[tuple[int, int]]:
        seat = self.who.seat
        yield from [(seat, self.visibility)] if self.visibility else ()
        yield from ((seat, face) for each in self.bursts for face in each.faces)
        yield from saves.dice_of(self.strikes, seat)

    def is_consistent(self) -> bool:
        return self.hits == sum(each.hits for each in self.bursts) and all(map(Strike.is_consistent, self.strikes))


def _having_fired(table: MissionTable, volley: WorkedOut) -> MissionTable:
    """Firing ends Gone to ground."""
    shooter = table.platoon(volley.seat, volley.shooter.id)

    def used(team: Team) -> tuple[Armament, ...]:
        now = (armament_of(each.anti_tank, each.firepower) for each in volley.bursts if team.id in each.teams)
        return tuple(sorted({*team.fired, *now}))

    firing = (each for each in shooter.alive if each.id in volley.firing)
    spent = (replace(each.marked("gone-to-ground", on=False), fired=used(each)) for each in firing)
    return table.with_platoons(volley.seat, shooter.with_teams(spent))


def _with_trail(table: MissionTable, volley: WorkedOut, hit: Sequence[Team]) -> MissionTable:
    """One line for the volley, from the nearest team that fired."""
    aimed_at = hit[0] if hit else volley.targets[next(dealt(volley.bursts[0], 0))]
    end = spot_of(table, 1 - volley.seat, aimed_at)
    firing = (each for each in volley.shooter.alive if each.id in volley.firing)
    starts = {piece_id(volley.seat, each): at for each in firing if (at := spot_of(table, volley.seat, each))}
    if not (table.tabletop and end and starts):
        return table
    piece = min(starts, key=lambda each: dist(starts[each], end))
    target = piece_id(1 - volley.seat, aimed_at)
    trail = Trail(piece, volley.seat, (starts[piece], end), "hit" if hit else "missed", target=target)
    return replace(table, tabletop=table.tabletop.with_trails([trail]))


def roll(volley: WorkedOut, dice: Dice) -> Shot:
    """The dice of one that lacks no number."""
    assert not volley.missing
    rolled = tuple(
        RolledBurst(each.weapon, len(each.teams), each.hit, tuple(dice.many(each.shots)), each.modifiers, each.rate)
        for each in volley.bursts
    )
    hits, start = list[tuple[Team, Defence]](), 0
    for burst, thrown in zip(volley.bursts, rolled, strict=True):
        for place in islice(dealt(burst, start), thrown.hits):
            defence = burst.defences[place]
            assert defence is not None
            hits.append((volley.targets[place], defence))
            start = place + 1
    strikes = saves.roll_saves(hits, dice)
    return Shot(
        Named.of(volley.seat, volley.shooter),
        Named.of(1 - volley.seat, volley.target),
        rolled,
        strikes,
        idle_counts(volley),
        volley.assumed,
        volley.overruled,
        volley.defensive,
        volley.visibility,
    )


def results_of(volley: WorkedOut, shot: Shot) -> list[harm.Result]:
    teams = {team.id: team for team in volley.targets}
    return [(teams[each.team.id], each.harm) for each in shot.strikes]


def fire(table: MissionTable, volley: WorkedOut, dice: Dice) -> Played:
    """Rolls it and applies it. The first beat is its `Shot`. Platoon morale is left due.

    Defensive fire pins nobody here, since its assault counts the hits.
    """
    shot, enemy = roll(volley, dice), 1 - volley.seat
    if volley.visibility:
        shooter = table.platoon(volley.seat, volley.shooter.id)
        table = table.with_platoons(volley.seat, replace(shooter, visibility=volley.visibility))
    if not shot.bursts:
        return table, [shot]
    results = results_of(volley, shot)
    table = _with_trail(_having_fired(table, volley), volley, [team for team, _harm in results])
    target = table.platoon(enemy, volley.target.id)
    table = table.with_platoons(enemy, replace(target, volleys=target.volleys + 1))
    table = harm.count_hits(table, enemy, target, shot.hits * volley.pinnable)
    table, beats = harm.suffer(table, enemy, target, results, dice, volley.exposed)
    if shot.hits and volley.pinnable and target.hits + shot.hits >= PINNING_HITS and not volley.defensive:
        table, pinned = harm.pin(table, enemy, target)
        beats += pinned
    return table, [shot, *beats]
