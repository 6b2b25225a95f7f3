"""Every modifier on the sheet: what it does, and when it does nothing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.terrain import cover_dice
from bot.i18n import Domain, Text

_ = Domain("skirmish")

Does = Literal["plus", "dice", "reroll", "forced", "no-tv", "special"]


@dataclass(frozen=True, slots=True)
class Modifier:
    key: str
    name: Text
    does: Does
    amount: int = 1
    """Points, dice or re-rolls."""
    starred: bool = False
    """A re-roll that can only take the lowest die or, if forced, the highest."""
    note: Text | None = None
    """Its condition or, for a special one, its effect."""
    idle: Callable[[Request], bool] | None = None
    """Whether an exception on the sheet switches it off."""
    aliases: tuple[Text, ...] = ()
    moot: Callable[[Request], bool] | None = None
    """For a special one: whether it has nothing to cancel in this request. If so, the reply leaves it out."""


def _cancelled_by(*keys: str) -> Callable[[Request], bool]:
    return lambda request: not request.mods.isdisjoint(keys)


def _at_infantry(request: Request) -> bool:
    return request.target in (None, "infantry")


def _in_the_open(request: Request) -> bool:
    return not cover_dice(request.cover)


def _standing_still(request: Request) -> bool:
    return "move-and-fire" not in request.mods


def _without_cover(request: Request) -> bool:
    dice = cover_dice(request.cover) - ("devastating" in request.mods)
    return dice <= 0 or "no-hiding" in request.mods


WOUNDED = Modifier("wounded", _.lazy("wounded"), "no-tv", aliases=(_.lazy_pgettext("of a unit", "wounded"),))
WOUNDED_KEEPS_TV = replace(WOUNDED, does="special", note=_.lazy("TV still counts in this test"), idle=lambda _any: True)
LEADERLESS = Modifier("leaderless", _.lazy("no leaders left"), "plus", -1, aliases=(_.lazy("leaderless"),))
VETERAN = Modifier("veteran", _.lazy("veteran"), "reroll", aliases=(_.lazy_pgettext("of a unit", "veteran"),))
SOFT_TARGET = Modifier("soft-target", _.lazy("unarmoured target"), "reroll")
TRAINED = Modifier(
    "trained", _.lazy("trained rider"), "reroll", note=_.lazy("once a turn"), aliases=(_.lazy("trained"),)
)

LEADER = Modifier("leader", _.lazy("leader within 20 cm"), "reroll", aliases=(_.lazy("leader"),))
"""Players do not type this one: it is added whenever `leader_tv` is given."""
NERVES = (
    Modifier("experienced", _.lazy("experienced"), "reroll", aliases=(_.lazy_pgettext("of a unit", "experienced"),)),
    Modifier("bad-reputation", _.lazy("enemy's bad reputation"), "forced", aliases=(_.lazy("bad reputation"),)),
    Modifier("soft-vehicle", _.lazy("in an unarmoured vehicle"), "plus", 1, aliases=(_.lazy("Unarmoured vehicle"),)),
    Modifier("armoured-vehicle", _.lazy("in an armoured vehicle"), "plus", 2, aliases=(_.lazy("Armoured vehicle"),)),
)
MORALE = (
    *NERVES,
    WOUNDED,
    Modifier("commissar", _.lazy("political commissar"), "reroll", aliases=(_.lazy("commissar"),)),
    Modifier("political-officer", _.lazy("political officer"), "reroll", 2),
)

_AP_AT_ARMOUR = _.lazy("only armour-piercing shells at an armoured vehicle")
_AT_VEHICLE = _.lazy("only against a vehicle")
_SPARES_MOVE = _.lazy("cancels the die for moving and firing")
HIT = (
    WOUNDED,
    Modifier("long-barrel", _.lazy("long barrel"), "plus", 1, note=_AP_AT_ARMOUR, idle=_at_infantry),
    Modifier("extra-long-barrel", _.lazy("extra-long barrel"), "plus", 2, note=_AP_AT_ARMOUR, idle=_at_infantry),
    Modifier(
        "marksman", _.lazy("marksman"), "reroll", note=_.lazy("with the right weapon"), aliases=(_.lazy("sniper"),)
    ),
    Modifier(
        "same-target", _.lazy("same target"), "reroll", note=_.lazy("a gun, two turns running, never losing sight")
    ),
    Modifier("small-arms", _.lazy("infantry weapon"), "reroll", starred=True, note=_AT_VEHICLE, idle=_at_infantry),
    Modifier(
        "hard-hitting",
        _.lazy("hard-hitting"),
        "special",
        note=_.lazy("forces a re-roll of one cover die, if there is one"),
        idle=_without_cover,
    ),
    Modifier("low-velocity", _.lazy("low muzzle velocity"), "forced"),
    Modifier("no-hiding", _.lazy("nowhere to hide"), "special", note=_.lazy("no cover dice"), moot=_in_the_open),
    Modifier("devastating", _.lazy("devastating"), "special", note=_.lazy("one cover die fewer"), moot=_in_the_open),
    Modifier("target-ran", _.lazy("target moved fast"), "dice", -1, aliases=(_.lazy("fast move"),)),
    Modifier("moved-far", _.lazy("moved over 25 cm"), "dice", -1),
    Modifier("unseen", _.lazy("out of sight"), "dice", -1, note=_.lazy("when the action was assigned")),
    Modifier("two-pistols", _.lazy("two pistols"), "dice", -1, aliases=(_.lazy("ambidextrous"),)),
    Modifier(
        "move-and-fire",
        _.lazy("move and fire"),
        "dice",
        -1,
        note=_.lazy("not with an assault weapon or a gyrostabiliser"),
        idle=_cancelled_by("assault-weapon", "stabiliser"),
    ),
    Modifier("assault-weapon", _.lazy("assault weapon"), "special", note=_SPARES_MOVE, moot=_standing_still),
    Modifier("stabiliser", _.lazy("gyrostabiliser"), "special", note=_SPARES_MOVE, moot=_standing_still),
    Modifier("hidden", _.lazy("hidden target"), "forced", starred=True, aliases=(_.lazy("hidden"),)),
    Modifier(
        "schurzen",
        _.lazy("Schürzen"),
        "forced",
        note=_.lazy("only an infantry anti-tank weapon against a vehicle"),
        idle=_at_infantry,
        aliases=(_.lazy("side skirts"),),
    ),
    Modifier("extra-armour", _.lazy("extra armour"), "forced", note=_AT_VEHICLE, idle=_at_infantry),
)

_MELEE = (
    WOUNDED,
    Modifier("expert", _.lazy("melee expert"), "reroll", aliases=(_.lazy("expert"),)),
    Modifier("blade", _.lazy("sharp weapon"), "reroll", aliases=(_.lazy("sharp"),)),
    Modifier("close-weapon", _.lazy("close-combat firearm"), "reroll", aliases=(_.lazy("Melee"),)),
    Modifier("enemy-engaged", _.lazy("enemy engaged with others"), "reroll", aliases=(_.lazy("enemy engaged"),)),
    Modifier("strong", _.lazy("strong"), "special", note=_.lazy("cancels the opponent's re-rolls")),
)
_ENEMY_SHAKEN = Modifier("enemy-shaken", _.lazy("enemy shaken"), "reroll")
ATTACKER = (
    *_MELEE,
    Modifier("charging", _.lazy("charging"), "reroll", aliases=(_.lazy("assault"),)),
    Modifier("from-behind", _.lazy("from behind"), "reroll"),
    _ENEMY_SHAKEN,
)
DEFENDER = (
    *_MELEE,
    Modifier(
        "obstacle",
        _.lazy("behind an obstacle"),
        "reroll",
        note=_.lazy("first round only"),
        aliases=(_.lazy("Linear obstacle"), _.lazy("obstacle")),
    ),
    Modifier(
        "in-cover",
        _.lazy("in cover"),
        "reroll",
        note=_.lazy("in an area of cover or a vehicle, with the attacker outside"),
        aliases=(_.lazy("Area of cover"),),
    ),
    _ENEMY_SHAKEN,
)

SPOTTER = (
    Modifier("binoculars", _.lazy("binoculars"), "dice", 1),
    Modifier("closed-up", _.lazy("closed up in a vehicle"), "dice", -1),
    Modifier("eagle-eye", _.lazy("eagle eye"), "reroll"),
    Modifier("vehicle", _.lazy("target is a vehicle"), "reroll", aliases=(_.lazy("vehicle"),)),
)
CAMOUFLAGE = Modifier(
    "camouflage", _.lazy("camouflage"), "reroll", note=_.lazy("not against eagle eye"), idle=_cancelled_by("eagle-eye")
)

BLAST = (
    Modifier("missed", _.lazy("shot missed"), "plus", -1, note=_.lazy("10 or less to hit")),
    Modifier(
        "wall",
        _.lazy("wall or building between"),
        "plus",
        -1,
        note=_.lazy("not against a mortar over 80 mm"),
        idle=_cancelled_by("heavy-mortar"),
        aliases=(_.lazy("Wall"),),
    ),
    Modifier(
        "sheltered",
        _.lazy("in a building or wood"),
        "plus",
        -1,
        note=_.lazy("not against 80 mm or more"),
        idle=_cancelled_by("heavy-shell", "heavy-mortar"),
    ),
    Modifier("team", _.lazy("team, hit off its base"), "plus", -1, aliases=(_.lazy("team"),)),
    replace(NERVES[3], amount=-1),
    Modifier(
        "heavy-shell", _.lazy("shell of 80 mm or more"), "special", note=_.lazy("buildings and woods give no shelter")
    ),
    Modifier(
        "heavy-mortar",
        _.lazy("mortar over 80 mm"),
        "special",
        note=_.lazy("walls, buildings and woods give no shelter"),
    ),
    Modifier("sawn-off", _.lazy("sawn-off shotgun"), "plus", -1),
)
BLAST_BY_FIRE = {
    "indirect": frozenset(modifier.key for modifier in BLAST) - {"sawn-off"},
    "direct": frozenset({"missed", "sawn-off"}),
}

COLLISION = (
    Modifier("heavier", _.lazy("better armoured"), "plus", -1, note=_.lazy("compared with what it hits")),
    Modifier("lighter", _.lazy("worse armoured"), "plus", 1, note=_.lazy("compared with what it hits")),
)
MOVE = (
    replace(
        WOUNDED,
        does="dice",
        amount=-1,
        note=_.lazy("not in a vehicle"),
        idle=lambda request: request.drive not in (None, "infantry"),
    ),
    Modifier("embark", _.lazy("getting on or off a vehicle"), "dice", -1),
    Modifier(
        "window",
        _.lazy("through a window"),
        "dice",
        -2,
        note=_.lazy("in place of the building's die"),
        aliases=(_.lazy("window"),),
    ),
)

CLASHES = (("soft-vehicle", "armoured-vehicle"), ("long-barrel", "extra-long-barrel"), ("heavier", "lighter"))
