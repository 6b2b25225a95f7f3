"""Putting a request to the opponent, and acting on their answer."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import discord

from bot.play import corrections
from bot.play.channels import Stale
from bot.play.consent import NeedsConsent, allow_answer
from bot.play.declarations import load_games
from bot.play.game import CORRECTION, ConsentRequest, Game, ResultClaim, Stamp
from bot.play.results import stands_at
from bot.play.seating import require_player
from bot.present.claims import Referees, claim_card, ruling_card
from bot.present.requests import refused_card, request_card
from bot.present.undo import quoted
from bot.present.views import announcement, proposal, status
from bot.ui.base import BaseBot
from bot.ui.context import Context, organises
from bot.ui.controls import action

Grant = Callable[[Context, ConsentRequest], Awaitable[None]]

_MAX_ROLES = 5
_GRANTS: dict[str, Grant] = {}


def on_yes(matter: str) -> Callable[[Grant], Grant]:
    """Register what carries out a request. Its user may agree, and its first change is stale if the request is gone."""

    def register(grant: Grant) -> Grant:
        _GRANTS[matter] = grant
        return grant

    return register


async def ask(ctx: Context, needed: NeedsConsent, *, keep_panel: bool = False) -> None:
    """A private card that led to the request loses its controls, unless it is a panel that still has other uses."""
    game = ctx.shown = await ctx.play.ask(ctx.actor, needed)
    source = ctx.interaction.message
    retire = bool(source and source.flags.ephemeral) and not keep_panel
    if isinstance(needed.request, ResultClaim):
        await show_claim(ctx, game, retire=retire)
        return
    event = await ctx.store.games.event(game.id, needed.request.entry) if needed.request.entry else None
    await ctx.show(lambda: request_card(game, quoted(event) if event else proposal(game.request)), retire=retire)


async def show_claim(ctx: Context, game: Game, *, retire: bool) -> None:
    """Put the game's claim to the opponent or, if it is disputed, to those who can rule."""
    claim = game.claim
    assert claim is not None
    if claim.disputed:
        referees = await referees_of_game(ctx.bot, game)
        await ctx.show(lambda: ruling_card(game, claim, referees, ctx.actor.user_id), retire=retire)
    else:
        stands = await stands_at(ctx.store, game, claim)
        await ctx.show(lambda: claim_card(game, claim, stands), retire=retire)


async def referees_of_game(bot: BaseBot, game: Game) -> Referees:
    organisers = [user for find in load_games().organisers for user in await find(bot.store, game)]
    return await referees_for(bot, game.guild_id, game.players, organisers)


async def referees_for(
    bot: BaseBot, guild_id: int | None, players: Sequence[int], organisers: Sequence[int]
) -> Referees:
    """Those of these organisers who are not playing, or else the server's owner, or else its organisers' roles.

    Discord does not tell the bot who holds a role.
    """
    if free := [user for user in organisers if user not in players]:
        return Referees(free)
    try:
        guild = guild_id and (bot.get_guild(guild_id) or await bot.fetch_guild(guild_id))
    except discord.HTTPException:  # As a user's own app, the bot is not in the server.
        guild = None
    if not guild:
        return Referees()
    if guild.owner_id and guild.owner_id not in players:
        return Referees([guild.owner_id])
    roles = (role for role in guild.roles if not (role.managed or role.is_default()))
    return Referees(roles=[role.id for role in roles if organises(role.permissions)][:_MAX_ROLES])


async def _pending(ctx: Context, key: str) -> tuple[Game, ConsentRequest]:
    game = await ctx.game()
    if game.request is None or game.request.key != key:
        raise Stale
    ctx.actor = replace(ctx.actor, seen=Stamp(game.id, game.version, key))
    return game, game.request


@action("request.yes", bound_to="game")
async def agree(ctx: Context, key: str) -> None:
    game, request = await _pending(ctx, key)
    allow_answer(game, ctx.actor, request.asker)
    await _GRANTS[request.matter](ctx, request)


@action("request.no", bound_to="game")
async def refuse(ctx: Context, key: str) -> None:
    """The asker's own no withdraws it."""
    game, request = await _pending(ctx, key)
    require_player(game, ctx.actor, organisers=True)
    await ctx.play.drop_request(ctx.actor, request)
    await ctx.show(lambda: refused_card(game, request, ctx.actor.user_id), retire=True)


@on_yes(CORRECTION)
async def correct_as_agreed(ctx: Context, request: ConsentRequest) -> None:
    asker = replace(ctx.actor, user_id=request.asker, name=request.asker_name)
    done = ctx.note(
        await ctx.play.record(asker, lambda game, _dice: corrections.agreed(game, request, ctx.actor.user_id))
    )
    await ctx.show(lambda: replace(status(done.game), content=announcement(done.event)), retire=True)
