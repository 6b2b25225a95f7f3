"""Reads the cards, units and targets that a player types."""

from collections.abc import Iterable

from bot.errors import Correction
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.lookup import names_of
from bot.games.tactics.rules.setup import Square, as_square
from bot.games.tactics.rules.simulator.battle import Battle
from bot.games.tactics.rules.simulator.requests import named, own_unit, read_place, read_square
from bot.games.tactics.rules.simulator.state import Board, BoardSeat, BoardUnit, label
from bot.games.tactics.rules.terms import title_of
from bot.i18n import Domain, Listed
from bot.markup import quote
from bot.matching import Names, UnknownName, could_be

_ = Domain("board")

_HQ = Names(
    {
        BoardSeat.AI: (
            "HQ",
            "CG",
            "QG",
            "EM",
            "Estado Mayor",
            "Cuartel General",
            "Quarter General",
            _.lazy("The AI's HQ"),
        ),
        BoardSeat.PLAYER: (_.lazy("Your HQ"), _.lazy("My HQ")),
    }
)


def read_card(battle: Battle, typed: str, likeliest: Iterable[GameCard] = ()) -> GameCard:
    """By its key, or its name in any language. Of two cards with one name, the `likeliest` comes first."""
    cards = (*likeliest, *battle.cards)
    return Names({card: (title_of(card), card.key) for card in cards}).find(typed) or names_of(cards).read(
        typed,
        lambda nearest: _.lazy(
            "There is no card called “{typed}”. Did you mean {card}?", typed=quote(typed), card=named(nearest)
        ),
        lambda fitting: could_be(typed, [named(card) for card in fitting]),
    )


def read_placed(battle: Battle, typed: str, seat: BoardSeat) -> GameCard:
    """The card that a correction places for this seat."""
    side = battle.board.army(seat).side
    return read_card(battle, typed, (card for card in battle.cards if card.serves(side)))


def read_piece(board: Board, typed: str, units: Iterable[BoardUnit]) -> Square:
    """A square, an HQ, or the name of just one of these units."""
    if as_square(typed):
        return read_place(board, typed)
    if seat := _HQ.find(typed):
        return board.hq(seat)
    found = [unit.square for unit in units if Names({True: (title_of(unit.card), unit.card.key)}).find(typed)]
    if len(found) > 1:
        squares = Listed(map(label, found), "or")
        problem = _.lazy("Several units have that name. Give the square: {squares}.", squares=squares)
        offers = [Correction(label(square), label(square)) for square in found]
        raise UnknownName(problem, typed, found, ambiguous=True, corrections=offers)
    return found[0] if found else read_square(board, typed)


def read_unit(board: Board, typed: str) -> BoardUnit:
    return own_unit(board, read_piece(board, typed, board.troops(BoardSeat.PLAYER)))


def read_target(board: Board, typed: str, *, friendly: bool = False) -> Square:
    return read_piece(board, typed, board.troops(BoardSeat.PLAYER if friendly else BoardSeat.AI))
