"""The table of tests. Commands, autocomplete, the panel, the odds and `/table` all derive from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bot.games.skirmish.rules import modifiers as m
from bot.games.skirmish.rules.modifiers import Modifier
from bot.games.skirmish.rules.request import Fire, Request, Target
from bot.games.skirmish.rules.terrain import DRIVES
from bot.i18n import Domain, Text

_ = Domain("skirmish")

Family = Literal["check", "opposed", "melee", "hit", "tank-assault", "damage", "blast", "collision", "move"]
"""How a test is rolled."""

NEEDED = 11
HOUSE_RULES = {"strategy-high": _.lazy("The strategy roll needs 11 or more, not the printed 11 or less")}

TARGETS: dict[Target, Text] = {
    "infantry": DRIVES["infantry"],
    "light": _.lazy("Light vehicle"),
    "heavy": _.lazy("Heavy vehicle"),
}
FIRES: dict[Fire, Text] = {"indirect": _.lazy("Indirect fire"), "direct": _.lazy("Direct fire")}


@dataclass(frozen=True)
class Test:
    __test__ = False  # Not one for pytest to collect.

    command: Text
    name: Text
    description: Text
    rule: Text
    family: Family
    options: tuple[str, ...] = ("tv",)
    """The fields of a `Request` that it reads, modifiers aside."""
    mods: tuple[Modifier, ...] = ()
    enemy_mods: tuple[Modifier, ...] = ()
    dice: int = 2
    sides: tuple[Text, Text] = (_.lazy("Own side"), _.lazy("Enemy"))

    @property
    def key(self) -> str:
        return self.command.message

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(modifier.key for modifier in self.mods)

    @cached_property
    def enemy_keys(self) -> frozenset[str]:
        return frozenset(modifier.key for modifier in self.enemy_mods)

    @cached_property
    def required(self) -> tuple[str, ...]:
        return tuple(option for option in self.options if option in ("tv", "enemy_tv", "total", "distance"))

    @property
    def opposed(self) -> bool:
        return "enemy_tv" in self.options

    @cached_property
    def mirrored(self) -> bool:
        """Whether both sides do the same thing, so that neither has a role to be named by."""
        return self.opposed and self.mods == self.enemy_mods

    @cached_property
    def involves_opponent(self) -> bool:
        """Whether the other player may have something to state or choose."""
        return self.opposed or any(modifier.does == "forced" for modifier in self.mods)


_BOTH = ("tv", "enemy_tv")
_LED = ("tv", "leader_tv")

TESTS: dict[str, Test] = {
    test.key: test
    for test in (
        Test(
            _.slash("hit"),
            _.lazy("Shot"),
            _.lazy("Shoot, and read the damage"),
            _.lazy("3d6 + TV + weapon, less the target's armour and dice. From 11 up, read the target's damage table."),
            "hit",
            ("tv", "weapon", "cover", "armour", "target", "shots"),
            m.HIT,
            dice=3,
            sides=(_.lazy("Shooter"), _.lazy("Target")),
        ),
        Test(
            _.slash("morale"),
            _.lazy("Morale"),
            _.lazy("Stay or flee at the break point"),
            _.lazy("At the squad's break point: 2d6 + TV, or a nearby leader's. 11 or more stays; less flees."),
            "check",
            _LED,
            m.MORALE,
        ),
        Test(
            _.slash("melee"),
            _.lazy("Melee"),
            _.lazy("Fight hand to hand"),
            _.lazy("Each side rolls 3d6 + TV. The winner's whole total is read on the infantry damage table."),
            "melee",
            _BOTH,
            m.ATTACKER,
            m.DEFENDER,
            3,
            (_.lazy("Attacker"), _.lazy("Defender")),
        ),
        Test(
            _.slash("spot"),
            _.lazy("Spotting"),
            _.lazy("Spot a hidden enemy"),
            _.lazy("Each side rolls 2d6 + TV. The spotter needs to equal or beat the target."),
            "opposed",
            _BOTH,
            m.SPOTTER,
            (m.CAMOUFLAGE,),
            sides=(_.lazy("Spotter"), _.lazy("Target")),
        ),
        Test(
            _.slash("initiative"),
            _.lazy("Initiative"),
            _.lazy("Who decides the first action of the turn"),
            _.lazy("Each player rolls 2d6 + a leader's TV, or the best TV left. The higher chooses who acts first."),
            "opposed",
            _BOTH,
            (m.WOUNDED, m.LEADERLESS),
            (m.WOUNDED, m.LEADERLESS),
        ),
        Test(
            _.slash("priority"),
            _.lazy("Priority"),
            _.lazy("The order in which models act"),
            _.lazy("Each model rolls 2d6 + TV. They act from the highest total down."),
            "opposed",
            (*_BOTH, "more"),
            (m.WOUNDED, m.VETERAN),
            (m.WOUNDED, m.VETERAN),
        ),
        Test(
            _.slash("move"),
            _.lazy("Movement"),
            _.lazy("How far a unit gets across terrain"),
            _.lazy(
                "Each terrain crossed, even in part, takes its dice in cm off the move, as each flat tyre takes 1d6."
            ),
            "move",
            ("distance", "drive", "terrain", "flat_tyres"),
            m.MOVE,
            dice=0,
        ),
        Test(
            _.slash("blast"),
            _.lazy("Blast"),
            _.lazy("Damage from shells, flamethrowers and shotguns"),
            _.lazy("1d6 for each model caught. Direct fire counts only a missed shot and a sawn-off shotgun."),
            "blast",
            ("models", "fire"),
            m.BLAST,
            dice=1,
        ),
        Test(
            _.slash("damage"),
            _.lazy("Damage"),
            _.lazy("Read a total on a damage table"),
            _.lazy("The final total of a shot or a melee, read on the table for its target."),
            "damage",
            ("total", "target"),
            dice=0,
        ),
        Test(
            _.slash("nerves"),
            _.lazy("Nerves of steel"),
            _.lazy("A crew's nerves after a hit"),
            _.lazy("When a vehicle's damage calls for it: 2d6 + TV, or a nearby leader's. Under 11 is shaken."),
            "check",
            _LED,
            m.NERVES,
        ),
        Test(
            _.slash("first-aid"),
            _.lazy("First aid"),
            _.lazy("A medic treats a wound"),
            _.lazy("Medics only: 2d6 + TV. 11 or more removes the wounded marker."),
            "check",
            mods=(m.WOUNDED,),
        ),
        Test(
            _.slash("comms"),
            _.lazy("Communication"),
            _.lazy("A leader or radio operator reports a target"),
            _.lazy("Leaders and radio operators only: 2d6 + TV. With 11 or more the target counts as spotted."),
            "check",
            mods=(m.WOUNDED_KEEPS_TV,),
        ),
        Test(
            _.slash("aim"),
            _.lazy("Aim"),
            _.lazy("Shoot past a friend"),
            _.lazy("With a friend in the line of fire: 1d6. Over the shooter's TV, the friend takes the shot."),
            "check",
            mods=(m.WOUNDED_KEEPS_TV,),
            dice=1,
        ),
        Test(
            _.slash("strategy"),
            _.lazy("Strategy"),
            _.lazy("Shoot at other than the priority target"),
            _.lazy("To pass over the priority target: 2d6 + TV. As printed, 11 or less fires; more loses the action."),
            "check",
            mods=(m.WOUNDED_KEEPS_TV,),
        ),
        Test(
            _.slash("courage"),
            _.lazy("Courage"),
            _.lazy("Dare to assault an armoured vehicle"),
            _.lazy("Before assaulting an armoured vehicle from the side or rear: 2d6 + TV, needing 11."),
            "check",
            mods=(m.WOUNDED_KEEPS_TV,),
        ),
        Test(
            _.slash("tank-assault"),
            _.lazy("Tank assault"),
            _.lazy("Assault an armoured vehicle"),
            _.lazy("2d6 + TV on the light vehicle table. A double 1 or double 2 puts the attacker out of action."),
            "tank-assault",
            mods=(m.WOUNDED,),
        ),
        Test(
            _.slash("ram"),
            _.lazy("Ramming"),
            _.lazy("Dare to ram another vehicle"),
            _.lazy("Before an armoured vehicle rams another: 2d6 + TV, needing 11."),
            "check",
            mods=(m.SOFT_TARGET,),
        ),
        Test(
            _.slash("collision"),
            _.lazy("Collision"),
            _.lazy("Damage to a vehicle that crashes"),
            _.lazy("1d6 for each vehicle in a collision, whether it was meant or not."),
            "collision",
            ("drive",),
            m.COLLISION,
            dice=1,
        ),
        Test(
            _.slash("riding"),
            _.lazy("Riding"),
            _.lazy("A wounded motorcyclist tries to stay on"),
            _.lazy("When a rider is wounded while moving fast: 1d6. Over the rider's TV, the motorcycle crashes."),
            "check",
            mods=(m.TRAINED,),
            dice=1,
        ),
    )
}

MODIFIER_NAMES: dict[str, Text] = {
    modifier.key: modifier.name for test in TESTS.values() for modifier in (*test.mods, *test.enemy_mods)
}


def missing(request: Request) -> list[str]:
    """The options without which the test cannot be rolled."""
    return [option for option in TESTS[request.test].required if getattr(request, option) is None]


def fire_of(request: Request) -> Fire:
    return request.fire or ("direct" if "sawn-off" in request.mods else "indirect")
