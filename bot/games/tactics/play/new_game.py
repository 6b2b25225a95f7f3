"""What a new solo game starts from, for the advisor and the simulator alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.games.tactics.play.advisor import ADVISOR
from bot.games.tactics.play.card_lists import own_cards
from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.rules.advisor_state import Draw
from bot.games.tactics.rules.cards import GameCard, Side
from bot.games.tactics.rules.names import SIDES, leave_out, sides_with_units
from bot.games.tactics.rules.scenarios import COLUMNS, SCENARIOS
from bot.games.tactics.rules.setup import Setup
from bot.games.tactics.rules.starter import STARTER
from bot.i18n import Domain
from bot.play.game import Game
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
    if request.setup.scenario and request.setup != for_scenario(request.setup, request.setup.scenario):
        raise Refusal(_.lazy("A scenario sets its own AI and is played on 10 columns. Leave those options out."))
    listed = None if request.starter else await own_cards(store, user_id)
    cards = leave_out(listed or STARTER, request.without)
    playable = sides_with_units(cards)
    if request.on_board and len(playable) == 1:
        raise Refusal(
            _.lazy(
                "A board needs units for both sides, and the list has none for {side}. Add some with `/solo cards`, "
                "empty its Side column, or use `starter:true`.",
                side=SIDES[playable[0].other],
            )
        )
    return _with_side(request.setup, playable), cards


def for_scenario(setup: Setup, scenario: str) -> Setup:
    """These options for a scenario."""
    return replace(setup, scenario=scenario, ai=SCENARIOS[scenario].objective.ai, columns=COLUMNS)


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


def again(game: Game, scenario: str) -> tuple[NewGame, Sequence[GameCard]]:
    """The options and cards of a finished game, for a rematch or, if one is named, for another scenario."""
    if game.kind == ADVISOR.key:
        table = game.state_of(ADVISOR)
        # It kept only the AI's side of the list, so the sides stay as they were.
        request, cards = NewGame(replace(table.setup, side=table.side), draw=table.draw), table.listed
    else:
        battle = game.state_of(SIMULATOR)
        setup = battle.setup or Setup(
            battle.board.player.side, battle.ai, battle.difficulty, columns=battle.board.columns
        )
        request, cards = NewGame(setup, on_board=True), battle.listed
    return replace(request, setup=for_scenario(request.setup, scenario)) if scenario else request, cards
