"""Conceding a game and recording its result."""

import re
from dataclasses import replace
from typing import Annotated, Literal

from bot.errors import Refusal, UnknownControl
from bot.i18n import Domain
from bot.markup import mention, quote
from bot.play import results
from bot.play.game import RESULT, ConsentRequest, Done
from bot.play.seating import require_player
from bot.present.card import Card
from bot.present.ending import DRAW, concede_question, winner_question
from bot.present.views import status
from bot.rules.ending import MAX_POINTS
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.requests import on_yes

_ = Domain("record")

_POINTS = re.compile(r"\s*([0-9]{1,3})\s*(?:[-–—−:/ ]|a|to)\s*([0-9]{1,3})\s*")


async def _announce(ctx: Context, done: Done[None]) -> None:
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


@on_yes(RESULT)
async def record_agreed(ctx: Context, request: ConsentRequest) -> None:
    await _announce(ctx, await ctx.record(lambda game, _dice: results.record_agreed(game, request)))
