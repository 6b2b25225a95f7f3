"""Showing and measuring, which anyone in the channel may do, and passing the turn at a map with no game."""

from bot.tabletop.play.map_user import shown_table
from bot.tabletop.present.cards import map_card
from bot.tabletop.present.readouts import End, measure_card, nearby_card, text_card
from bot.tabletop.rules.model import Feature
from bot.tabletop.rules.reading import Patch, Reader
from bot.ui.context import Context
from bot.ui.controls import action


async def show(ctx: Context, around: str) -> None:
    game = await ctx.game()
    table = shown_table(game)[1]
    centre = Reader.of(table).point(around) if around else None
    await ctx.show(lambda: map_card(game, ctx.actor.user_id, centre))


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
