"""What the solo game offers `/play`: an easy battle on the board, with the starter cards."""

from dataclasses import replace
from functools import partial

from bot.games.tactics.play import simulator
from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.present.simulator.cards import battle_card
from bot.games.tactics.present.working import bid_footnote, setup_line
from bot.games.tactics.rules.setup import Difficulty, Setup
from bot.games.tactics.rules.starter import STARTER
from bot.i18n import Domain
from bot.play.game import Game
from bot.play.lobby import NewTable, QuickStart
from bot.present.card import Card
from bot.store.records import Event

_ = Domain("lobby")

_NAME = _.lazy("Solo battle")
_SETUP = Setup(difficulty=Difficulty.EASY)


def _first_card(game: Game, _event: Event) -> Card:
    battle = game.state_of(SIMULATOR)
    card = battle_card(battle)
    return replace(card, text=setup_line(_SETUP, battle.board.player.side), footer=f"{card.footer}\n{bid_footnote()}")


SOLO_BATTLE = QuickStart(
    1,
    "🃏",
    _NAME,
    _.lazy("2GM Tactics on a board in chat: your cards against the AI's."),
    lambda user_id: NewTable(SIMULATOR, _NAME, partial(simulator.start, user_id, _SETUP, STARTER), _first_card),
)
