"""Turns what a player types or picks into a legal action, or into a refusal that says what stands in the way."""

from collections.abc import Iterable, Sequence

from bot.errors import Correction, Refusal, UnknownControl
from bot.games.tactics.rules.cards import Effect, GameCard, Role, Type
from bot.games.tactics.rules.names import names_of, title_of
from bot.games.tactics.rules.setup import ROWS, Square, as_square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Verb
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.board import Board, BoardSeat, BoardUnit, distance, label
from bot.i18n import Domain, Listed, Text
from bot.markup import plain, quote
from bot.matching import Names, UnknownName, could_be

_ = Domain("board")

_SHOWN = 12


def named(card: GameCard) -> str | Text:
    """A card's name, safe for Markdown."""
    title = title_of(card)
    return plain(title) if isinstance(title, str) else title


def read_square(board: Board, typed: str) -> Square:
    if (square := as_square(typed)) is None or not board.holds(square):
        last = label(Square(ROWS, board.columns))
        raise Refusal(_.lazy("“{typed}” is not a square. They go from A1 to {last}.", typed=quote(typed), last=last))
    return square


def read_place(board: Board, typed: str) -> Square:
    """A square, or the `label` of an HQ that is behind its line."""
    return next((hq for hq in map(board.hq, BoardSeat) if hq == as_square(typed)), None) or read_square(board, typed)


def require_running(battle: Battle) -> None:
    if battle.winner:
        raise Refusal(_.lazy("This battle is over. `/solo new` starts another, and `/game undo` goes back."))


def require_turn(battle: Battle) -> None:
    require_running(battle)
    if battle.phase is Phase.BID:
        raise Refusal(_.lazy("The battle starts with the bid. Make yours with `/solo bid`."))
    if battle.phase is Phase.NO_CARDS:
        raise Refusal(_.lazy("Your deck has run out. Open `/solo status` to reshuffle it or accept defeat."))


def require_bidding(battle: Battle) -> None:
    require_running(battle)
    if battle.board.objective:
        raise Refusal(_.lazy("A scenario has no bid. `/solo hand` shows what you can do now."))
    if battle.phase is not Phase.BID:
        raise Refusal(_.lazy("The bid has been made. `/solo hand` shows what you can do now."))


def require_no_cards(battle: Battle) -> None:
    if battle.winner or battle.phase is not Phase.NO_CARDS:
        raise Refusal(_.lazy("Your deck has not run out. `/game end` closes the battle."))


def own_unit(board: Board, square: Square | None) -> BoardUnit:
    unit = board.at.get(square) if square else None
    if unit is None or unit.seat is not BoardSeat.PLAYER:
        where = label(square) if square else "?"
        raise Refusal(_.lazy("You have no unit at {square}. `/solo hand` shows what you can do.", square=where))
    return unit


def card_by_key(battle: Battle, key: str) -> GameCard:
    if key not in battle.card:
        raise UnknownControl
    return battle.card[key]


def read_action(battle: Battle, words: Sequence[str]) -> Action:
    """From a verb followed by squares and a card's key, as controls write it: `move C6 C5`, `deploy rifles C6`."""
    board = battle.board
    match words:
        case [Verb.MOVE | Verb.UNLOAD | Verb.FIRE as verb, origin, target]:
            return Action(Verb(verb), read_square(board, origin), read_place(board, target))
        case [Verb.EQUIP, key, target, *rider]:
            return Action(Verb.EQUIP, None, read_square(board, target), card_by_key(battle, key), bool(rider))
        case [Verb.DEPLOY | Verb.PLAY as verb, key, *names] if len(names) <= 2:
            start, end = [None, None, *(read_place(board, name) for name in names)][-2:]
            return Action(Verb(verb), start, end, card_by_key(battle, key))
    raise UnknownControl


def words_of(action: Action) -> list[str]:
    """What `read_action` reads."""
    verb = {Verb.MEND: Verb.FIRE, Verb.LOAD: Verb.MOVE}.get(action.verb, action.verb)
    squares = [label(square) for square in (action.origin, action.target) if square]
    return [verb, *([action.card.key] if action.card else []), *squares, *["r"] * action.rider]


def require_airlift(card: GameCard) -> None:
    if card.role is not Role.C47:
        raise Refusal(_.lazy("Only an airlift takes a unit. Name what the card acts on as its target."))


def needs_target(battle: Battle, card: GameCard) -> bool:
    """Whether the player holds this card and must choose a square for it."""
    return card in battle.hand and any(each.target for each in legal.plays(battle.board, card))


