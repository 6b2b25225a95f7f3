"""Suggests the legal cards, units and targets as a player types a command."""

from collections.abc import Callable, Iterable

from bot.games.tactics.present.simulator import choices
from bot.games.tactics.present.simulator.words import card_text
from bot.games.tactics.rules.cards import Type
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Verb
from bot.games.tactics.rules.simulator.battle import Battle
from bot.games.tactics.rules.simulator.interface import LegalActions
from bot.games.tactics.rules.simulator.reading import read_card, read_unit
from bot.games.tactics.rules.simulator.state import BoardSeat, BoardUnit
from bot.matching import fold
from bot.present.card import Option
from bot.ui.commands import Suggester
from bot.ui.context import Context
from cogs.tactics.simulator.flow import own_battle

Given = Callable[[str], str]
"""What the player has put in another option of the command."""


def _suggester(options: Callable[[Battle, Given], Iterable[Option]]) -> Suggester:
    async def suggest(ctx: Context, typed: str) -> list[tuple[str, str]]:
        found = options(await own_battle(ctx), lambda name: str(ctx.interaction.namespace.__dict__.get(name) or ""))
        return [
            (" · ".join(filter(None, (each.label, each.description))), each.value)
            for each in found
            if fold(typed) in fold(each.label)
        ]

    return suggest


@_suggester
def units_in_hand(battle: Battle, given: Given) -> list[Option]:
    return [each for each in choices.card_options(battle, LegalActions(battle)) if battle.card[each.value].ground]


@_suggester
def others_in_hand(battle: Battle, given: Given) -> list[Option]:
    return [each for each in choices.card_options(battle, LegalActions(battle)) if not battle.card[each.value].ground]


@_suggester
def card_targets(battle: Battle, given: Given) -> list[Option]:
    card, board = read_card(battle, given("card"), battle.hand), battle.board
    origin = read_unit(board, given("unit")).square if given("unit") else None
    uses = LegalActions(battle).plays(card)
    return choices.target_options(board, [each for each in uses if each.origin == origin])


@_suggester
def flyers(battle: Battle, given: Given) -> list[Option]:
    uses = LegalActions(battle).plays(read_card(battle, given("card"), battle.hand))
    return choices.unit_options({battle.board.at[each.origin] for each in uses if each.origin})


@_suggester
def equipment(battle: Battle, given: Given) -> list[Option]:
    card, board = read_card(battle, given("card"), battle.hand), battle.board
    buyer = BoardUnit(BoardSeat.PLAYER, card, board.hq(BoardSeat.PLAYER), fresh=True)
    pieces = [each.card for each in legal.purchases(board.paid(BoardSeat.PLAYER, -card.cost), buyer) if each.card]
    return [choices.option(choices.priced(piece), piece.key, card_text(piece)) for piece in pieces]


@_suggester
def movers(battle: Battle, given: Given) -> list[Option]:
    return choices.unit_options(filter(LegalActions(battle).moves, battle.board.troops(BoardSeat.PLAYER)))


@_suggester
def destinations(battle: Battle, given: Given) -> list[Option]:
    moves = LegalActions(battle).moves(read_unit(battle.board, given("unit")))
    return choices.target_options(
        battle.board, [each for each in moves if (each.verb is Verb.UNLOAD) == bool(given("unload"))]
    )


@_suggester
def shooters(battle: Battle, given: Given) -> list[Option]:
    return choices.unit_options(filter(LegalActions(battle).strikes, battle.board.troops(BoardSeat.PLAYER)))


@_suggester
def targets(battle: Battle, given: Given) -> list[Option]:
    board = battle.board
    unit = read_unit(board, given("unit"))
    return choices.target_options(board, LegalActions(battle).strikes(unit))


@_suggester
def pieces(battle: Battle, given: Given) -> list[Option]:
    cards = [card for card in battle.cards if card.type not in (Type.AIRCRAFT, Type.SUPPORT)]
    return [choices.option(choices.priced(card), card.key) for card in cards]
