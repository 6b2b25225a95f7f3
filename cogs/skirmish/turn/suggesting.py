"""**Suggest**: the planner drafts a player's own orders, where their opponent or their league allows it."""

from bot.errors import Refusal
from bot.games.skirmish.play import bot_steps
from bot.games.skirmish.play.bot_seat import has_the_bot
from bot.games.skirmish.play.bot_steps import SUGGEST, USUAL_LEVEL
from bot.games.skirmish.play.bot_turn import plan_for
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.present.turn.waiting import orders_button
from bot.i18n import Domain
from bot.league.play.tables import allows_suggestions
from bot.play.consent import NeedsConsent, opponents, require_consent
from bot.play.game import ConsentRequest, Game
from bot.present.card import Card
from bot.present.views import describe
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.requests import ask, on_yes
from cogs.skirmish.squad.markers import Side
from cogs.skirmish.turn import playing

_ = Domain("seats")


async def _switch(ctx: Context, *, on: bool, retire: bool = False) -> None:
    done = await ctx.record(lambda game, _dice: bot_steps.set_suggesting(game.state_of(SKIRMISH), on=on))
    if (request := done.game.request) and request.matter == SUGGEST:
        await ctx.play.drop_request(ctx.actor, request)
    others = opponents(done.game, ctx.actor.user_id)
    await ctx.show(lambda: Card(content=describe(done.event), ping=others, rows=[[orders_button()]]), retire=retire)


async def _require_allowed(ctx: Context, game: Game) -> None:
    """Pressing it after the opponent has asked is a yes."""
    by_league = None if has_the_bot(game.state) else await allows_suggestions(ctx.store, game)
    if by_league is False:
        raise Refusal(_.lazy("This league plays without **Suggest**. An organiser can allow it in `/league settings`."))
    if by_league or not bot_steps.needs_agreement(game.state):
        return
    if not (game.request and game.request.matter == SUGGEST and game.request.asker != ctx.actor.user_id):
        require_consent(game, ctx.actor, SUGGEST)
    await ctx.replier.defer(private=True)  # The panel can then be edited after the channel has been told.
    await _switch(ctx, on=True)


@action("orders.suggest", bound_to="game")
async def suggest(ctx: Context, side: Side, turn: int) -> None:
    draft = await playing.draft_for(ctx, side, turn)
    try:
        await _require_allowed(ctx, draft.game)
    except NeedsConsent as needed:
        await ask(ctx, needed, keep_panel=True)
        return
    draft = await playing.draft_for(ctx, side, turn)
    await playing.suggest(ctx, draft, await ctx.compute(plan_for, draft.skirmish, side, USUAL_LEVEL))


@on_yes(SUGGEST)
async def allow_as_agreed(ctx: Context, _request: ConsentRequest) -> None:
    await _switch(ctx, on=True, retire=True)


@action("suggest.off", bound_to="game")
async def turn_off(ctx: Context) -> None:
    await ctx.own_state(SKIRMISH)
    await ctx.replier.defer(private=True)
    await _switch(ctx, on=False)
    if (await ctx.game()).running:
        await playing.open_own(ctx)
