"""Opening a table, filling its seats, and sealing its lists."""

import asyncio
import contextlib
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

import discord

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.play import seals
from bot.games.missions.play.kind import MISSION, Progress
from bot.games.missions.play.ready import ready_step
from bot.games.missions.play.seating import (
    LEAVING,
    check_may_replace,
    join_step,
    opponent_for,
    replace_step,
    setup_step,
)
from bot.games.missions.present.table.cards import table_card
from bot.games.missions.present.table.forces import cannot_post_card, list_card, read_sealed_row, receipt
from bot.games.missions.present.table.forms import plan_card, plan_menus, read_plan, seal_form
from bot.games.missions.rules.mission import Mission
from bot.i18n import Domain, speaking
from bot.play import quotas
from bot.play.channels import Stale
from bot.play.game import ConsentRequest, Done, Game, Step
from bot.present.views import with_notice
from bot.rules.dice.source import Dice
from bot.store.records import Secret
from bot.tabletop.play.edits import lay_step
from bot.tabletop.play.map_user import Changed
from bot.tabletop.rules.layouts import random_layout
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.message import Message
from bot.ui.post import post, prepare, settings_in
from bot.ui.reply import is_guest
from bot.ui.requests import on_yes
from cogs.missions.moves import NamedSeat, announce, own_table, plays_in_league
from cogs.missions.options import MissionReference, named_mission

_ = Domain("battle")


def player_id(user: discord.User | discord.Member | None) -> int | None:
    if user and user.bot:
        raise Refusal(_.lazy("A bot cannot take a seat. Name a person."))
    return user.id if user else None


async def start(
    ctx: Context, mission: Mission, opponent: int | None, *, ready: bool = False, confirmed: bool = False
) -> None:
    if not ctx.interaction.context.private_channel:  # A group chat has no server, but others can see it.
        opponent = opponent_for(ctx.actor, opponent)
    confirm = None if confirmed else ("mission.restart", (mission.reference, opponent or 0, int(ready)))
    host, previous, language = ctx.actor.user_id, await ctx.game(), ctx.settings.language(private=False)

    def open_table(dice: Dice) -> Step[Progress]:
        with speaking(language):
            return ready_step(mission, host, opponent, previous, dice) if ready else setup_step(mission, host, opponent)

    done = await ctx.start(MISSION, open_table, confirm=confirm, threaded=ready)
    await ctx.show(lambda: table_card(done.game))


@action("mission.restart", bound_to="game")
async def start_over(
    ctx: Context, mission: MissionReference, opponent: Annotated[int, within(0)], ready: Literal[0, 1] = 0
) -> None:
    await start(ctx, await named_mission(ctx, mission), opponent or None, ready=bool(ready), confirmed=True)


async def table_message(ctx: Context, channel: Any, game: Game) -> Message:
    """The table's card, in the language of a channel that need not be the interaction's."""
    settings = await settings_in(ctx.bot, channel, ctx.actor.user_id, ctx.settings.client_language)
    async with ctx.heavy(owed=True, brief=True):
        return await prepare(lambda: table_card(game), settings.language(private=False), game, ctx.store)


async def post_table(ctx: Context, channel: Any, game: Game) -> None:
    """Send the table's card as a message of its own, which answers no interaction."""
    await post(ctx.bot, channel, await table_message(ctx, channel, game))


@action("mission.map", bound_to="game")
async def add_map(ctx: Context) -> None:
    """The mission's own ground, with a fair random layout of terrain."""

    def lay(game: Game, dice: Dice) -> Step[Changed]:
        if game.state_of(MISSION).tabletop:
            raise Stale
        bare = MISSION.usual_table
        return lay_step(game, ctx.actor, replace(bare, features=tuple(random_layout(bare, dice))))

    done = await ctx.record(lay)
    await ctx.show(
        lambda: with_notice(table_card(done.game), _("For other terrain, use `/map new` or `/map terrain`.")),
        retire=True,
    )


@action("mission.join", bound_to="game")
async def take_seat(ctx: Context, how: Literal["seat", "both"]) -> None:
    owners = await _list_owners(ctx)
    done = await ctx.record(lambda game, _dice: join_step(game, ctx.actor, owners, both=how == "both"))
    await announce(ctx, done, fresh=True)


async def _list_owners(ctx: Context) -> Mapping[str, int]:
    return await ctx.store.games.secret_owners((await ctx.game()).id)


async def change_player(ctx: Context, leaving: int | None, coming: int | None) -> None:
    owners, in_league = await _list_owners(ctx), await plays_in_league(ctx)

    def change(game: Game, _dice: Dice) -> Step[Progress]:
        check_may_replace(game, ctx.actor, leaving, coming, in_league=in_league)
        return replace_step(game, ctx.actor, leaving, coming, owners)

    await announce(ctx, await ctx.record(change))


