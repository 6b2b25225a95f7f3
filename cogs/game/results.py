"""Conceding a game, recording its result, and answering or ruling on a claim."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Literal

import discord

from bot.errors import Refusal, UnknownControl
from bot.i18n import Domain
from bot.markup import mention, quote
from bot.play import results
from bot.play.changes import CLAIM_DUE
from bot.play.channels import Stale
from bot.play.consent import allow_answer
from bot.play.game import RESULT, Actor, Done, Game, ResultClaim, Stamp, Step
from bot.play.seating import require_player
from bot.present.card import Card
from bot.present.claims import claimable, dropped_card, ruling_card
from bot.present.ending import DRAW, concede_question, winner_question
from bot.present.views import describe, status
from bot.rules.dice.source import Dice
from bot.rules.ending import MAX_POINTS
from bot.store.records import Json, Timer
from bot.ui.arguments import within
from bot.ui.base import BaseBot
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.post import find_channel, post, prepare, settings_in
from bot.ui.requests import referees_of_game, show_claim
from bot.ui.scheduler import on_timer

_ = Domain("record")

_POINTS = re.compile(r"\s*([0-9]{1,3})\s*(?:[-–—−:/ ]|a|to)\s*([0-9]{1,3})\s*")


async def _announce(ctx: Context, done: Done[Any]) -> None:
    user, asker = ctx.actor.user_id, done.event.data.get("asker_user")

    def render() -> Card:
        if asker:
            news = _("{asker} recorded the result, and {user} agreed.", asker=mention(asker), user=mention(user))
        elif done.event.action == RESULT:
            news = _("{user} recorded the result.", user=mention(user))
        else:
            news = _("{user} concedes.", user=mention(user))
        return replace(
            status(done.game), content=f"🏁 {news}", ping=[each for each in done.game.players if each != user]
        )

    await ctx.show(render, retire=True)


@action("game.concede.ask", bound_to="game")
async def ask_to_concede(ctx: Context) -> None:
    game = await ctx.game()
    seats = results.seats_to_concede(game, ctx.actor)
    await ctx.whisper(lambda: concede_question(game, seats))


@action("game.concede")
async def concede(ctx: Context, seat: Literal[0, 1]) -> None:
    await _announce(ctx, await ctx.record(lambda game, _dice: results.concede(game, ctx.actor, seat)))


def _read_points(typed: str) -> list[int]:
    if (found := _POINTS.fullmatch(typed[:40])) is None or len(typed) > 40:
        raise Refusal(
            _.lazy("I can't read “{typed}” as a score. Write two numbers, such as `5-2`.", typed=quote(typed))
        )
    return [int(found[1]), int(found[2])]


async def ask_for_result(ctx: Context, winner: int | None, typed: str) -> None:
    game = await ctx.game()
    results.contested(game)
    require_player(game, ctx.actor, organisers=True)
    points = _read_points(typed) if typed else []
    if winner and (seat := results.seat_of_winner(game, winner)) is not None:
        await record(ctx, seat, *points)
    else:
        await ctx.whisper(lambda: winner_question(game, ctx.actor.user_id, points))


@action("game.result")
async def record(
    ctx: Context, winner: Annotated[int, within(0, DRAW)], *points: Annotated[int, within(0, MAX_POINTS)]
) -> None:
    """The winner takes the higher of the two `points`."""
    if len(points) not in (0, 2):
        raise UnknownControl
    seat = None if winner == DRAW else winner
    score = None if not points else (points[0], points[1]) if seat is None else (max(points), min(points))
    await _announce(ctx, await ctx.record(lambda game, _dice: results.record(game, ctx.actor, seat, score)))


async def _claim(ctx: Context, key: str) -> tuple[Game, ResultClaim]:
    game = await ctx.game()
    if game.claim is None or game.claim.key != key:
        raise Stale
    require_player(game, ctx.actor, organisers=True)
    ctx.actor = replace(ctx.actor, seen=Stamp(game.id, request=key))
    return game, game.claim


def _granted(game: Game, claim: ResultClaim, dice: Dice, how: Json) -> Step[Any]:
    step = claimable(claim).step(game, claim, dice)
    return replace(step, data={**step.data, **how}, move=True)


@action("claim.confirm", bound_to="game")
async def confirm(ctx: Context, key: str) -> None:
    game, claim = await _claim(ctx, key)
    allow_answer(game, ctx.actor, claim.asker)
    await _announce(ctx, await ctx.record(lambda game, dice: _granted(game, claim, dice, {"asker_user": claim.asker})))


@action("claim.dispute", bound_to="game")
async def dispute(ctx: Context, key: str) -> None:
    game, claim = await _claim(ctx, key)
    if ctx.actor.user_id not in game.answering(claim):
        raise Refusal(_.lazy("Only the opponent disputes a claim. To take it away, press “Drop the claim”."))
    if claim.disputed:
        raise Stale
    ctx.shown = await ctx.play.change_claim(ctx.actor, replace(claim, disputed=True))
    await show_claim(ctx, ctx.shown, retire=True)


@action("claim.drop", bound_to="game")
async def drop(ctx: Context, key: str) -> None:
    game, claim = await _claim(ctx, key)
    if ctx.actor.user_id in game.answering(claim):
        raise Refusal(_.lazy("Only its claimant or an organiser who is not playing can drop it. You can dispute it."))
    await ctx.play.change_claim(ctx.actor, None)
    await ctx.show(lambda: dropped_card(game, claim, ctx.actor.user_id), retire=True)


@on_timer(CLAIM_DUE)
async def settle_unanswered_claim(bot: BaseBot, timer: Timer) -> Timer | None:
    """It stands, or goes to an organiser. One that waits for a player who is away does both in turn."""
    game, now = await bot.play.channels.current(timer.channel_id or 0), discord.utils.utcnow()
    once = f"{CLAIM_DUE}:{timer.data['key']}"
    if game and (claim := game.claim) and claim.key == timer.data["key"] and not claim.disputed:
        stands = await results.stands_at(bot.store, game, claim)
        if stands is None or stands > now:
            referees = await referees_of_game(bot, game)
            await _tell(bot, game, timer, lambda: ruling_card(game, claim, referees, None))
            return replace(timer, due_at=stands) if stands else None
        seen, interaction_id = Stamp(game.id, request=claim.key), discord.utils.time_snowflake(now)
        actor = Actor(claim.asker, claim.asker_name, game.channel_id, game.guild_id, interaction_id, now, seen=seen)
        await bot.play.record(actor, lambda game, dice: _granted(game, claim, dice, {results.UNANSWERED: True}), once)
    # Read back from the store, so that a try which was cut short before its post still makes it.
    applied = await bot.store.games.applied(once)
    if applied and (stood := await bot.play.find(timer.channel_id or 0, applied[0])):
        await _tell(bot, stood, timer, lambda: replace(status(stood), content=describe(applied[1]), ping=stood.players))
    return None


async def _tell(bot: BaseBot, game: Game, timer: Timer, render: Callable[[], Card]) -> None:
    """Where the bot may not post, `/game status` and the log have it."""
    with suppress(discord.Forbidden, discord.NotFound):
        channel = await find_channel(bot, game.channel_id)
        language = (await settings_in(bot, channel, game.players[0])).language(private=False)
        await post(bot, channel, await prepare(render, language, game, bot.store), timer)
