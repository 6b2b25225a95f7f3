"""The rules that a volley, a test or a recovery breaks. The channel may read these, so none names a secret platoon."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.procedure import Task
from bot.games.missions.rules.table import aiming
from bot.games.missions.rules.table.forces import is_secret
from bot.games.missions.rules.table.platoons import (
    TO_HIT,
    TO_PASS,
    VEHICLES,
    Location,
    Platoon,
    SeatPlatoon,
    TeamKind,
    TestKind,
    is_pinned,
)
from bot.games.missions.rules.table.prompt import Ask, has_reached, prompt
from bot.games.missions.rules.table.scoring import LARGE_FORCE
from bot.games.missions.rules.table.shooting import Volley, needed_for, range_between, suffering
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import overruling
from bot.games.missions.rules.turn.phases import out_of_order
from bot.games.missions.rules.turn.saves import INFANTRY_SAVE, SOFT_SAVE, is_armoured, known_armour
from bot.games.missions.rules.turn.start import skipped_morale
from bot.games.missions.rules.turn.volleys import Idle, Overruled, WorkedOut
from bot.i18n import Domain, Text
from bot.markup import plain

_ = Domain("fire")

TOP_RATE = 6
"""Ours: the most shots that a team has."""


def _name(table: MissionTable, found: SeatPlatoon) -> str:
    return "🔒" if is_secret(table, *found) else f"**{plain(found[1].name)}**"


def is_defensive(table: MissionTable, seat: int, shooter: SeatPlatoon | None, target: SeatPlatoon | None) -> bool:
    """Whether a volley in the enemy's turn answers an assault: they have handed over, or the map shows the charge."""
    if table.battle is None or table.battle.active == seat:
        return False
    if shooter and target and (range_between(table, shooter, target) or 0) > table.house.defensive_fire:
        return False
    gaps = [range_between(table, (seat, each), target) for each in table.forces[seat].roster] if target else []
    return table.passed_to == seat or any(gap is not None and gap <= table.house.assault_reach for gap in gaps)


def _in_set_up(
    table: MissionTable, seat: int, shooter: SeatPlatoon | None, target: SeatPlatoon | None
) -> Iterator[Text]:
    def reached(task: Task) -> bool:
        return has_reached(table, seat, lambda step: step.task is task)

    if shooter is None and target and reached(Task.BOMBARDMENT):
        if target[1].volleys or prompt(table).ask is not Ask.TEAMS:
            yield _.lazy("The Preliminary Bombardment has already fallen on {name}.", name=_name(table, target))
    elif not (table.rules.layout.ambuscade and reached(Task.PLACE_AMBUSH)):
        yield _.lazy("The battle has not begun.")
    elif shooter is None:
        yield from _unnamed(table, seat, 1)
    elif shooter[1].came_from is not Location.AMBUSH:
        yield _.lazy("Only the Ambuscade fires before the battle.")


def _unnamed(table: MissionTable, seat: int, allowed: int) -> Iterator[Text]:
    if (fired := sum(each.unnamed_volleys for each in table.forces[1 - seat].roster)) >= allowed:
        yield _.lazy_ngettext(
            "This side has already fired {n} volley with no named `shooter` in this turn.",
            "This side has already fired {n} volleys with no named `shooter` in this turn.",
            fired,
        )


def _in_battle(
    table: MissionTable, seat: int, shooter: SeatPlatoon | None, target: SeatPlatoon | None
) -> Iterator[Text]:
    if table.battle and table.battle.active != seat and not is_defensive(table, seat, shooter, target):
        yield _.lazy(
            "It is the other side's turn. Defensive fire reaches {distance}, once the enemy has charged into contact "
            "on the map or has handed over with `/game pass`.",
            distance=Inches(table.house.defensive_fire),
        )
    force = table.forces[seat]
    if shooter is None and force.roster and all(each.profiles for each in force.roster):
        yield _.lazy("Every platoon of this side has profiles, so name the `shooter`. Aircraft are a special rule.")
    elif shooter is None:
        # A named force's one such volley is its aircraft's.
        yield from _unnamed(table, seat, 1 if force.roster else force.size or LARGE_FORCE)


