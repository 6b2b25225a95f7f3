"""Working a bombardment out: which guns fire, who spots for them, and who is under the template."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import dist
from typing import Literal

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.map.template import covers
from bot.games.missions.rules.table.platoons import RADII, TO_PASS, Platoon, Team, TeamKind, in_line, is_pinned
from bot.games.missions.rules.table.profiles import WeaponProfile
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.beats import Named, named_teams
from bot.games.missions.rules.turn.morale import skill_of
from bot.games.missions.rules.turn.salvo import Caught, Key, Salvo, hit_scores
from bot.games.missions.rules.turn.saves import Aspect, Defence, armour_of, is_armoured, save_of
from bot.games.missions.rules.turn.sight import (
    Sight,
    concealment_anywhere,
    in_bulletproof_cover,
    on_foot,
    sight,
    sights,
    spot_of,
)
from bot.games.missions.rules.turn.volleys import Modifier, has_moved, score_to_hit
from bot.i18n import Domain, Listed, Text
from bot.tabletop.rules.model import Point

_ = Domain("artillery")

Given = Mapping[Key, int]
Hindrance = Literal["bailed-out", "bogged", "fired", "moved", "pinned", "no-smoke", "out-of-range"]

NAMES: dict[Key, Text] = {
    "guns": _.lazy("Guns"),
    "ranging": _.lazy("Ranging in"),
    "skill": _.lazy("To hit"),
    "teams": _.lazy("Teams under the template"),
    "firepower": _.lazy("Firepower"),
    "save": _.lazy("Save"),
    "armour": _.lazy("Top armour"),
    "anti_tank": _.lazy("Anti-tank"),
}


class NumbersNeeded(Refusal):
    """Neither a profile nor the map has these."""

    def __init__(self, keys: Sequence[Key]) -> None:
        names = Listed([NAMES[key] for key in keys])
        super().__init__(
            _.lazy("This bombardment also needs: {names}. Give that with `/mission bombard`.", names=names)
        )
        self.keys = keys


@dataclass(frozen=True, slots=True)
class Located:
    seat: int
    platoon: Platoon
    team: Team
    at: Point | None = None


@dataclass(frozen=True, slots=True)
class Lay:
    """Where a battery is aimed. Without `at` there is no map to ask, and the player's word counts."""

    battery: Platoon
    target: Platoon | None
    at: Point | None
    smoke: bool = False
    concealed: bool = False
    bulletproof: bool = False
    given: Given = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Barrage:
    """A bombardment that is ready to roll."""

    salvo: Salvo
    caught: Sequence[Caught]
    firing: Sequence[Team]
    target: Platoon | None
    """The platoon that it ranges in on."""
    own: Given
    """The numbers that the bot would have used."""
    seen: bool
    modifiers: tuple[Modifier, ...]
    assumed: bool


def artillery_of(platoon: Platoon, team: Team) -> WeaponProfile | None:
    profile = platoon.profile_of(team)
    return next((each for each in profile.weapons if each.kind == "artillery"), None) if profile else None


def guns_of(platoon: Platoon) -> list[Team]:
    """Any gun with no profile may be artillery, and so may any such team whose platoon has bombarded before."""
    unknown = [team for team in platoon.alive if not platoon.profile_of(team) and team.kind is not TeamKind.TRANSPORT]
    guns = [team for team in unknown if team.kind is TeamKind.GUN]
    known = [team for team in platoon.alive if artillery_of(platoon, team)]
    return known or guns or (unknown if platoon.shelling.firepower else [])


def on_the_map(table: MissionTable) -> list[Located]:
    teams = ((seat, each, team) for seat in SEATS for each in table.forces[seat].roster for team in each.alive)
    return [Located(seat, each, team, at) for seat, each, team in teams if (at := spot_of(table, seat, team))]


def under_template(table: MissionTable, centre: Point, teams: Sequence[Located]) -> list[Located]:
    """The nearest to its centre first."""
    shown = table.tabletop
    assert shown is not None
    under = (each for each in teams if each.at and covers(shown, centre, each.at, RADII[each.team.kind]))
    return sorted(under, key=lambda each: dist(centre, each.at or centre))


