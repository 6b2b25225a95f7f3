"""What a first battle tells a newcomer. Each function lists the hints that apply to a card, the most pressing first."""

from collections.abc import Iterator, Sequence

from bot.games.tactics.rules.setup import Difficulty
from bot.games.tactics.rules.simulator.actions import Verb
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.board import BoardSeat
from bot.games.tactics.rules.simulator.suggestions import Suggestion
from bot.i18n import Domain
from bot.present.card import Hint

_ = Domain("lobby")

_HINTS = {
    "bid": _.lazy("Action points (AP) pay for your cards. If in doubt, press **Bid 0** and keep them all for units."),
    "turn": _.lazy("Your line is the bottom row. **Take my turn** opens your hand, which only you see."),
    "ai-turn": _.lazy("The AI plays as soon as you end your turn. Its attitude is a die roll, so it changes."),
    "deploy": _.lazy("The first button is my suggestion. 🪖 deploys a unit on that square, for the AP in brackets."),
    "play": _.lazy("🃏 plays a support card from your hand, for the AP in brackets. The menu has your other cards."),
    "move": _.lazy("👣 moves this unit, for free, and 🛡️ marks cover. **Skip** leaves it where it is."),
    "fire": _.lazy("🎯 fires, with that chance to hit. A unit that fires is done for the turn."),
    "end": _.lazy("Press **End turn**. The AP that you have left are kept for the next."),
    "supply": _.lazy("An empty row behind a unit has broken your supply line, which costs you AP. Fill the gap."),
    "undo": _.lazy("**Undo** takes back your last action, and **All actions** shows everything that you could do."),
}
_BY_VERB = {Verb.DEPLOY: "deploy", Verb.PLAY: "play", Verb.MOVE: "move", Verb.FIRE: "fire"}


def _worded(battle: Battle, keys: Iterator[str]) -> list[Hint]:
    """Only an easy pitched battle teaches."""
    if battle.difficulty is not Difficulty.EASY or battle.scenario or battle.winner:
        return []
    return [Hint(f"board.{key}", str(_HINTS[key])) for key in keys]


def _in_public(battle: Battle) -> Iterator[str]:
    if battle.phase is Phase.BID:
        yield "bid"
    elif battle.phase is Phase.PLAY:
        yield "turn"
        if battle.last:
            yield "ai-turn"


def _in_the_panel(battle: Battle, offered: Sequence[Suggestion]) -> Iterator[str]:
    if not offered:
        yield "end"
    else:
        yield from (_BY_VERB[action.verb] for action in offered[0].actions if action.verb in _BY_VERB)
    if battle.board.supply_broken(BoardSeat.PLAYER):
        yield "supply"
    if battle.done:
        yield "undo"


def battle_hints(battle: Battle) -> list[Hint]:
    return _worded(battle, _in_public(battle))


def panel_hints(battle: Battle, offered: Sequence[Suggestion]) -> list[Hint]:
    return _worded(battle, _in_the_panel(battle, offered))
