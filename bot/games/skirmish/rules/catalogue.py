"""Every test, declared once. Commands, autocomplete, the panel, the odds and `/table` all derive from it.

To add one:

1. Add a `Test` to `TESTS`. A "check" or an "opposed" test needs its `outcomes`, and a "table" test its `table`. `roles`
   says which listed units take it and whom it harms. `tests/cogs/skirmish/roll/test_new_test.py` has examples.
2. Run `python -m tools.catalogues update skirmish`, translate the new texts, and run `python -m tools.reference`.
3. Add a request to `TWINS` in `tests/games/skirmish/rules/test_odds.py`, which compares the rolling code with the odds.

Discord allows `/roll` 25 subcommands and 8,000 characters. Panels name options and modifiers by position, so new ones
go at the end of a list. A waiting roll resumes, and a logged one is checked, by rolling it again, so a change must
leave stored requests rolling as they did.
"""

from dataclasses import replace
from functools import cache

from bot.games.skirmish.rules import modifiers as m
from bot.games.skirmish.rules import outcomes as o
from bot.games.skirmish.rules.declaration import (
    LEADER_OR_RADIO,
    MEDIC,
    MOBILE,
    MOUNTED,
    VEHICLE,
    FollowUp,
    Footnote,
    Fumble,
    Roles,
    Test,
)
from bot.games.skirmish.rules.outcomes import Bands, Causes, Outcome, failed, passed
from bot.games.skirmish.rules.request import Drive, Fire, Request, Target
from bot.games.skirmish.rules.result import Who
from bot.games.skirmish.rules.terrain import DRIVES
from bot.i18n import Domain, Text

_ = Domain("skirmish")

HOUSE_RULES = {"strategy-high": _.lazy("The strategy roll needs 11 or more, not the printed 11 or less")}

TARGETS: dict[Target, Text] = {
    "infantry": DRIVES["infantry"],
    "light": _.lazy("Light vehicle"),
    "heavy": _.lazy("Heavy vehicle"),
}
FIRES: dict[Fire, Text] = {"indirect": _.lazy("Indirect fire"), "direct": _.lazy("Direct fire")}