def hindrance(table: MissionTable, seat: int, lay: Lay, team: Team) -> Hindrance | None:
    """What keeps this gun from joining in."""
    weapon, post = artillery_of(lay.battery, team), spot_of(table, seat, team)
    far = dist(post, lay.at) / scale_of(table.tabletop) - RADII[team.kind] if post and lay.at and table.tabletop else 0
    reasons: dict[Hindrance, object] = {
        "bailed-out": "bailed-out" in team.markers,
        "bogged": "bogged" in team.markers,
        "fired": team.fired,
        "moved": has_moved(table, seat, team),
        "pinned": is_pinned(team),
        "no-smoke": weapon and lay.smoke and not weapon.smoke,
        "out-of-range": weapon and far > weapon.reach,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _spotters(table: MissionTable, seat: int) -> list[Team]:
    """Ours: the leading team of each platoon, unless it has moved at the double."""
    leaders = (team for platoon in table.forces[seat].roster for team in platoon.manned[:1])
    return [team for team in leaders if team.pace != "double"]


def _best_sight(table: MissionTable, seat: int, lay: Lay, aimed: Located | None) -> Sight:
    """Of the team that it ranges in on, which is concealed if only the ground beside it is seen."""
    if lay.at is None or (aimed and aimed.at is None):
        anyway = concealment_anywhere(table, aimed.team) if aimed else None
        return Sight(0, concealed=anyway or ("terrain" if lay.concealed else None))
    spotters = _spotters(table, seat)
    seen = [each for each in sights(table, seat, spotters, [aimed.team]).values() if each.seen] if aimed else []
    if seen:
        return min(seen, key=lambda each: bool(each.concealed))
    ground = () if aimed and aimed.at == lay.at else (sight(table, seat, each, lay.at) for each in spotters)
    return Sight(0, any(each and each.seen for each in ground), "terrain")


def spotted(table: MissionTable, seat: int, target: Platoon) -> set[Point | None]:
    """Where its teams stand that a spotter sees."""
    seen = {
        team
        for (_spotter, team), each in sights(table, seat, _spotters(table, seat), target.alive).items()
        if each.seen
    }
    return {spot_of(table, 1 - seat, team) for team in target.alive if team.id in seen}


def _under(table: MissionTable, seat: int, lay: Lay) -> list[Located]:
    under = under_template(table, lay.at, on_the_map(table)) if lay.at else []
    if (count := lay.given.get("teams")) is None:
        return under
    target = lay.target or next((each.platoon for each in under if each.seat != seat), None)
    if target is None:
        return under
    teams = [Located(1 - seat, target, team, lay.at and spot_of(table, 1 - seat, team)) for team in in_line(target)]
    if centre := lay.at:
        teams.sort(key=lambda each: dist(centre, each.at) if each.at else float("inf"))
    return [*teams[:count], *(each for each in under if each.platoon is not target)]


def _defence(table: MissionTable, lay: Lay, under: Located, shells: Given, *, aimed_at: bool) -> Defence:
    """As the bot would have it. An armoured team's may lack its armour. A list need not say which teams are tanks."""
    platoon, team = under.platoon, under.team
    said = platoon.shelling.armour is not None or (aimed_at and "armour" in lay.given)
    if is_armoured(platoon, team) or (said and not platoon.profiles and not platoon.has(TeamKind.TANK)):
        aspect: Aspect = "top" if table.house.bombardment_top_armour else "side"
        armour = armour_of(platoon, team, aspect)
        armour = platoon.shelling.armour if armour is None else armour
        return Defence(None, armour, shells.get("anti_tank"), shells.get("firepower"), aspect=aspect)
    return Defence(save_of(team))


def _is_sheltered(table: MissionTable, lay: Lay, under: Located) -> bool:
    said = lay.bulletproof and under.at is None and on_foot(under.team)
    return said or in_bulletproof_cover(table, under.seat, under.team)


def _shells(battery: Platoon, firing: Sequence[Team]) -> dict[Key, int]:
    """Ours: guns of several kinds fire as the weakest."""
    if weapons := [weapon for team in firing if (weapon := artillery_of(battery, team))]:
        return {
            "firepower": max(each.firepower for each in weapons),
            "anti_tank": min(each.anti_tank for each in weapons),
        }
    said: dict[Key, int | None] = {"firepower": battery.shelling.firepower, "anti_tank": battery.shelling.anti_tank}
    return {key: value for key, value in said.items() if value is not None}


def _caught(
    table: MissionTable, seat: int, lay: Lay, under: Sequence[Located], own: dict[Key, int], target: Platoon | None
) -> list[Caught]:
    """The target's save or armour is added to `own`, and only the target's can be overruled."""
    numbers, missing = {**own, **lay.given}, list[Key]()
    groups: dict[tuple[Named, Defence], list[Team]] = {}
    for each in sorted(under, key=lambda each: (each.seat == seat, each.platoon.id, each.team.id)):
        aimed_at = each.platoon is target
        defence, wanted = _defence(table, lay, each, numbers, aimed_at=aimed_at), list[Key]()
        key: Key = "armour" if defence.armoured else "save"
        if (usual := getattr(defence, key)) is not None and aimed_at:
            own.setdefault(key, usual)
        value = lay.given.get(key, usual) if aimed_at or usual is None else usual
        if defence.armoured:
            defence, wanted = replace(defence, armour=value), ["armour", "anti_tank", "firepower"]
        elif _is_sheltered(table, lay, each):
            defence, wanted = Defence(value, firepower=numbers.get("firepower")), ["firepower"]
        else:
            defence = Defence(value)
        missing += [name for name in wanted if getattr(defence, name) is None]
        groups.setdefault((Named.of(each.seat, each.platoon), defence), []).append(each.team)
    saving = {"armour" if defence.armoured else "save" for who, defence in groups if who.seat != seat}
    if unused := [key for key in lay.given if key in ("armour", "save") and key not in saving]:
        raise Refusal(_.lazy("No enemy team under the template uses “{name}”. Leave it out.", name=NAMES[unused[0]]))
    if missing:
        raise NumbersNeeded(list(dict.fromkeys(missing)))
    return [Caught(defence, len(teams), who, named_teams(teams)) for (who, defence), teams in groups.items()]


def work_out(table: MissionTable, seat: int, lay: Lay) -> Barrage:
    """If no gun can fire, it is worked out as though all could. Raises `NumbersNeeded`."""
    battery, house = lay.battery, table.house
    guns = guns_of(battery) or [team for team in battery.alive if team.kind is not TeamKind.TRANSPORT] or battery.alive
    firing = [team for team in guns if not hindrance(table, seat, lay, team)] or guns
    under = _under(table, seat, lay)
    enemies = [each for each in under if each.seat != seat]
    if lay.at is None and lay.target and not enemies:
        if not lay.smoke:
            raise NumbersNeeded(["teams"])
        enemies = [Located(1 - seat, lay.target, lay.target.alive[0])]
    if not (under or lay.smoke):
        raise Refusal(_.lazy("No team would be under the template there. Aim at a team, or fire `smoke`."))
    aimed = next((each for each in enemies if each.platoon is lay.target), next(iter(enemies), None))
    view, target = _best_sight(table, seat, lay, aimed), aimed.platoon if aimed else None
    ranging, modifiers = score_to_hit(aimed.platoon, aimed.team, view) if aimed else (TO_PASS[skill_of(battery)], ())
    own: dict[Key, int] = {
        "guns": len(firing),
        "ranging": ranging,
        "skill": hit_scores(house)[skill_of(battery)],
        **_shells(battery, firing),
    }
    if lay.at:
        own["teams"] = sum(each.platoon is target for each in under_template(table, lay.at, on_the_map(table)))
    caught = [] if lay.smoke else _caught(table, seat, lay, under, own, target)
    numbers = {**own, **lay.given}
    salvo = Salvo(numbers["guns"], numbers["ranging"], numbers["skill"], house.later_try_to_hit, house.over_six_misses)
    rated = {"skill": battery, "ranging": target or battery}
    assumed = any(each.ratings.skill is None and key not in lay.given for key, each in rated.items())
    return Barrage(salvo, caught, firing, target, own, view.seen, modifiers, assumed)
