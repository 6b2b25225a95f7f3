"""The short panel: one unit at a time, with its best few options as buttons. The full panel is one tap behind it."""

from collections.abc import Sequence

from bot.games.tactics.present.simulator import choices
from bot.games.tactics.present.simulator.view import board_picture, turn_title, warning
from bot.games.tactics.present.simulator.words import card_text, odds, piece_name, where
from bot.games.tactics.rules.simulator import suggestions
from bot.games.tactics.rules.simulator.actions import Action, Verb
from bot.games.tactics.rules.simulator.battle import Battle
from bot.games.tactics.rules.simulator.interface import LegalActions
from bot.games.tactics.rules.simulator.requests import named, words_of
from bot.games.tactics.rules.simulator.state import Board, BoardSeat, label
from bot.games.tactics.rules.simulator.suggestions import OFFERED, Suggestion
from bot.games.tactics.rules.terms import card_name
from bot.i18n import Domain
from bot.markup import clip
from bot.present.card import MENU_SIZE, Button, Card, Menu, Option, Tone

_ = Domain("board")

_NAME = 18
_MARKS = {Verb.MOVE: "👣", Verb.UNLOAD: "🚚", Verb.MEND: "🩹", Verb.FIRE: "🎯", Verb.DEPLOY: "🪖", Verb.PLAY: "🃏"}


def _step(board: Board, action: Action, suggestion: Suggestion) -> str:
    mark, target = _MARKS[action.verb], action.target
    card = f"{clip(card_name(action.card), _NAME)} ({action.card.cost})" if action.card else ""
    if target is None:
        return f"{mark} {card}"
    if action.verb in (Verb.MOVE, Verb.UNLOAD):
        return f"{mark} {label(target)}" + " 🛡️" * (board.shelter(target) > 0)
    chance = f"{suggestion.shot.hits}% " if suggestion.shot else ""
    name = "" if board.free(target) else clip(piece_name(board, target), _NAME)
    aimed = f"{chance}{name} {where(target)}".strip()
    return (
        f"{mark} {card} {label(action.origin) + ' ' if action.origin else ''}→ {aimed}" if card else f"{mark} {aimed}"
    )


def _label(board: Board, suggestion: Suggestion) -> str:
    return " ".join(_step(board, action, suggestion) for action in suggestion.actions)


def _value(actions: Sequence[Action]) -> list[str]:
    return [".".join(words_of(action)) for action in actions]


def _menu(battle: Battle, actions: LegalActions, plays: Sequence[Suggestion], start: int) -> Menu:
    """The hand's plays by card, and equipment for the newest unit."""
    board = battle.board
    options = [
        choices.option(_label(board, play), _value(play.actions)[0], odds(play.shot) if play.shot else card_text(card))
        for card in dict.fromkeys(battle.hand)
        for play in plays[:MENU_SIZE]
        if play.actions[0].card == card
    ]
    purchases = [each for unit in board.troops(BoardSeat.PLAYER)[-1:] for each in actions.purchases(unit)]
    options += [
        Option(f"🧰 {clip(each.label, 90)}", value, each.description)
        for each, value in zip(choices.equipment_options(board, purchases), _value(purchases), strict=True)
    ]
    return Menu("🃏 " + _("Deploy or play a card…"), "board.quick", options[:MENU_SIZE], (start,))


def quick_card(battle: Battle, start: int = 0, news: str = "") -> Card:
    """`start` is how many of the player's units have been passed over."""
    board, actions, unit = battle.board, LegalActions(battle), None
    plays = list(suggestions.for_hand(board, actions, battle.hand))
    if turn := suggestions.next_unit(board, actions, start):
        place, unit, offered = turn
        prompt = _("**{unit}** at {square}:", unit=named(unit.card), square=label(unit.square))
        skip = [Button(_("Skip"), "board.quick", (place + 1,))]
    else:
        best = {play.actions[0].card: play for play in reversed(plays)}
        place, offered, skip = start, [play for play in plays if play in best.values()][:OFFERED], []
        prompt = _("Play a card, or end your turn.") if plays else _("Nothing else looks useful: end your turn.")
    buttons = [
        Button(_label(board, each), "board.quick", (place, *_value(each.actions)), "secondary" if rank else "primary")
        for rank, each in enumerate(offered)
    ]
    marked = {
        action.target: f"{each.shot.hits}%" if each.shot and action is each.actions[-1] else label(action.target)
        for each in offered
        for action in each.actions
        if action.target
    }
    return Card(
        turn_title(board),
        "\n".join(filter(None, (news, warning(board), prompt))),
        Tone.INFO,
        picture=board_picture(battle, unit.square if unit else None, list(marked.items())),
        rows=[
            [*buttons, *skip],
            _menu(battle, actions, plays, start),
            [
                Button(_("End turn"), "board.end", style="secondary" if offered else "success"),
                *([Button(_("Undo"), "board.undo", ("quick",))] if battle.done else []),
                Button(_("All actions"), "board.full"),
            ],
        ],
    )