def card_actions(
    battle: Battle, card: GameCard, flyer: BoardUnit | None, target: Square | None, equipment: Iterable[GameCard]
) -> list[Action]:
    """Play a card, then buy equipment for the unit that it deploys. `flyer` is the infantry that an airlift takes."""
    played = resolve(battle, Action(Verb.PLAY, flyer.square if flyer else None, target, card))
    return [played, *(Action(Verb.EQUIP, None, target, piece, target in battle.board.at) for piece in equipment)]


def resolve(battle: Battle, asked: Action) -> Action:
    """A move on to a transport boards it, a shot at a friend treats it, and a unit's card deploys it."""
    require_turn(battle)
    board = battle.board
    if asked.card is None:
        unit = own_unit(board, asked.origin)
        if asked.verb in (Verb.FIRE, Verb.MEND):
            options = legal.strikes(board, unit)
        else:
            unloading = asked.verb is Verb.UNLOAD
            options = [each for each in legal.moves(board, unit) if (each.verb is Verb.UNLOAD) == unloading]
    elif asked.verb is Verb.EQUIP:
        options = [each for each in legal.purchases(board, own_unit(board, asked.target)) if each.card == asked.card]
    elif asked.card in battle.hand:
        options = legal.plays(board, asked.card)
    else:
        raise Refusal(_.lazy("{card} is not in your hand. `/solo hand` shows it.", card=named(asked.card)))
    if found := next((each for each in options if each[1:] == asked[1:]), None):
        return found
    raise Refusal(_why_not(board, asked, options))


def _why_not(board: Board, asked: Action, options: list[Action]) -> Text:
    if cause := _card_cause(board, asked, asked.card, options) if asked.card else _unit_cause(board, asked, options):
        return cause
    squares = sorted({label(each.target) for each in options if each.target})
    if not squares:
        return _.lazy("That card takes no target. Play it without one.")
    if len(squares) > _SHOWN:
        return _.lazy("That square is not allowed. Leave it out to see the squares that are.")
    return _.lazy("That square is not allowed. You can choose {squares}.", squares=Listed(squares, "or"))


def _card_cause(board: Board, asked: Action, card: GameCard, options: list[Action]) -> Text | None:
    if card.cost > board.player.points:
        return _.lazy(
            "{card} costs {cost} AP and you have {points}.",
            card=named(card),
            cost=card.cost,
            points=board.player.points,
        )
    if asked.verb is Verb.EQUIP:
        return _.lazy(
            "That unit cannot take {card}. A unit buys up to two pieces that suit it, in the turn that it deploys.",
            card=named(card),
        )
    if asked.target and asked.target in legal.enemies(board):
        if card.effect is Effect.MINES:
            return _.lazy("Mines only harm an enemy unit in your half, rows 4 to 6.")
        if card.type is Type.AIRCRAFT and card.armed:
            return _no_harm(board, card.penetration, asked.target)
    if not options and card.ground:
        return _.lazy("There is no free square to deploy on. Move a unit forward first.")
    if not options:
        return _.lazy("{card} has nothing to act on right now.", card=named(card))
    if options[0].origin and all(each.origin != asked.origin for each in options):
        return _.lazy("An airlift needs one of your infantry units that can still move.")
    return None


def _unit_cause(board: Board, asked: Action, options: list[Action]) -> Text | None:
    unit = own_unit(board, asked.origin)
    if unit.pinned:
        return _.lazy("That unit is pinned: it can neither move nor fire this turn.")
    if asked.verb is Verb.UNLOAD:
        if unit.rider is None:
            return _.lazy("That unit has no passenger.")
        if not legal.may_move(unit.rider):
            return _.lazy("Its passenger has already moved this turn, and can get off in the next.")
    elif unit.fired:
        return _.lazy("That unit has fired, so it is done for this turn.")
    elif asked.verb is Verb.MOVE and unit.moved:
        return _.lazy("That unit has already moved or deployed this turn.")
    elif asked.verb is Verb.FIRE:
        return _shot_cause(board, unit, asked.target, options)
    return None if options else _.lazy("That unit has nowhere to go.")


def _no_harm(board: Board, penetration: int, target: Square) -> Text:
    defence = board.at[target].card.defence if target in board.at else board.rules.hq_defence
    if penetration >= defence:
        return _.lazy("That target's cover makes the shot impossible.")
    return _.lazy(
        "Penetration {penetration} cannot get through defence {defence}.", penetration=penetration, defence=defence
    )


def _shot_cause(board: Board, unit: BoardUnit, target: Square | None, options: list[Action]) -> Text | None:
    if unit.shoots and target and target in legal.enemies(board):
        steps = distance(unit.square, target)
        if steps > unit.range:
            return _.lazy(
                "That target is {steps} squares away and the range is {range}.", steps=steps, range=unit.range
            )
        return _no_harm(board, unit.penetration, target)
    return None if options else _.lazy("That unit has no target within reach.")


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
