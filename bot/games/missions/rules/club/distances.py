"""A mission at other distances."""

import inspect
from collections.abc import Mapping
from itertools import product

from bot.errors import Refusal
from bot.games.missions.rules.catalogue import BUILDERS, MISSIONS
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import LENGTH, Area, Layout, Objectives, Zone
from bot.games.missions.rules.mission import Mission
from bot.i18n import Domain, Listed, Text
from bot.markup import quote

_ = Domain("club")

LABELS: dict[str, Text] = {
    "gap": _.lazy("From the centre line to a zone"),
    "attacker_gap": _.lazy("Attacker's zone from the centre line"),
    "defender_gap": _.lazy("Defender's zone from the centre line"),
    "zone_from_ends": _.lazy("Defender's zone from the short edges"),
    "strip": _.lazy("Depth of the attacker's strips"),
    "outposts": _.lazy("Defender's zone past the river"),
    "stand_off": _.lazy("Attackers from every defender"),
    "margin": _.lazy("Margin from dividing lines and edges"),
    "patrol": _.lazy("Patrols from the centre line"),
    "from_centre": _.lazy("Objectives from the centre line"),
    "in_attackers_zone": _.lazy("Attacker's side: objective from the centre"),
    "in_defenders_zone": _.lazy("Defender's side: objectives from the centre"),
    "from_edges": _.lazy("Objectives from the table edges"),
    "from_ends": _.lazy("Objectives from the short edges"),
    "from_sides": _.lazy("Objectives from the long edges"),
    "from_back": _.lazy("Objectives from the back edge"),
    "from_beach": _.lazy("Objectives from the beach"),
    "from_river": _.lazy("Objectives from the river"),
    "inset": _.lazy("Objectives inside the zone"),
    "closest": _.lazy("Objectives apart, at least"),
    "furthest": _.lazy("Objectives apart, at most"),
    "road_nearest": _.lazy("Objective from its short edge, at least"),
    "road_furthest": _.lazy("Objective from its short edge, at most"),
    "reach": _.lazy("Reserves from their corner"),
    "defender_reach": _.lazy("Defender's reserves from their corner"),
    "flank_reach": _.lazy("Flank attack from its corner"),
}
"""By the parameters of a mission's `build`, which are also the keys in a mission's file."""
_ROOM = 4
"""The inches, each way, that a zone or an area for objectives needs."""


def usual_distances(key: str) -> dict[str, int]:
    parameters = inspect.signature(BUILDERS[key]).parameters.values() if key in BUILDERS else ()
    return {each.name: int(each.default) for each in parameters if each.name in LABELS}


def _inside(inner: Area, outer: Area) -> bool:
    across = outer.left <= inner.left and inner.right <= outer.right
    return across and outer.top <= inner.top and inner.bottom <= outer.bottom


def _narrowest(area: Area) -> float:
    return min(area.right - area.left, area.bottom - area.top)


def _length(area: Area) -> float:
    return max(area.right - area.left, area.bottom - area.top)


def _fault(usual: Layout, layout: Layout) -> Text | None:
    """What holds on the pack's map and fails on this one."""
    zones = list(zip(usual.all(Zone), layout.all(Zone), strict=True))
    spots = list(zip(usual.all(Objectives), layout.all(Objectives), strict=True))
    areas = [*((old.area, new.area) for old, new in zones), *((old.area, new.area) for old, new in spots)]
    if any(_narrowest(new) < min(_ROOM, _narrowest(old)) for old, new in areas):
        return _no_room()
    for (old, new), (old_zone, zone) in product(spots, zones):
        if _inside(old.area, old_zone.area) and not _inside(new.area, zone.area):
            return _.lazy("the objectives could fall outside their deployment zone")
    for (old_zone, zone), (old_other, other) in product(zones, zones):
        if (
            zone.side is not other.side
            and zone.area.overlaps(other.area)
            and not old_zone.area.overlaps(old_other.area)
        ):
            return _.lazy("the two sides' zones would overlap")
    for _old, new_spot in spots:
        if new_spot.closest and new_spot.closest >= min(new_spot.furthest or LENGTH, _length(new_spot.area) - _ROOM):
            return _.lazy("the objectives could not be that far apart")
    return None


def _no_room() -> Text:
    return _.lazy("there would be no room for a zone or for the objectives")


def _built(key: str, distances: Mapping[str, int]) -> Mission | Text:
    """Or why it cannot be."""
    try:
        mission = BUILDERS[key](**{name: Inches(value) for name, value in distances.items()})
    except ValueError:
        return _no_room()
    return _fault(MISSIONS[key].layout, mission.layout) or mission


def at_distances(key: str, distances: Mapping[str, int]) -> Mission:
    """Raises a `Refusal` that names the distances at fault."""
    if unknown := distances.keys() - usual_distances(key).keys():
        known = Listed(f"`{name}`" for name in usual_distances(key))
        raise Refusal(
            _.lazy("That mission has no distance “{name}”. It has {known}.", name=quote(min(unknown)), known=known)
        )
    if not distances:
        return MISSIONS[key]
    if isinstance(built := _built(key, distances), Mission):
        return built
    alone = [name for name, value in distances.items() if not isinstance(_built(key, {name: value}), Mission)]
    named = Listed(
        _.lazy("“{label}” at {distance}", label=LABELS[name], distance=Inches(distances[name]))
        for name in alone or distances
    )
    raise Refusal(_.lazy("With {distances}, {fault}. Choose another distance.", distances=named, fault=built))