def _has_fired(platoon: Platoon, volley: Volley) -> bool:
    """Tanks have machine guns beside their guns, and infantry anti-tank teams, so each may fire once."""
    used = {armament for team in platoon.teams for armament in team.fired}
    only_guns = all(team.kind is TeamKind.GUN for team in platoon.manned)
    return volley.armament in used or (only_guns and bool(used))


def _of_the_shooter(platoon: Platoon, name: str, volley: Volley) -> Iterator[Text]:
    if not platoon.manned:
        yield _.lazy("{name} cannot fire: its crews have bailed out.", name=name)
        return
    if _has_fired(platoon, volley):
        yield _.lazy("{name} has already fired in this turn.", name=name)
    most = sum(1 if is_pinned(team) else TOP_RATE for team in platoon.manned)
    teams, last = len(aiming.firing_teams(platoon)), aiming.weapon_of(platoon, volley)
    # One shot a team may have been the rate on the move.
    undiminished = last and teams < last.teams and volley.shots >= last.shots >= 2 * last.teams
    if volley.shots > most and any(map(is_pinned, platoon.manned)):
        yield _.lazy("{name} is pinned down, so each team has one shot: {n} in all.", name=name, n=most)
    elif volley.shots > most or undiminished:
        yield _too_few(name, teams, volley.shots)


def _too_few(name: str, teams: int, shots: int) -> Text:
    return _.lazy_ngettext(
        "{name} has {n} team that can fire, too few for {shots} shots.",
        "{name} has {n} teams that can fire, too few for {shots} shots.",
        teams,
        name=name,
        shots=shots,
    )


def _of_no_shooter(table: MissionTable, seat: int, volley: Volley) -> Iterator[Text]:
    roster = table.forces[seat].roster
    if table.battle and roster and volley.shots > TOP_RATE * max(len(each.manned) for each in roster):
        yield _.lazy("This side's platoons have too few teams for {n} shots.", n=volley.shots)


def _of_the_target(platoon: Platoon, name: str, volley: Volley) -> Iterator[Text]:
    easiest = TO_HIT[platoon.ratings.skill or "conscript"]
    if volley.hit < easiest:
        yield _.lazy("{name} takes at least {n}+ to hit.", name=name, n=easiest)
    kinds = {team.kind for team in platoon.alive}
    worst = INFANTRY_SAVE if kinds == {TeamKind.INFANTRY} else SOFT_SAVE
    if volley.save is None:
        if known_armour(platoon) is None and kinds.isdisjoint(VEHICLES):
            yield _.lazy("{name} has no armour in its list, so it takes a `save`.", name=name)
    elif kinds == {TeamKind.TANK} or all(
        platoon.profile_of(each) and is_armoured(platoon, each) for each in platoon.alive
    ):
        yield _.lazy("{name} saves with its `armour`.", name=name)
    elif volley.save > worst:
        yield _.lazy("{name} saves on {n}+.", name=name, n=worst)


def _by_the_steps(table: MissionTable, shooter: SeatPlatoon, target: SeatPlatoon, volley: Volley) -> Iterator[Text]:
    """A volley that is typed in full, against what the Shooting step would make of it."""
    (seat, platoon), lawful = shooter, aiming.as_worked_out(table, shooter, target[1])
    if platoon.profiles and table.battle and table.battle.active == seat:
        yield from (*out_of_order(table, seat, "shooting"), *skipped_morale(table))
    elif platoon.profiles and any(team.fired for team in platoon.alive):
        yield _IDLE["fired"].format(name=_name(table, shooter))
    if not lawful.bursts:
        yield from _why_idle(lawful, [team.id for team in platoon.alive]) if platoon.profiles else ()
        lawful = aiming.as_worked_out(table, shooter, target[1], regardless=True)
    alike = [
        each
        for each in lawful.bursts
        if (each.anti_tank or 0) >= (volley.anti_tank or 0) and (each.firepower or 6) <= (volley.firepower or 6)
    ]
    said = Overruled(volley.shots, volley.hit, volley.save, volley.armour, volley.anti_tank, volley.firepower)
    if volley.armoured:
        said = replace(said, long_range=volley.long_range)
    else:
        said = replace(said, bulletproof=volley.firepower is not None)
    yield from overruling.favours(replace(lawful, bursts=tuple(alike) or lawful.bursts), said)


