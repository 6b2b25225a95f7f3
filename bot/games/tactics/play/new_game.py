"""What a new solo game starts from, for the advisor and the simulator alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.games.tactics.play.card_lists import own_cards
from bot.games.tactics.rules.advisor.state import Draw
from bot.games.tactics.rules.cards import GameCard, Side
from bot.games.tactics.rules.lookup import leave_out, sides_with_units
from bot.games.tactics.rules.setup import Setup
from bot.games.tactics.rules.starter import STARTER
from bot.games.tactics.rules.terms import SIDES
from bot.i18n import Domain
from bot.store import Store

_ = Domain("solo")


@dataclass(frozen=True, slots=True)
class NewGame:
    """The options of `/solo new`. Drafts store them by field name while the player confirms."""

    setup: Setup
    on_board: bool = False
    draw: Draw = Draw.BOT
    starter: bool = False
    without: str = ""


async def setup_and_cards(store: Store, user_id: int, request: NewGame) -> tuple[Setup, Sequence[GameCard]]:
    """Refuses options with which no game can be played."""
    if request.on_board and request.draw is not Draw.BOT:
        raise Refusal(_.lazy("On a board in chat I draw the AI's cards myself. Leave out the deck option."))
    if not any(request.setup.counts.mirrored[:4]):
        raise Refusal(_.lazy("A deck needs at least one infantry, artillery, tank or transport card."))
    listed = None if request.starter else await own_cards(store, user_id)
    cards = leave_out(listed or STARTER, request.without)
    return _with_side(request.setup, sides_with_units(cards)), cards


def _with_side(setup: Setup, playable: list[Side]) -> Setup:
    """If only one side has units in the list, the AI takes that side."""
    if not playable:
        raise Refusal(_.lazy("That leaves the AI no units. Leave out fewer cards, or add some with `/solo cards`."))
    if setup.side and setup.side.other not in playable:
        raise Refusal(
            _.lazy(
                "The list has no units for the AI's side ({side}). Swap sides, or add some with `/solo cards`.",
                side=SIDES[setup.side.other],
            )
        )
    return replace(setup, side=playable[0].other) if len(playable) == 1 else setup
