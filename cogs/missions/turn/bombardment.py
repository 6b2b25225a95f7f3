"""`/mission bombard`, and the panel that lays a bombardment by taps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from discord.app_commands import Range

from bot.errors import Refusal
from bot.games.missions.play import bombardment as asking
from bot.games.missions.play.bombardment import ByNumbers, Cover
from bot.games.missions.play.forces import find_platoon, suggest_platoons
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.moves import seat_for
from bot.games.missions.play.turn_log import turn_step
from bot.games.missions.present.turn import bombardment as panels
from bot.games.missions.present.turn import salvos
from bot.games.missions.present.turn.sentences import describe_step
from bot.games.missions.rules.table.platoons import MAX_PLATOON_TEAMS
from bot.games.missions.rules.table.profiles import MAX_ANTI_TANK, MAX_ARMOUR
from bot.games.missions.rules.table.state import MissionTable, fielded
from bot.games.missions.rules.turn import bombardment
from bot.games.missions.rules.turn.beats import Beat
from bot.games.missions.rules.turn.bombardment import Bombardment
from bot.games.missions.rules.turn.gunnery import NAMES, NumbersNeeded
from bot.games.missions.rules.turn.preliminary import PreliminarySaves
from bot.games.missions.rules.turn.salvo import Key
from bot.i18n import Domain
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice
from bot.store.records import Event
from bot.ui.arguments import integer, read_or_refuse, within
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from bot.ui.loose import once_per_message, roll_loose, rolls_again
from cogs.missions.moves import play
from cogs.missions.turn.playing import own_battle, play_step, show_privately

_ = Domain("artillery")

_AGAIN = _.lazy("Correct it")
_OF_THE_BATTERY: tuple[Key, ...] = ("guns", "skill", "firepower", "anti_tank")


async def _battle(ctx: Context) -> tuple[MissionTable, int]:
    table = await ctx.own_state(MISSION)
    if table.battle is None or table.verdict:
        raise Refusal(_.lazy("No battle is under way here. Leave out `shooter` and `at` to roll by numbers alone."))
    return await own_battle(ctx)


def _proposed(table: MissionTable, seat: int, shooter: int | None = None) -> Bombardment:
    """The best bombardment of this battery or of any, or else one whose panel shows why there is none."""
    best = (each for each in bombardment.suggestions(table, seat) if shooter in (None, each.shooter))
    if found := next(best, None):
        return found
    if shooter is None and not (batteries := bombardment.batteries(table, seat)):
        raise Refusal(
            _.lazy("You have no artillery on the table. Name a `shooter`, or leave out `at` to roll by numbers alone.")
        )
    battery = bombardment.in_action(table, seat, shooter or batteries[0].id)
    enemies = sorted(fielded(table, 1 - seat), key=lambda each: not table.on_map(1 - seat, each))
    aimed = (bombardment.aimed_at(table, seat, battery, each) for each in enemies)
    return next(aimed, Bombardment(battery.id))


async def _show(ctx: Context, move: Bombardment) -> None:
    table, seat = await own_battle(ctx)
    draft = await ctx.draft(move)
    await show_privately(ctx, lambda: panels.panel(table, seat, move, draft))


async def _planned(ctx: Context, draft: str) -> tuple[MissionTable, int, Bombardment]:
    return *await own_battle(ctx), await ctx.recall(draft, Bombardment)


def _of_the_battery(move: Bombardment) -> dict[Key, int]:
    """The given numbers that hold for another target."""
    return {key: value for key, value in move.given.items() if key in _OF_THE_BATTERY}


@action("artillery.open", bound_to="game")
async def open_panel(ctx: Context) -> None:
    await _show(ctx, await ctx.compute(_proposed, *await own_battle(ctx)))


@action("artillery.battery")
async def pick_battery(ctx: Context, draft: str, *, picked: str) -> None:
    table, seat, move = await _planned(ctx, draft)
    shooter = table.platoon(seat, read_or_refuse(integer, picked)).id
    if move.at or move.target:
        given = {key: value for key, value in move.given.items() if key not in _OF_THE_BATTERY}
        await _show(ctx, replace(move, shooter=shooter, given=given))
    else:
        await _show(ctx, replace(await ctx.compute(_proposed, table, seat, shooter), smoke=move.smoke))


@action("artillery.target")
async def pick_target(ctx: Context, draft: str, *, picked: str) -> None:
    table, seat, move = await _planned(ctx, draft)
    target = table.platoon(1 - seat, read_or_refuse(integer, picked))
    laid = await ctx.compute(bombardment.aimed_at, table, seat, table.platoon(seat, move.shooter), target)
    await _show(ctx, replace(laid, smoke=move.smoke, given=_of_the_battery(move) | laid.given))


@action("artillery.teams")
async def pick_teams(ctx: Context, draft: str, *, picked: str) -> None:
    move, count = await ctx.recall(draft, Bombardment), read_or_refuse(within(1, MAX_PLATOON_TEAMS), picked)
    await _show(ctx, replace(move, given={**move.given, "teams": count}))


@action("artillery.switch")
async def switch(ctx: Context, draft: str, what: Literal["smoke", "concealed", "bulletproof"]) -> None:
    move = await ctx.recall(draft, Bombardment)
    flipped: dict[str, Any] = {what: not getattr(move, what)}
    await _show(ctx, replace(move, **flipped))


@action("artillery.where")
async def ask_place(ctx: Context, draft: str, typed: str = "") -> None:
    await ask_filled(ctx, lambda: panels.place_form(draft), typed)


@action("artillery.aimed")
async def take_place(ctx: Context, draft: str) -> None:
    table, seat, move = await _planned(ctx, draft)
    async with offering_retry(ctx, Retry(_AGAIN, "artillery.where", (draft,))):
        unaimed = replace(move, given=_of_the_battery(move))
        await _show(ctx, asking.aimed(table, seat, unaimed, str(ctx.answers.get("at", ""))))


@action("artillery.numbers")
async def ask_numbers(ctx: Context, draft: str, typed: str = "") -> None:
    table, seat, move = await _planned(ctx, draft)
    await ask_filled(ctx, lambda: panels.numbers_form(table, seat, move, draft), typed)


async def _with_answers(ctx: Context, given: Mapping[Key, int]) -> dict[Key, int]:
    typed = {key: str(ctx.answers[key]) for key in NAMES if key in ctx.answers}
    kept = {key: value for key, value in given.items() if key not in typed}
    return kept | asking.read_given(typed, asking.house_of(await ctx.game()))


@action("artillery.numbered")
async def take_numbers(ctx: Context, draft: str) -> None:
    move = await ctx.recall(draft, Bombardment)
    async with offering_retry(ctx, Retry(_AGAIN, "artillery.numbers", (draft,))):
        await _show(ctx, replace(move, given=await _with_answers(ctx, move.given)))


@action("artillery.fire")
async def fire(ctx: Context, draft: str) -> None:
    await play_step(ctx, await ctx.recall(draft, Bombardment))


async def _by_numbers(ctx: Context, asked: ByNumbers, once: str | None = None) -> None:
    house = asking.house_of(await ctx.game())
    if asked.missing:
        draft = await ctx.draft(asked)
        await ctx.update(lambda: salvos.asking_card(asked, draft), private=True)
    elif asked.odds:
        await ctx.whisper(lambda: salvos.odds_card(salvos.odds_lines(*asked.worked_out(house), house)))
    else:
        done = await roll_loose(ctx, lambda dice: asked.roll(house, dice), once)
        await ctx.show(lambda: salvos.loose_card(done.event), retire=once is not None)


@action("artillery.ask", bound_to="none")
async def ask_missing(ctx: Context, draft: str, cover: Cover, typed: str = "") -> None:
    missing = replace(await ctx.recall(draft, ByNumbers), chosen=cover).missing
    await ask_filled(
        ctx, lambda: salvos.numbers_form(missing, missing, {}, {}, "artillery.given", (draft, cover)), typed
    )


@action("artillery.given", bound_to="none")
async def take_missing(ctx: Context, draft: str, cover: Cover) -> None:
    asked = await ctx.recall(draft, ByNumbers)
    async with offering_retry(ctx, Retry(_AGAIN, "artillery.ask", (draft, cover))):
        asked = replace(asked, given=await _with_answers(ctx, asked.given), chosen=cover)
        await _by_numbers(ctx, asked, once_per_message(ctx, asking.LOOSE))


@rolls_again("artillery.again", asking.LOOSE)
async def roll_again(ctx: Context, _game: Game, event: Event, once: str) -> None:
    await _by_numbers(ctx, asking.asked_in(event), once)


@action("artillery.saves")
async def roll_preliminary_saves(ctx: Context) -> None:
    """The same tap tells the set-up that they are done. An interaction logs one entry, so this one has its own key."""

    def saved(game: Game, dice: Dice) -> Step[Sequence[Beat]]:
        table = game.state_of(MISSION)
        return turn_step(table, seat_for(table, ctx.actor, "done", None), PreliminarySaves(), dice)

    game = await ctx.game()
    done = await ctx.record(saved, f"artillery.saves:{game.id}:{game.seq}")
    await ctx.show(lambda: salvos.preliminary_card(describe_step(done.event)), retire=True)
    await play(ctx, "done")


def _commanded(table: MissionTable, seat: int, shooter: str, at: str, asked: ByNumbers) -> tuple[Bombardment, bool]:
    """The bombardment, and whether the command has said all that is needed to fire it."""
    own = [(seat, each) for each in table.forces[seat].roster]
    named = find_platoon(table, own, shooter)[1].id if shooter else None
    proposed = Bombardment(named) if named and at else _proposed(table, seat, named)
    move = replace(proposed, smoke=asked.smoke, given=asked.given if at else proposed.given | asked.given)
    if not at:
        return move, False
    move = asking.aimed(table, seat, move, at)
    try:
        bombardment.worked_out(table, seat, move)
    except NumbersNeeded:
        return move, False
    return move, bool(named) or len(bombardment.batteries(table, seat)) == 1


async def _has_artillery(ctx: Context) -> bool:
    game = await ctx.game()
    if game.kind != MISSION.key or ctx.actor.user_id not in game.players or not MISSION.referees(game.state):
        return False
    return bool(bombardment.batteries(*await own_battle(ctx)))


async def _suggest_shooter(ctx: Context, typed: str) -> list[tuple[str, str]]:
    table, seat = await _battle(ctx)
    batteries = bombardment.batteries(table, seat)
    return suggest_platoons(
        table, sorted(asking.platoons_of(table, seat), key=lambda each: each[1] not in batteries), typed
    )


async def _suggest_place(ctx: Context, typed: str) -> list[tuple[str, str]]:
    return asking.suggest_places(*await _battle(ctx), typed)


class BombardCommands:
    @command(
        _.slash("bombard"),
        _.lazy("Range in and roll a bombardment"),
        Opt(_.slash("shooter"), _.lazy("Your battery"), suggest=_suggest_shooter),
        Opt(_.slash("at"), _.lazy("An enemy platoon, or a square"), suggest=_suggest_place),
        Opt(_.slash("smoke"), _.lazy("Fire smoke")),
        Opt(_.slash("odds"), _.lazy("Only show the odds")),
        Opt(_.slash("guns"), _.lazy("How many fire")),
        Opt(_.slash("ranging"), _.lazy("To range in, like 4+")),
        Opt(_.slash("skill"), _.lazy("The firer's, like veteran")),
        Opt(_.slash("teams"), _.lazy("Under the template")),
        Opt(_.slash("firepower"), _.lazy("Against armour or bulletproof cover")),
        Opt(_.slash("save"), _.lazy("The target's, like 3+")),
        Opt(_.slash("armour"), _.lazy("Top armour")),
        Opt(_.slash("anti_tank"), _.lazy("The shell's anti-tank")),
    )
    async def bombard(
        self,
        ctx: Context,
        shooter: str = "",
        at: str = "",
        smoke: bool = False,
        odds: bool = False,
        guns: Range[int, 1, MAX_PLATOON_TEAMS] | None = None,
        ranging: str = "",
        skill: str = "",
        teams: Range[int, 1, MAX_PLATOON_TEAMS] | None = None,
        firepower: str = "",
        save: str = "",
        armour: Range[int, 0, MAX_ARMOUR] | None = None,
        anti_tank: Range[int, 0, MAX_ANTI_TANK] | None = None,
    ) -> None:
        counts: dict[Key, int | None] = {"guns": guns, "teams": teams, "armour": armour, "anti_tank": anti_tank}
        typed: dict[Key, str] = {"ranging": ranging, "skill": skill, "firepower": firepower, "save": save}
        typed |= {key: str(value) for key, value in counts.items() if value is not None}
        asked = ByNumbers(asking.read_given(typed, asking.house_of(await ctx.game())), smoke, odds)
        if not (shooter or at or (not asked.given and await _has_artillery(ctx))):
            await _by_numbers(ctx, asked)
            return
        table, seat = await _battle(ctx)
        move, ready = await ctx.compute(_commanded, table, seat, shooter, at, asked)
        if ready and not odds:
            await play_step(ctx, move)
        else:
            await _show(ctx, move)
