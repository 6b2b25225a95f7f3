"""Showing, measuring and replaying, which anyone in the channel may do."""

from functools import partial

from bot.i18n import speaking
from bot.play.game import Game
from bot.present.drawing.output import gif, painted
from bot.store import photos
from bot.tabletop.play.map_user import shown_table
from bot.tabletop.play.replay import Scene, scenes, snapshots_since
from bot.tabletop.present.cards import map_card
from bot.tabletop.present.readouts import End, measure_card, nearby_card, text_card
from bot.tabletop.present.replay import MAX_FILM_BYTES, MAX_FRAMES, frames, nothing_new_card, replay_card
from bot.tabletop.rules.model import Feature
from bot.tabletop.rules.reading import Patch, Reader
from bot.ui.context import Context
from bot.ui.controls import action


async def show(ctx: Context, around: str) -> None:
    game = await ctx.game()
    table = shown_table(game)[1]
    centre = Reader.of(table).point(around) if around else None
    await ctx.show(lambda: map_card(game, ctx.actor.user_id, centre))


@action("map.whole", bound_to="game")
async def show_whole(ctx: Context) -> None:
    """From a close-up, with all that either player has yet to see."""
    game = await ctx.game()
    shown_table(game)
    await ctx.whisper(lambda: map_card(game, None))


@action("map.text", bound_to="game")
async def show_text(ctx: Context) -> None:
    game = await ctx.game()
    shown_table(game)
    await ctx.whisper(lambda: text_card(game, ctx.actor.user_id))


async def measure(ctx: Context, start: str, end: str) -> None:
    """With no end, to the nearest pieces."""
    table = shown_table(await ctx.game())[1]
    reader = Reader.of(table)

    def read(typed: str) -> End:
        place = reader.place(typed)
        return place.centre if isinstance(place, Patch) else place

    one = read(start)
    if end:
        other = read(end)
        await ctx.whisper(lambda: measure_card(table, one, other))
    else:
        centre = reader.centre(one) if isinstance(one, Feature) else one
        await ctx.whisper(lambda: nearby_card(table, centre))


@action("map.replay", bound_to="game")
async def replay(ctx: Context, whole: bool = False) -> None:
    """One player's catching up is private, and the whole game is for the channel."""
    await show_replay(ctx, await ctx.game(), whole=whole)


async def show_replay(ctx: Context, game: Game, *, whole: bool) -> None:
    kind, table = shown_table(game)
    await ctx.replier.defer(private=not whole)
    async with ctx.heavy():
        snapshots = await snapshots_since(ctx.store, game, None if whole else ctx.actor.user_id)
        found = await ctx.compute(scenes, kind, snapshots, table, MAX_FRAMES)
        with speaking(ctx.settings.language(private=not whole)):
            film = await _film(ctx, game, found) if len(found) > 1 else None
    if film is None:
        await ctx.whisper(lambda: nothing_new_card(whole=whole))
    else:
        answer = ctx.show if whole else ctx.whisper
        await answer(lambda: replay_card(film, found, kind.side_names(game.state), whole=whole))


async def _film(ctx: Context, game: Game, found: list[Scene]) -> bytes:
    """Each frame is a job of its own for the painter, so that other people's pictures are drawn in between."""
    kind, table = shown_table(game)
    photo = await photos.in_channel(ctx.store.database, game.channel_id, table.background)
    to_draw, drawn = frames(found, kind.side_names(game.state), photo), []
    while frame := await painted(lambda: next(to_draw, None)):
        drawn.append(frame)
    return await ctx.compute(partial(gif, drawn, MAX_FILM_BYTES))
