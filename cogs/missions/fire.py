"""`/mission shoot` and `/mission test`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, cast

from discord.app_commands import Range

from bot.errors import Correctable, Correction
from bot.games.missions.play import fire, forces
from bot.games.missions.play.kind import MISSION
from bot.games.missions.present import fire_cards
from bot.games.missions.rules.table import shooting
from bot.games.missions.rules.table.aiming import Aim
from bot.games.missions.rules.table.platoons import MAX_SHOTS, TO_PASS, TestKind
from bot.games.missions.rules.table.profiles import MAX_ANTI_TANK, MAX_ARMOUR
from bot.games.missions.rules.table.shooting import RATINGS, Key, Recovery
from bot.games.missions.rules.turn.overruling import NAMES
from bot.i18n import Domain
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice
from bot.ui.arguments import integer, one_of, read_or_refuse, within
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action, named_entry
from bot.ui.loose import once_per_message
from cogs.missions.turn import playing
from cogs.missions.turn.shooting import shoot_by_profiles

_ = Domain("fire")

Far = Annotated[bool | None, {"": None, "0": False, "1": True}.__getitem__]
"""None leaves the range to the map."""


async def _suggest(whose: fire.Whose, ctx: Context, typed: str) -> list[tuple[str, str]]:
    table = await ctx.own_state(MISSION)
    return forces.suggest_platoons(table, fire.in_action(table, ctx.actor, whose), typed)


async def _shoot(
    ctx: Context,
    typed: Mapping[Key, str],
    shooter: str,
    target: str,
    *,
    far: bool | None,
    odds: bool = False,
    at_armour: bool | None = None,
    asking_first: bool = False,
) -> None:
    """Rolls if every number is given or sure, and otherwise opens a form with the likely ones."""
    given = shooting.read_numbers(typed)

    def aim_in(game: Game) -> Aim:
        return fire.aim_of(game, ctx.actor, given, shooter, target, at_armour, from_a_form=bool(ctx.answers), far=far)

    aim = await ctx.work_out(partial(aim_in, game := await ctx.game()))
    likely = replace(aim, guessing=True)
    if not ctx.answers and (order := fire.order_of(game, aim, far)):
        await shoot_by_profiles(ctx, order, odds=odds, asking_first=asking_first)
    elif asking_first or not (likely if odds else aim).complete:
        await ctx.ask(lambda: fire_cards.volley_form(likely, far=far, odds=odds))
    elif odds:
        await ctx.whisper(lambda: fire_cards.odds_card(fire.volley_of(game, likely, far), likely))
    else:
        ctx.signed = True
        done = await ctx.record(lambda game, dice: fire.shoot(game, ctx.actor, dice, aim_in(game), far))
        await ctx.show(lambda: fire_cards.volley_card(done.game, done.event))


@action("fire.panel", bound_to="none")
async def show_panel(ctx: Context, shooter: str, far: bool) -> None:
    game = await ctx.game()
    playing = game.kind == MISSION.key and ctx.actor.user_id in game.players
    own = fire.in_action(game.state, ctx.actor, "own") if playing else []
    enemies = fire.in_action(game.state, ctx.actor, "enemy") if playing else []
    await ctx.update(lambda: fire_cards.shooting_panel(own, enemies, shooter, far=far), private=True)


@action("fire.shooter", bound_to="game")
async def pick_shooter(ctx: Context, far: bool, *, picked: str) -> None:
    await show_panel(ctx, picked, far)


@action("fire.target", bound_to="game")
async def pick_target(ctx: Context, shooter: str, far: bool, *, picked: str) -> None:
    await _shoot(ctx, {}, shooter, picked, far=far or None, asking_first=True)


@action("fire.form", bound_to="none")
async def open_form(ctx: Context, shooter: str, far: bool, at_armour: bool) -> None:
    await _shoot(ctx, {}, shooter, "", far=far, at_armour=at_armour, asking_first=True)


@action("fire.typed", bound_to="none")
async def take_form(ctx: Context, shooter: str, target: str, at_armour: bool, far: Far, odds: bool) -> None:
    typed = {key: str(ctx.answers.get(key, "")) for key in NAMES}
    await _shoot(ctx, typed, shooter, target, far=far, odds=odds, at_armour=at_armour)


@action("fire.casualties", bound_to="game")
async def pick_casualties(ctx: Context) -> None:
    platoons = fire.with_casualties(await ctx.game(), ctx.actor)
    if len(platoons) > 1:
        await ctx.whisper(lambda: fire_cards.casualties_panel(platoons))
    else:
        await ask_casualties(ctx, fire.reference(next(iter(platoons), None)))


@action("fire.losses_of", bound_to="game")
async def pick_platoon(ctx: Context, *, picked: str) -> None:
    await ask_casualties(ctx, picked)


@action("fire.losses", bound_to="game")
async def ask_casualties(ctx: Context, platoon: str) -> None:
    found = fire.own_casualties(game := await ctx.game(), ctx.actor, platoon)
    await ctx.ask(lambda: fire_cards.casualties_form(game.state_of(MISSION), found))


@action("fire.moved", bound_to="game")
async def move_casualties(ctx: Context, platoon: str) -> None:
    destroyed, bailed = (
        [read_or_refuse(integer, each) for each in ctx.answers.get(key, ())] for key in ("destroyed", "bailed-out")
    )
    done = await ctx.record(lambda game, _dice: fire.move_casualties(game, ctx.actor, platoon, destroyed, bailed))
    await ctx.show(lambda: fire_cards.change_card(done.game, done.event))


async def _test(ctx: Context, kind: TestKind | None, needs: str, count: int, platoon: str) -> None:
    game = await ctx.game()
    found, rating = fire.named(game, ctx.actor, "own", platoon), shooting.rating_in(needs)
    if fire.is_secret_in(game, found):
        # Anyone can open the options behind a public first answer.
        await ctx.replier.defer(private=True)
    kind = shooting.kind_of_test(kind, rating)
    usual = shooting.needed_for(kind, found[1] if found else None) if kind else None
    needed = shooting.read_needed(needs, TO_PASS) if needs else usual
    if kind is None and needed:
        raise Correctable(
            _.lazy("Which test?"),
            map(Correction, fire_cards.TESTS.values(), fire_cards.TESTS),
            option="kind",
            question=True,
        )
    if kind is None or needed is None:
        await ctx.whisper(lambda: fire_cards.test_panel(kind, (count, fire.reference(found))))
        return

    def step(game: Game, dice: Dice) -> Step[None]:
        own = fire.named(game, ctx.actor, "own", platoon)
        return fire.take_test(game, ctx.actor, dice, kind, needed, count, own, rating)

    ctx.signed = True
    done = await ctx.record(step, once_per_message(ctx, fire.TESTED))
    await ctx.show(lambda: fire_cards.test_card(done.event), retire=True)


@action("fire.test", bound_to="none")
async def pick_test(
    ctx: Context,
    kind: TestKind,
    rating: Annotated[str, one_of(RATINGS, [""])],
    count: Annotated[int, within(1, MAX_SHOTS)],
    platoon: str,
) -> None:
    await _test(ctx, kind, rating, count, platoon)


@action("fire.recover", bound_to="game")
async def recover(ctx: Context, seq: int, what: Recovery) -> None:
    game, test = await named_entry(ctx, None, seq, fire.TESTED)
    done = await ctx.record(
        lambda game, _dice: fire.recover(game, ctx.actor, test, what), f"fire.recover:{game.id}:{seq}"
    )
    await ctx.show(lambda: fire_cards.change_card(done.game, done.event), retire=True)


class FireCommands:
    @command(
        _.slash("shoot"),
        _.lazy("Roll a whole volley: hits, saves and firepower"),
        Opt(_.slash("shots"), _.lazy("Dice to hit")),
        Opt(_.slash("hit"), _.lazy("The score to hit, like 4+")),
        Opt(_.slash("save"), _.lazy("The target's save, like 3+")),
        Opt(_.slash("firepower"), _.lazy("Against armour or bulletproof cover")),
        Opt(_.slash("armour"), _.lazy("The target's armour, in place of a save")),
        Opt(_.slash("anti_tank"), _.lazy("The weapon's anti-tank rating")),
        Opt(_.slash("long_range"), _.lazy("Over 16″: +1 to the armour")),
        Opt(_.slash("target"), _.lazy("The platoon that takes the losses"), suggest=partial(_suggest, "enemy")),
        Opt(_.slash("shooter"), _.lazy("Your platoon, which remembers its numbers"), suggest=partial(_suggest, "own")),
        Opt(_.slash("odds"), _.lazy("Only show the exact chances")),
    )
    async def shoot(
        self,
        ctx: Context,
        shots: Range[int, 1, MAX_SHOTS] | None = None,
        hit: str = "",
        save: str = "",
        firepower: str = "",
        armour: Range[int, 0, MAX_ARMOUR] | None = None,
        anti_tank: Range[int, 0, MAX_ANTI_TANK] | None = None,
        long_range: bool | None = None,
        target: str = "",
        shooter: str = "",
        odds: bool = False,
    ) -> None:
        counts: dict[Key, int | None] = {"shots": shots, "armour": armour, "anti_tank": anti_tank}
        typed: dict[Key, str] = {"hit": hit, "save": save, "firepower": firepower}
        typed |= {key: str(value) for key, value in counts.items() if value is not None}
        if any(typed.values()) or target or odds:
            await _shoot(ctx, typed, shooter, target, far=long_range, odds=odds)
        elif not shooter and long_range is None and fire.has_a_plan(await ctx.game(), ctx.actor):
            await playing.show_panel(ctx, "shooting")
        else:
            own = fire.named(await ctx.game(), ctx.actor, "own", shooter)
            await show_panel(ctx, fire.reference(own), bool(long_range))

    @command(
        _.slash("test"),
        _.lazy("Roll motivation, skill or bogging"),
        Opt(_.slash("kind"), _.lazy("Which test"), fire_cards.TESTS),
        Opt(_.slash("needs"), _.lazy("The score, like 4+, or a rating, like veteran")),
        Opt(_.slash("count"), _.lazy("How many dice")),
        Opt(_.slash("platoon"), _.lazy("Your platoon, which remembers its rating"), suggest=partial(_suggest, "own")),
    )
    async def take_test(
        self,
        ctx: Context,
        kind: str | None = None,
        needs: str = "",
        count: Range[int, 1, MAX_SHOTS] = 1,
        platoon: str = "",
    ) -> None:
        await _test(ctx, cast(TestKind | None, kind), needs, count, platoon)
