"""`/mission assault`, the panel of the assault step, and standing orders."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from bot.errors import Refusal, UnknownControl
from bot.games.missions.play import forces
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.seating import own_seats
from bot.games.missions.play.turn_log import playing_seat, turn_step
from bot.games.missions.present.turn import assault as cards
from bot.games.missions.present.turn.assault import Choice
from bot.games.missions.rules.table.forces import check_may_change
from bot.games.missions.rules.table.platoons import MAX_SHOTS, SeatPlatoon
from bot.games.missions.rules.table.profiles import MAX_ANTI_TANK, MAX_ARMOUR
from bot.games.missions.rules.table.state import MissionTable, fielded
from bot.games.missions.rules.turn.assault import Prospect, SetStance
from bot.games.missions.rules.turn.assault_plan import UNSAID, Charge, Said
from bot.games.missions.rules.turn.assault_rounds import ATTACKER, DEFENDER
from bot.games.missions.rules.turn.going import Going
from bot.i18n import Domain
from bot.integers import read_between
from bot.play.game import Step
from bot.present.card import Form
from bot.rules.dice.source import Dice
from bot.ui.arguments import integer, read_or_refuse, within
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from cogs.missions.turn.playing import own_battle, play_step, show_privately

_ = Domain("assault")

PlatoonId = Annotated[int, within(0, 999)]

_LIMITS = {
    "shots": (0, MAX_SHOTS),
    "anti_tank": (0, MAX_ANTI_TANK),
    "firepower": (1, 6),
    **dict.fromkeys(("own_armour", "own_top", "enemy_top"), (0, MAX_ARMOUR)),
}


def _pair(text: str) -> tuple[int, int]:
    attacker, target = map(integer, text.split("."))
    return attacker, target


async def _choice(ctx: Context, attacker: int, target: int, advance: bool, draft: str) -> Choice:
    return Choice(attacker, target, advance, draft, await ctx.recall(draft, Said) if draft else UNSAID)


async def _show(ctx: Context, choice: Choice) -> None:
    table, seat = await own_battle(ctx)
    await show_privately(ctx, lambda: cards.chosen_panel(table, seat, choice))


async def _show_as_said(ctx: Context, choice: Choice, said: Said) -> None:
    await _show(ctx, replace(choice, said=said, draft=await ctx.draft(said) if said.given else ""))


async def _ask(ctx: Context, choice: Choice, form: Callable[[Charge, Choice], Form], refused: str = "") -> None:
    table, seat = await own_battle(ctx)
    await ask_filled(ctx, lambda: form(choice.move.planned(table, seat), choice), refused)


@action("assault.show", bound_to="game")
async def show(ctx: Context, attacker: PlatoonId, target: PlatoonId, advance: bool, draft: str) -> None:
    await _show(ctx, await _choice(ctx, attacker, target, advance, draft))


@action("assault.other", bound_to="game")
async def pick_other(ctx: Context, *, picked: Annotated[tuple[int, int], _pair]) -> None:
    await _show(ctx, Choice(*picked))


@action("assault.attacker", bound_to="game")
async def pick_attacker(ctx: Context, target: PlatoonId, *, picked: PlatoonId) -> None:
    await _show(ctx, Choice(picked, target))


@action("assault.target", bound_to="game")
async def pick_target(ctx: Context, attacker: PlatoonId, *, picked: PlatoonId) -> None:
    await _show(ctx, Choice(attacker, picked))


@action("assault.roll")
async def roll(ctx: Context, attacker: PlatoonId, target: PlatoonId, advance: bool, draft: str) -> None:
    await play_step(ctx, (await _choice(ctx, attacker, target, advance, draft)).move)


@action("assault.positions", bound_to="game")
async def ask_positions(ctx: Context, attacker: PlatoonId, target: PlatoonId, advance: bool, draft: str) -> None:
    await _ask(ctx, await _choice(ctx, attacker, target, advance, draft), cards.positions_form)


@action("assault.placed", bound_to="game")
async def take_positions(ctx: Context, attacker: PlatoonId, target: PlatoonId, advance: bool, draft: str) -> None:
    """An answer that agrees with the map overrules nothing."""
    choice = await _choice(ctx, attacker, target, advance, draft)
    plan = replace(choice.move, said=UNSAID).planned(*await own_battle(ctx))

    def count(key: str, side: int, most: int) -> int | None:
        picked = read_or_refuse(within(1, most), ctx.picked_in(key))
        return None if picked == plan.in_contact(side) else picked

    views = {"yes": True, "no": False if plan.mapped else None, "map": None}
    picked = {read_or_refuse(integer, each) for each in ctx.answers.get("supporting", ())}
    supporting = [each for each in plan.other_enemies if each.id in picked]
    said = replace(
        choice.said,
        chargers=count("chargers", ATTACKER, len(plan.chargers)),
        defenders=count("defenders", DEFENDER, len(plan.target.alive)),
        going=read_or_refuse(lambda text: Going(integer(text)), ctx.picked_in("going") or "0") or None,
        concealed=read_or_refuse(views.__getitem__, ctx.picked_in("concealed")),
        supporting=None if supporting == plan.supporting else tuple(each.id for each in supporting),
    )
    await _show_as_said(ctx, choice, said)


@action("assault.numbers", bound_to="game")
async def ask_numbers(
    ctx: Context, attacker: PlatoonId, target: PlatoonId, advance: bool, draft: str, refused: str = ""
) -> None:
    await _ask(ctx, await _choice(ctx, attacker, target, advance, draft), cards.numbers_form, refused)


def _read_number(key: str, typed: str) -> int | None:
    typed = typed.strip().removesuffix("+")
    return read_between(typed, *_LIMITS[key]) if typed else None


@action("assault.numbered", bound_to="game")
async def take_numbers(ctx: Context, attacker: PlatoonId, target: PlatoonId, advance: bool, draft: str) -> None:
    choice = await _choice(ctx, attacker, target, advance, draft)
    async with offering_retry(ctx, Retry(_.lazy("Correct the numbers"), "assault.numbers", choice.args)):
        typed: dict[str, Any] = {key: _read_number(key, str(ctx.answers[key])) for key in _LIMITS if key in ctx.answers}
        await _show_as_said(ctx, choice, replace(choice.said, **typed))


@action("assault.stances", bound_to="game")
async def show_stances(ctx: Context) -> None:
    """In a message of its own, so that the panel or card with the button stays."""
    check_may_change(table := await ctx.own_state(MISSION))
    await ctx.whisper(lambda: cards.stances_card(table, own_seats(table, ctx.actor)))


@action("assault.stance", bound_to="game")
async def set_stance(ctx: Context, seat: Annotated[int, within(0, 1)], *, picked: list[PlatoonId]) -> None:
    def step(table: MissionTable, dice: Dice) -> Step[Any]:
        if seat not in own_seats(table, ctx.actor):
            raise UnknownControl
        return turn_step(table, seat, SetStance(tuple(picked)), dice)

    table = (await ctx.act(MISSION, step)).game.state_of(MISSION)
    await ctx.update(lambda: cards.stances_card(table, own_seats(table, ctx.actor)), private=True)


def _platoons(table: MissionTable, seat: int, side: int) -> list[SeatPlatoon]:
    if side == DEFENDER:
        return [(1 - seat, each) for each in fielded(table, 1 - seat)]
    return [(seat, each) for each in table.forces[seat].roster if each.in_action]


async def _suggest(side: int, ctx: Context, typed: str) -> list[tuple[str, str]]:
    table = await ctx.own_state(MISSION)
    return forces.suggest_platoons(table, _platoons(table, playing_seat(table, ctx.actor), side), typed)


def _is_settled(table: MissionTable, seat: int, choice: Choice) -> bool:
    """Whether the map and the profiles leave nothing to ask."""
    plan = choice.move.planned(table, seat)
    return plan.mapped and not Prospect(plan).missing


class AssaultCommands:
    @command(
        _.slash("assault"),
        _.lazy("Fight a whole assault, or give standing orders"),
        Opt(_.slash("attacker"), _.lazy("Your platoon that charges"), suggest=partial(_suggest, ATTACKER)),
        Opt(_.slash("target"), _.lazy("The platoon that it charges"), suggest=partial(_suggest, DEFENDER)),
        Opt(_.slash("odds"), _.lazy("Only show the chances")),
    )
    async def assault(self, ctx: Context, attacker: str = "", target: str = "", odds: bool = False) -> None:
        check_may_change(table := await ctx.own_state(MISSION))
        seat = playing_seat(table, ctx.actor)
        if not (attacker or target or odds) and (table.battle is None or table.battle.active != seat):
            await show_stances(ctx)
            return
        if table.battle is None:
            raise Refusal(_.lazy("The battle has not begun. `/mission assault` alone gives your standing orders."))
        own, enemy = (
            forces.find_platoon(table, _platoons(table, seat, side), typed)[1].id if typed else 0
            for side, typed in ((ATTACKER, attacker), (DEFENDER, target))
        )
        choice = Choice(own, enemy)
        if own and enemy and not odds and await ctx.compute(_is_settled, table, seat, choice):
            await play_step(ctx, choice.move)
        else:
            await _show(ctx, choice)
