"""A scenario's ready squad: who is in it, where each unit starts, and the ground that its side deploys on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

from bot.errors import Refusal
from bot.games.skirmish.rules.map.pieces import bases, impassable, radius_cm, standing_at, table_of
from bot.games.skirmish.rules.request import Drive
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.state import Nation, Skirmish
from bot.games.skirmish.rules.squads.units import Arm, Man, Type, Unit
from bot.i18n import Domain
from bot.markup import plain
from bot.tabletop.rules.model import Point, Zone
from bot.tabletop.rules.spots import Limits

_ = Domain("scenarios")

_GAP_CM = 1


@dataclass(frozen=True, slots=True)
class Post:
    """A unit, whose weapons have only their names, and where it starts."""

    unit: Unit
    at: Point | str
    """For a passenger, its vehicle's name."""


@dataclass(frozen=True, slots=True)
class Force:
    nation: Nation
    zone: tuple[Point, Point]
    """The north-west and south-east corners of where it deploys."""
    posts: Sequence[Post]
    """A vehicle comes before its passengers."""


def man(name: str, tv: int, weapons: str, at: Point | str, *traits: str, **more: Any) -> Post:
    """`weapons` are names in the armoury, with commas between them. `more` are other fields of a `Unit`."""
    arms = tuple(Arm(each) for each in weapons.split(", ") if each)
    return Post(Unit(1, name, tv, traits=traits, weapons=arms, **more), at)


def leader(name: str, tv: int, weapons: str, at: Point | str, *traits: str, **more: Any) -> Post:
    return man(name, tv, weapons, at, "leader", "veteran", *traits, **more)


def team(name: str, tv: int, weapons: str, at: Point | str, **more: Any) -> Post:
    return man(name, tv, weapons, at, type="team", men=(Man(),) * 2, **more)


def vehicle(name: str, tv: int, weapons: str, at: Point, body: tuple[Type, Drive], crew: int, armour: int = 0) -> Post:
    return man(name, tv, weapons, at, type=body[0], drive=body[1], men=(Man(),) * crew, armour=armour)


def with_force(skirmish: Skirmish, side: int, force: Force) -> Skirmish:
    """With the force as this side's squad, deployed. Its list states the armoury's dice for each weapon."""
    ids = {post.unit.name: number for number, post in enumerate(force.posts, skirmish.next_id)}
    units = tuple(
        replace(
            post.unit,
            id=ids[post.unit.name],
            weapons=tuple(replace(arm, bonuses=profile_of(arm).dice) for arm in post.unit.weapons),
            aboard=ids[post.at] if isinstance(post.at, str) else None,
        )
        for post in force.posts
    )
    squad = replace(skirmish.squads[side], units=units, nation=force.nation)
    skirmish = replace(skirmish, next_id=skirmish.next_id + len(units)).with_squad(side, squad)
    for unit, post in zip(units, force.posts, strict=True):
        if not isinstance(post.at, str):
            skirmish = standing_at(skirmish, unit, post.at)
    return skirmish


def in_its_place(skirmish: Skirmish, side: int, force: Force) -> Skirmish:
    """With a side's own squad deployed in the force's zone, each unit as near as it can be to a post of its sort.

    Infantry start on foot, with the leaders at the first posts. Whoever is at a hidden unit's post is hidden too.
    """
    (west, north), (east, south) = force.zone
    zone = Zone(((west, north), (east, north), (east, south), (west, south)))
    posts = [(post.unit, post.at) for post in force.posts if not isinstance(post.at, str)]
    of_sort = {sort: cycle([each for each in posts if each[0].vehicle == sort] or posts) for sort in (True, False)}
    for unit in sorted(skirmish.squads[side].units, key=lambda each: (not each.vehicle, "leader" not in each.traits)):
        table, (ready, wanted) = table_of(skirmish), next(of_sort[unit.vehicle])
        taken = [(base.at, base.radius + _GAP_CM) for _unit, base in bases(skirmish)]
        limits = Limits([zone], impassable(table.features, unit), taken)
        if (at := limits.nearest(table, wanted, radius_cm(unit))) is None:
            raise Refusal(
                _.lazy("There is no room for {name} where this side deploys. Bring fewer units.", name=plain(unit.name))
            )
        hidden = ready.hidden and at == wanted and not unit.vehicle
        skirmish = standing_at(skirmish.with_unit(unit := replace(unit, hidden=hidden)), unit, at)
    return skirmish
