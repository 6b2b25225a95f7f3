"""The battle report and the replay of a game of this channel, open or closed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.errors import Refusal
from bot.i18n import Domain, speaking
from bot.play.game import Game
from bot.play.kinds import FREE
from bot.play.report import Report, public, read_report, reporter_of
from bot.present.card import Picture
from bot.present.drawing.output import painted
from bot.present.report_buttons import has_replay
from bot.present.report_card import replay_card, report_card
from bot.present.report_picture import film, still
from bot.store import history
from bot.store.records import Event
from bot.tabletop.play.kind import mapped_kind
from bot.tabletop.play.replay import snapshots_since, thinned
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.game.log import named_game
from cogs.map.looking import show_replay

_ = Domain("report")

MAX_STILLS = 24


async def _meant(ctx: Context, game_id: str) -> Game:
    """The game that is named, or that a button was made for, or else the channel's latest."""
    game_id = game_id or (ctx.made_for.game_id if ctx.made_for else "")
    if not game_id and (await ctx.game()).kind == FREE:
        game_id = await history.last_closed(ctx.store.database, ctx.actor.channel_id, 0) or ""
    game = await named_game(ctx, game_id) if game_id else await ctx.game()
    if game.kind == FREE:
        raise Refusal(_.lazy("No game has been played in this channel, so there is no report. `/play` starts one."))
    return game


async def report_of(ctx: Context, game: Game, events: Sequence[Event] | None = None) -> Report:
    """Call it in a turn at heavy work. A player who has never acted has no name in the log."""
    report = await read_report(ctx.store, game, events)
    silent = [user for user in game.players if user not in report.names]
    found = {user: await ctx.bot.names.of(user, game.guild_id, game.channel_id) for user in silent}
    return replace(report, names={**report.names, **found})


@action("game.report", bound_to="none")
async def post_report(ctx: Context, game_id: str = "") -> None:
    game = await _meant(ctx, game_id)
    await ctx.replier.defer(private=False)
    async with ctx.heavy():
        report = await report_of(ctx, game)
    await ctx.show(lambda: report_card(report))


@action("game.replay", bound_to="none")
async def post_replay(ctx: Context, game_id: str = "") -> None:
    game = await _meant(ctx, game_id)
    if not has_replay(game):
        raise Refusal(_.lazy("This game has no map, so there is nothing to replay. `/game report` tells its story."))
    if mapped_kind(game):
        await show_replay(ctx, replace(game, state=public(game)), whole=True)
        return
    await ctx.replier.defer(private=False)
    async with ctx.heavy():
        snapshots = [*thinned(await snapshots_since(ctx.store, game, None), MAX_STILLS - 1), None]
        with speaking(ctx.settings.language(private=False)):
            pictures = await ctx.compute(_positions, game, snapshots)
            stills = [await painted(partial(still, each)) for each in pictures]
        made = await ctx.compute(film, stills)
    await ctx.show(lambda: replay_card(made, pictures[-1].alt))


def _positions(game: Game, snapshots: list[bytes | None]) -> list[Picture]:
    return [each for packed in snapshots if (each := reporter_of(game.kind).picture(public(game, packed)))]