@on_yes(LEAVING)
async def let_leave(ctx: Context, request: ConsentRequest) -> None:
    asker, owners = replace(ctx.actor, user_id=request.asker, name=request.asker_name), await _list_owners(ctx)
    coming = request.data["coming_user"]
    done = await ctx.play.record(asker, lambda game, _dice: replace_step(game, asker, request.asker, coming, owners))
    await announce(ctx, ctx.note(done), fresh=True)


async def _seal(
    ctx: Context, seat: int | None, text: str, file: discord.Attachment | None
) -> tuple[Done[Progress], Secret, int]:
    own, lost = await seals.prepare_to_seal(ctx.store, await ctx.game(), ctx.actor, seat)
    if bool(text.strip()) == bool(file):
        raise Refusal(_.lazy("Give your list either as text or as a file: one of the two."))
    async with ctx.heavy():
        data = await ctx.read(file, seals.MAX_BYTES) if file else text.encode(errors="replace")
        if not data:
            raise Refusal(_.lazy("That file is empty. Attach your list again."))
        secret = await asyncio.to_thread(seals.make_secret, ctx.actor.user_id, data, file.filename if file else None)
        async with quotas.room(ctx.store, ctx.actor.user_id, ctx.actor.guild_id, len(secret.data)):
            await seals.check_room(ctx.store, await ctx.game(), ctx.actor.user_id)  # Others may have come meanwhile.
            ahead = read_plan(ctx.answers)
            done = await ctx.record(lambda game, dice: seals.seal_step(game, ctx.actor, own, secret, lost, ahead, dice))
    return done, secret, own


async def seal_by_command(ctx: Context, seat: int | None, text: str, file: discord.Attachment | None) -> None:
    if not text and not file:
        await ask_list(ctx, seat)
        return
    # Discord lets anyone open the options of the command behind a public reply, so no reply to this one is public.
    await ctx.replier.defer(private=True)
    done, secret, own = await _seal(ctx, seat, text, file)
    table, sealed = done.game.state_of(MISSION), seals.SealedList.read(secret)
    await ctx.whisper(lambda: replace(receipt(sealed), rows=[*plan_menus(table, own), read_sealed_row(table, own)]))
    if not is_guest(ctx.interaction):
        with contextlib.suppress(discord.Forbidden):
            await post_table(ctx, ctx.interaction.channel, done.game)
            return
    await ctx.whisper(cannot_post_card)


@action("mission.tell", bound_to="game")
async def tell_the_table(ctx: Context) -> None:
    """Where the bot may not post, it can still answer a click in public."""
    await own_table(ctx)
    game = await ctx.game()
    await ctx.show(lambda: table_card(game), retire=True)


@action("mission.seal", bound_to="game")
async def ask_list(ctx: Context, seat: NamedSeat) -> None:
    own, _lost = await seals.prepare_to_seal(ctx.store, await ctx.game(), ctx.actor, seat)
    table = await own_table(ctx)
    await ctx.ask(lambda: seal_form(table, own))


@action("mission.sealed", bound_to="game")
async def seal_by_form(ctx: Context, seat: NamedSeat) -> None:
    done, _secret, _own = await _seal(ctx, seat, ctx.answers.get("text", ""), ctx.answers.get("file"))
    await announce(ctx, done)


@action("mission.plan", bound_to="game")
async def show_plan(ctx: Context, seat: NamedSeat) -> None:
    table = await own_table(ctx)
    own = seals.planning_seat(table, ctx.actor, seat)
    await ctx.whisper(lambda: plan_card(table, own))


@action("mission.planned", bound_to="game")
async def plan(ctx: Context, seat: Literal[0, 1], key: Literal["company", "waivers"], *, picked: list[str]) -> None:
    before, ahead = await ctx.game(), read_plan({key: picked})
    done = await ctx.act(MISSION, lambda table, dice: seals.plan_step(table, ctx.actor, seat, ahead, dice))
    await ctx.update(lambda: plan_card(done.game.state, seat), private=True)
    if done.game.version != before.version:
        await ctx.show(lambda: table_card(done.game))


@action("mission.lists", bound_to="game")
async def show_lists(ctx: Context) -> None:
    game = await ctx.game()
    table = game.state_of(MISSION)
    if not (revealed := [seat for seat in SEATS if table.forces[seat].revealed]):
        raise Refusal(_.lazy("No list has been revealed at this table."))
    await ctx.replier.defer(private=True)
    for seat in revealed:
        await ctx.whisper(partial(list_card, table, seat, await seals.revealed_list(ctx.store, game, seat)))
