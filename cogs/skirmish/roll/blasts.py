"""`/roll blast` and `/odds blast` with a point of the map and a radius."""

from typing import Any

from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.map.blasts import Blast, blast_step, survey
from bot.games.skirmish.play.orders import read_order
from bot.games.skirmish.present.map.blasts import blast_card, blast_odds_card
from bot.ui.context import Context

AREA_OPTIONS = frozenset({"at", "radius"})


def _read(values: dict[str, Any]) -> Blast:
    at, radius, by_hand = values.pop("at", ""), values.pop("radius", None), bool(values.pop("dice", ""))
    values.pop("opponent", None)
    return Blast(read_order("blast", values, None), at, radius, by_hand)


async def roll_blast(ctx: Context, values: dict[str, Any]) -> None:
    blast = _read(values)
    done = await ctx.act(SKIRMISH, lambda state, dice: blast_step(state, ctx.actor.user_id, blast, dice))
    await ctx.show(lambda: blast_card(done))


async def blast_odds(ctx: Context, values: dict[str, Any]) -> None:
    found = survey((await ctx.game()).state_of(SKIRMISH), ctx.actor.user_id, _read(values))
    await ctx.whisper(lambda: blast_odds_card(*found))
