"""The cards of a skirmish's turn that `sitrep doctor` tries."""

from collections.abc import Iterator

from bot.games.skirmish.play import turn_steps
from bot.games.skirmish.play.bot_steps import USUAL_LEVEL
from bot.games.skirmish.play.bot_turn import plan_for
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.secret_orders import OrdersDraft, SentOrders
from bot.games.skirmish.present.turn.digest import digest_card
from bot.games.skirmish.present.turn.panels import orders_card
from bot.games.skirmish.rules.referee import SkirmishRules
from bot.games.skirmish.rules.turn.cautions import cautions
from bot.games.skirmish.rules.turn.needs import round_of
from bot.play.rehearsal import Rehearsal
from bot.present.card import Card


def samples(rehearsal: Rehearsal) -> Iterator[tuple[str, Card]]:
    """The player takes the orders that the bot suggests, and sends them."""
    skirmish, user_id = rehearsal.game.state_of(SKIRMISH), rehearsal.actor.user_id
    side, now = skirmish.side_for(user_id), round_of(skirmish)
    plan = plan_for(skirmish, side, USUAL_LEVEL)
    draft = OrdersDraft(rehearsal.game, side, plan.orders, None, plan.reasons)
    yield "a skirmish's orders panel", orders_card(draft, cautions(skirmish, plan.orders))
    visit = turn_steps.Visit(user_id, SentOrders({}, now.sent), SkirmishRules(), None, now.planned)
    event = rehearsal.record(lambda game, dice: turn_steps.send(game, dice, visit, side, plan.orders))
    yield "the digest of a turn against the bot", digest_card(rehearsal.game, event, user_id)
