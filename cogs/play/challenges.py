"""**Challenge someone**: picking a scenario and a rival, and the rival's answer."""

from dataclasses import replace
from typing import Annotated

import discord

from bot.errors import Refusal, UnknownControl
from bot.i18n import Domain
from bot.markup import mention
from bot.play import challenges
from bot.play.challenges import CHALLENGE, Attempt, Challenge
from bot.play.declarations import load_games
from bot.play.lobby import NewTable
from bot.present import rivals as cards
from bot.present.paging import turned
from bot.store.records import Timer
from bot.ui.arguments import read_or_refuse, within
from bot.ui.base import BaseBot
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.reply import answers_turn_private
from bot.ui.scheduler import on_timer
from bot.ui.tables import game_started_by
from cogs.play.finding import find_member, joined_server, sees
from cogs.play.home import is_alone
from cogs.play.opening import choose_place, one_at_a_time, open_game
from cogs.play.starting import ContestKey, offer_a_seat

_ = Domain("lobby")

UserId = Annotated[int, within(1)]


def _require_company(ctx: Context) -> None:
    if is_alone(ctx) or answers_turn_private(ctx.interaction):
        raise Refusal(
            _.lazy("Nobody else can see my answers here. To play a person, use `/play` in a server that has added me.")
        )


async def _show_scenarios(ctx: Context, contest: str = "", page: int = 0) -> None:
    _require_company(ctx)
    contests = sorted(load_games().contests.items(), key=lambda each: each[1].place)
    scenarios = {key: await each.scenarios(ctx.store, ctx.actor.guild_id) for key, each in contests}
    await ctx.update(lambda: cards.scenarios_card(scenarios, contest, page), private=True)


@action("play.challenge", bound_to="none")
async def offer_scenarios(ctx: Context) -> None:
    await _show_scenarios(ctx)


@action("play.scenario", bound_to="none")
async def pick_scenario(ctx: Context, contest: ContestKey, *, picked: str) -> None:
    if more := turned(picked):
        await _show_scenarios(ctx, contest, more[0])
        return
    await load_games().contests[contest].table(ctx.store, ctx.actor.guild_id, picked, (ctx.actor.user_id, None))
    await ctx.ask(lambda: cards.rival_form(contest, picked))


async def _table_of(ctx: Context, challenge: Challenge) -> NewTable:
    if (contest := load_games().contests.get(challenge.contest)) is None:
        raise UnknownControl
    users = (challenge.challenger, challenge.rival)
    return await contest.table(ctx.store, challenge.guild_id, challenge.scenario, users)


async def _require_here(ctx: Context, user_id: int) -> None:
    """Refuse if this user cannot see the channel, wherever the bot can tell."""
    guild, channel = joined_server(ctx, ctx.actor.guild_id), ctx.interaction.channel
    if guild and isinstance(channel, discord.Thread | discord.abc.GuildChannel):
        member = await find_member(ctx, guild, user_id)
        if member is None or not await sees(member, channel):
            raise Refusal(
                _.lazy("{player} can't see this channel. Use `/play` in one that you share.", player=mention(user_id))
            )


@action("play.rival", bound_to="none")
async def challenge_rival(ctx: Context, contest: ContestKey, scenario: str) -> None:
    _require_company(ctx)
    if not (picked := ctx.picked_in("rival")):
        await offer_a_seat(ctx, contest, scenario)
        return
    rival = read_or_refuse(within(1), picked)
    if rival == ctx.actor.user_id:
        raise Refusal(
            _.lazy("You can't challenge yourself. Pick somebody else, or nobody to offer the seat to anyone.")
        )
    if ctx.request.get("resolved", {}).get("users", {}).get(picked, {}).get("bot"):
        raise Refusal(
            _.lazy("A bot can't accept a challenge. To play me, press **Skirmish against the bot** in `/play`.")
        )
    challenge = Challenge.by(ctx.actor, rival, contest, scenario)
    table = await _table_of(ctx, challenge)
    await _require_here(ctx, rival)
    await choose_place(ctx, [ctx.actor.user_id, rival])  # Or the rival would be the one to find that there is no room.
    async with one_at_a_time(ctx):
        await challenges.require_room(ctx.store, ctx.actor, challenge)
        await challenges.save(ctx.store, challenge)
        await ctx.show(lambda: cards.challenge_card(challenge, table))
        await challenges.save(ctx.store, replace(challenge, message_id=ctx.replier.last_sent or 0))


def _require_rival(ctx: Context, rival: int) -> None:
    if ctx.actor.user_id != rival:
        raise Refusal(
            _.lazy(
                "Only {rival} can answer this challenge. `/play` finds you a game of your own.", rival=mention(rival)
            )
        )


@action("play.accept", bound_to="none")
async def accept(ctx: Context, challenger: UserId, rival: UserId, stamp: str) -> None:
    _require_rival(ctx, rival)
    async with one_at_a_time(ctx):
        challenge = await challenges.find(ctx.store, ctx.actor.channel_id, challenger, rival, stamp)
        await _require_here(ctx, challenger)
        bare = await _table_of(ctx, challenge)
        table = replace(bare, card=lambda game, event: cards.with_acceptance(bare.card(game, event), challenge))

        async def keep(attempt: Attempt) -> None:
            await challenges.save(ctx.store, replace(challenge, accepted=attempt))

        thread = await open_game(ctx, table, [challenger, rival], challenge.accepted, keep)
        await challenges.remove(ctx.store, challenge)
    await ctx.update(lambda: cards.accepted_card(challenge, thread), private=False)


async def _call_off(ctx: Context, challenger: int, rival: int, stamp: str) -> Challenge:
    async with one_at_a_time(ctx):
        challenge = await challenges.find(ctx.store, ctx.actor.channel_id, challenger, rival, stamp)
        if challenge.accepted and await game_started_by(ctx.bot, challenge.accepted.click):
            raise Refusal(_.lazy("That challenge has been accepted, and its game has begun. **Accept** brings it up."))
        await challenges.remove(ctx.store, challenge)
    return challenge


@action("play.decline", bound_to="none")
async def decline(ctx: Context, challenger: UserId, rival: UserId, stamp: str) -> None:
    _require_rival(ctx, rival)
    challenge = await _call_off(ctx, challenger, rival, stamp)
    await ctx.update(lambda: cards.declined_card(challenge), private=False)


@action("play.withdraw", bound_to="none")
async def withdraw(ctx: Context, challenger: UserId, rival: UserId, stamp: str) -> None:
    if ctx.actor.user_id != challenger:
        raise Refusal(_.lazy("Only {challenger} can withdraw this challenge.", challenger=mention(challenger)))
    challenge = await _call_off(ctx, challenger, rival, stamp)
    await ctx.update(lambda: cards.withdrawn_card(challenge), private=False)


@on_timer(CHALLENGE)
async def lapse(_bot: BaseBot, _timer: Timer) -> None:
    """Its timer is all that there is of a challenge, and nobody is told."""