def to_volley(
    table: MissionTable, seat: int, volley: Volley, shooter: SeatPlatoon | None, target: SeatPlatoon | None
) -> list[Text]:
    found = [
        *(_in_battle if table.battle else _in_set_up)(table, seat, shooter, target),
        *(
            _of_the_shooter(shooter[1], _name(table, shooter), volley)
            if shooter
            else _of_no_shooter(table, seat, volley)
        ),
        *(_of_the_target(target[1], _name(table, target), volley) if target else ()),
    ]
    if table.battle and shooter and target and (shooter[1].profiles or target[1].profiles):
        found += _by_the_steps(table, shooter, target, volley)
    return list({str(each): each for each in found}.values())


_IDLE: dict[Idle, Text] = {
    "bailed-out": _.lazy("{name} cannot fire: its crews have bailed out."),
    "bogged": _.lazy("{name} cannot fire while it is bogged down."),
    "double": _.lazy("{name} has moved at the double, so it cannot fire."),
    "fired": _.lazy("{name} has already fired in this turn."),
    "unseen": _.lazy("{name} cannot see {target}."),
    "out-of-reach": _.lazy("{target} is out of the range of {name}."),
    "too-hard": _.lazy("{name} would need over 6 to hit {target}."),
    "harmless": _.lazy("{name} cannot harm the armour of {target}."),
}


def _why_idle(lawful: WorkedOut, teams: Collection[int]) -> Iterator[Text]:
    name, target = (f"**{plain(each.name)}**" for each in (lawful.shooter, lawful.target))
    reasons = dict.fromkeys(why for team, why in lawful.idle if team.id in teams)
    return (_IDLE[why].format(name=name, target=target) for why in reasons if why in _IDLE)


def to_worked_out(volley: WorkedOut, own: WorkedOut, lawful: WorkedOut | None) -> Iterator[Text]:
    """`own` is it with the bot's numbers, and `lawful` what our rules make of one that is fired regardless of them."""
    name, target = (f"**{plain(each.name)}**" for each in (volley.shooter, volley.target))
    yield from _why_idle(lawful, volley.firing) if lawful else ()
    yield from (favours := list(overruling.favours(own, said := volley.overruled)))
    if not favours and said.hit and said.hit < (easiest := TO_HIT[volley.target.ratings.skill or "conscript"]):
        yield _.lazy("{name} takes at least {n}+ to hit.", name=target, n=easiest)
    if not favours and said.shots and said.shots > TOP_RATE * (teams := len(volley.shooter.manned)):
        yield _too_few(name, teams, said.shots)


def to_test(table: MissionTable, found: SeatPlatoon, kind: TestKind, needs: int, count: int) -> Iterator[Text]:
    platoon, name = found[1], _name(table, found)
    if needs < (needed_for(kind, platoon) or min(TO_PASS.values())):
        yield _.lazy("{n}+ is easier than the rating of {name} allows.", name=name, n=needs)
    # A die to rally, and one for each crew.
    dice = ("pinned" in suffering(platoon)) + len(platoon.alive) - len(platoon.manned) if kind == "motivation" else 0
    if (failed := platoon.failed.count(kind)) and failed + count > dice:
        yield _.lazy("{name} has already failed that test in this turn.", name=name)
    elif 0 < dice < count:
        yield _.lazy("{name} rolls one die to rally and one for each bailed-out crew: {n} in all.", name=name, n=dice)


def to_recovery(table: MissionTable, found: SeatPlatoon) -> Iterator[Text]:
    battle = table.battle
    if battle is None or battle.active != found[0] or battle.played not in (None, "start") or found[1].volleys:
        yield _.lazy("{name} rallies and remounts only at the start of its own turn.", name=_name(table, found))