_BOTH = ("tv", "enemy_tv")
_LED = ("tv", "leader_tv")
_AGAINST_ENEMY = Roles("enemy", is_action=True)
_AGAINST_FOE = replace(_AGAINST_ENEMY, foes_only=True)
_AGAINST_VEHICLE = replace(_AGAINST_FOE, enemy_requires=(VEHICLE,))
_STAYS = passed(_.lazy("The unit stays in the fight."))
_HALTS = failed(_.lazy("The unit stays where it is."))
_AS_PRINTED = _.lazy(
    "As printed, 11 or less passes, which may be a misprint. `/settings house-rule` offers `strategy-high`."
)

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
            roles=Roles("enemy", is_action=True, fires=True),
        ),
        Test(
            _.slash("morale"),
            _.lazy("Morale"),
            _.lazy("Stay or flee at the break point"),
            _.lazy("At the squad's break point: 2d6 + TV, or a nearby leader's. 11 or more stays; less flees."),
            "check",
            _LED,
            m.MORALE,
            outcomes=(_STAYS, failed(_.lazy("The unit flees."), Causes("fled", on="unit"))),
            roles=Roles(at_break_point=True),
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
            dice=3,
            sides=(_.lazy("Attacker"), _.lazy("Defender")),
            outcomes=o.MELEE,
            roles=Roles(foes_only=True),
            ruling=_.lazy(
                "Our ruling: in a tie, whoever has a re-roll and a die of 1–3 spends it, the attacker first. "
                "If the tie stands, nobody is hurt and both stay engaged."
            ),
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
            outcomes=o.SPOTTING,
            roles=_AGAINST_FOE,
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
            outcomes=o.INITIATIVE,
            repeats_ties=True,
            roles=Roles(by_commander=True, foes_only=True),
            winner_line=_.lazy("**{player} wins**, and chooses who takes the first action this turn."),
            ruling=_.lazy("Our ruling: a tie is rolled again."),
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
            outcomes=o.first_to_act,
            winner_line=_.lazy("**{player} acts first.**"),
            ruling=_.lazy("Our ruling: a tie goes to the model listed first."),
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
            outcomes=(o.IMPASSABLE, o.STRANDED),
            roles=Roles(requires=(MOBILE,)),
            ruling=_.lazy(
                "Our ruling: a move is never below 0, and the road's bonus needs the whole move on the road."
            ),
        ),
        Test(
            _.slash("blast"),
            _.lazy("Blast"),
            _.lazy("Damage from shells, flamethrowers and shotguns"),
            _.lazy("1d6 for each model caught. Direct fire counts only a missed shot and a sawn-off shotgun."),
            "table",
            ("models", "fire"),
            m.BLAST,
            dice=1,
            table=o.BLAST,
            roles=Roles("enemy", fires=True, on_target=True, strikes="each-man"),
        ),
        Test(
            _.slash("damage"),
            _.lazy("Damage"),
            _.lazy("Read a total on a damage table"),
            _.lazy("The final total of a shot or a melee, read on the table for its target."),
            "damage",
            ("total", "target"),
            dice=0,
            roles=Roles("enemy", on_target=True),
            shown_on="infantry",
        ),
        Test(
            _.slash("nerves"),
            _.lazy("Nerves of steel"),
            _.lazy("A crew's nerves after a hit"),
            _.lazy("When a vehicle's damage calls for it: 2d6 + TV, or a nearby leader's. Under 11 is shaken."),
            "check",
            _LED,
            m.NERVES,
            outcomes=(_STAYS, failed(_.lazy("The crew member is shaken."), Causes("shaken", on="unit"))),
            roles=Roles(strikes="crew"),
            follow_up=FollowUp(label=_.lazy("Nerves test"), assumed_mod="armoured-vehicle"),
        ),
        Test(
            _.slash("first-aid"),
            _.lazy("First aid"),
            _.lazy("A medic treats a wound"),
            _.lazy("Medics only: 2d6 + TV. 11 or more removes the wounded marker."),
            "check",
            mods=(m.WOUNDED,),
            outcomes=(
                passed(_.lazy("Remove the wounded marker."), Causes("healed")),
                failed(_.lazy("The model stays wounded.")),
            ),
            roles=Roles("patient", requires=(MEDIC,), is_action=True),
        ),
        Test(
            _.slash("comms"),
            _.lazy("Communication"),
            _.lazy("A leader or radio operator reports a target"),
            _.lazy("Leaders and radio operators only: 2d6 + TV. With 11 or more the target counts as spotted."),
            "check",
            mods=(m.WOUNDED_KEEPS_TV,),
            outcomes=o.SPOTTING,
            roles=Roles("enemy", requires=(LEADER_OR_RADIO,), is_action=True, foes_only=True),
        ),
        Test(
            _.slash("aim"),
            _.lazy("Aim"),
            _.lazy("Shoot past a friend"),
            _.lazy("With a friend in the line of fire: 1d6. Over the shooter's TV, the friend takes the shot."),
            "check",
            mods=(m.WOUNDED_KEEPS_TV,),
            dice=1,
            outcomes=(
                passed(_.lazy("The shot goes to its target."), then=("hit", "unit")),
                failed(_.lazy("The shot goes to the friend in the way."), then=("hit", "unit")),
            ),
            roles=_AGAINST_ENEMY,
        ),
        Test(
            _.slash("strategy"),
            _.lazy("Strategy"),
            _.lazy("Shoot at other than the priority target"),
            _.lazy("To pass over the priority target: 2d6 + TV. As printed, 11 or less fires; more loses the action."),
            "check",
            mods=(m.WOUNDED_KEEPS_TV,),
            outcomes=(
                passed(_.lazy("The unit may fire at the enemy it chose."), then=("hit", "unit")),
                failed(_.lazy("The action is lost.")),
            ),
            passes_low=True,
            house_rule="strategy-high",
            roles=_AGAINST_ENEMY,
            footnotes=(
                Footnote(_.lazy("House rule: 11 or more passes."), lambda request: request.strategy_high),
                Footnote(_AS_PRINTED, lambda request: not request.strategy_high, ours=True),
            ),
            ruling=_AS_PRINTED,
        ),
        Test(
            _.slash("courage"),
            _.lazy("Courage"),
            _.lazy("Dare to assault an armoured vehicle"),
            _.lazy("Before assaulting an armoured vehicle from the side or rear: 2d6 + TV, needing 11."),
            "check",
            mods=(m.WOUNDED_KEEPS_TV,),
            outcomes=(passed(_.lazy("The unit may assault the side or rear."), then=("tank-assault", "unit")), _HALTS),
            roles=_AGAINST_VEHICLE,
        ),
        Test(
            _.slash("tank-assault"),
            _.lazy("Tank assault"),
            _.lazy("Assault an armoured vehicle"),
            _.lazy("2d6 + TV on the light vehicle table. A double 1 or double 2 puts the attacker out of action."),
            "table",
            mods=(m.WOUNDED,),
            table=o.LIGHT,
            fumble=Fumble(o.FATAL_DOUBLES, o.REPULSED),
            roles=_AGAINST_VEHICLE,
        ),
        Test(
            _.slash("ram"),
            _.lazy("Ramming"),
            _.lazy("Dare to ram another vehicle"),
            _.lazy("Before an armoured vehicle rams another: 2d6 + TV, needing 11."),
            "check",
            mods=(m.SOFT_TARGET,),
            outcomes=(passed(_.lazy("The vehicle may ram."), then=("collision", "unit")), _HALTS),
            roles=Roles("enemy", requires=(VEHICLE, MOBILE), is_action=True, enemy_requires=(VEHICLE,)),
        ),
        Test(
            _.slash("collision"),
            _.lazy("Collision"),
            _.lazy("Damage to a vehicle that crashes"),
            _.lazy("1d6 for each vehicle in a collision, whether it was meant or not."),
            "table",
            ("drive",),
            m.COLLISION,
            dice=1,
            table=o.COLLISION,
            vehicles_only=_.lazy("Only vehicles roll for a collision. Choose another `drive`, such as `wheeled`."),
            roles=Roles("enemy", requires=(VEHICLE,)),
            follow_up=FollowUp(keeps_enemy=False),
            footnotes=(
                Footnote(
                    _.lazy("Our ruling: a half-track can lose both tyres and tracks."),
                    lambda request: request.drive == "mixed",
                    ours=True,
                ),
            ),
        ),
        Test(
            _.slash("riding"),
            _.lazy("Riding"),
            _.lazy("A wounded motorcyclist tries to stay on"),
            _.lazy("When a rider is wounded while moving fast: 1d6. Over the rider's TV, the motorcycle crashes."),
            "check",
            mods=(m.TRAINED,),
            dice=1,
            outcomes=(
                passed(_.lazy("The rider stays in the saddle.")),
                failed(_.lazy("The rider crashes: the unit is out of action."), Causes("out", on="unit")),
            ),
            roles=Roles(requires=(MOUNTED,), strikes="all-aboard"),
            follow_up=FollowUp(label=_.lazy("Riding test, if on a fast motorcycle"), conditional=True, emoji="🏍️"),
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


def bands_of(request: Request) -> Bands:
    """The table on which this test's total is read."""
    return _bands(TESTS[request.test], request.target, request.drive, request.tracked_target)


def _bands(test: Test, target: Target | None, drive: Drive | None, tracked: bool) -> Bands:
    table = test.table or o.DAMAGE[target or "infantry"]
    bands = table if isinstance(table, Bands) else table[drive]
    return bands.against_tracks() if tracked else bands


def outcomes_of(request: Request) -> dict[str, Outcome]:
    """Every named outcome of a request, in the order in which to list them. A move's distances have no entry."""
    return _outcomes(request.test, request.target, request.drive, request.tracked_target, 2 + len(request.more))


def affected(request: Request) -> set[Who]:
    """The models that some outcome of the request would change."""
    return {cause.on for outcome in outcomes_of(request).values() for cause in outcome.causes}


@cache
def _outcomes(key: str, target: Target | None, drive: Drive | None, tracked: bool, sides: int) -> dict[str, Outcome]:
    test = TESTS[key]
    listed = test.outcomes(sides) if callable(test.outcomes) else test.outcomes
    listed = listed or _bands(test, target, drive, tracked).rows
    return {outcome.key: outcome for outcome in ((test.fumble.outcome, *listed) if test.fumble else listed)}
