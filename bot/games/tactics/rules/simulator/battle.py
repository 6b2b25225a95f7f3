"""A battle from the bid to its end: the board, the cards that are not on it, and the checks on a stored one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from bot.errors import Refusal
from bot.games.tactics.rules.attitude import Ai
from bot.games.tactics.rules.cards import LIMITS, MAX_CARDS, GameCard, Side, Type
from bot.games.tactics.rules.decisions import Tie
from bot.games.tactics.rules.deck import BuiltDeck, Counts, build_deck, deal, draw, take
from bot.games.tactics.rules.scenarios import SCENARIOS, Scenario, from_list, with_starting_pieces
from bot.games.tactics.rules.setup import Bid, Difficulty, Placed, Setup, draw_terrain, place_terrain, roll_bid
from bot.games.tactics.rules.simulator.actions import Action, Report, Verb
from bot.games.tactics.rules.simulator.ai.turn import AiTurn, acting_order, play_turn, read_attitude
from bot.games.tactics.rules.simulator.board import (
    MAX_GEAR,
    MAX_POINTS,
    SETTINGS,
    Army,
    Board,
    BoardSeat,
    BoardUnit,
    Feature,
    fights,
    starting_settings,
)
from bot.games.tactics.rules.simulator.effects import begin_turn, perform
from bot.i18n import Domain
from bot.rules.dice.source import Dice
from bot.rules.ending import Ending

_ = Domain("board")

MAX_REPORTS = 300


class Phase(StrEnum):
    BID = "bid"
    PLAY = "play"
    NO_CARDS = "no-cards"
    """The player's deck has run out: they lose, or reshuffle."""
    CONCEDED = "conceded"


@dataclass(frozen=True, slots=True)
class Piles:
    """Cards by key, in no order: the dice pick each as it is drawn."""

    deck: tuple[str, ...] = ()
    hand: tuple[str, ...] = ()
    discard: tuple[str, ...] = ()


@dataclass(frozen=True)
class Battle:
    """Between actions it is always the player's turn: the AI's is played whole as the player ends theirs."""

    user: int = field(default=0, kw_only=True)
    """Who holds the player's seat, or 0 in a battle with no bot. No rule reads it."""
    board: Board
    cards: tuple[GameCard, ...]
    mine: Piles
    theirs: Piles
    ai: Ai = Ai.VARIABLE
    difficulty: Difficulty = Difficulty.NORMAL
    phase: Phase = Phase.BID
    last: AiTurn | None = None
    done: tuple[Report, ...] = ()
    """What the player has done since the AI's last turn."""
    ending: Ending | None = None
    setup: Setup | None = None
    """The options that it began with, for a rematch. A stored battle may lack them."""
    borrowed: int = 0
    """How many of the last `cards` are ours, lent for a scenario that the player's list could not set out."""
    helped: bool = False
    """The player has used undo, a correction or a changed setting."""

    @property
    def scenario(self) -> str:
        return self.setup.scenario if self.setup else ""

    @property
    def listed(self) -> tuple[GameCard, ...]:
        """The card list that the battle was started with."""
        return self.cards[: len(self.cards) - self.borrowed]

    @cached_property
    def card(self) -> Mapping[str, GameCard]:
        return {card.key: card for card in self.cards}

    @property
    def hand(self) -> list[GameCard]:
        return [self.card[key] for key in self.mine.hand]

    @property
    def winner(self) -> BoardSeat | None:
        return BoardSeat.AI if self.phase is Phase.CONCEDED else self.board.winner


def held_counts(cards: Iterable[GameCard], side: Side, counts: Counts) -> Counts:
    """The deck that the player really gets, with no cards of a type that the list lacks. The AI's mirrors it."""
    listed = {card.type for card in cards if card.serves(side)}
    return Counts(*(count * (kind in listed) for kind, count in counts.by_type.items()))


def player_deck(cards: Iterable[GameCard], side: Side, counts: Counts, dice: Dice) -> list[GameCard]:
    own, wanted = [card for card in cards if card.serves(side)], counts.by_type.items()
    return [card for kind, n in wanted for card in deal((each for each in own if each.type is kind), n, dice)]


def _keys(cards: Iterable[GameCard]) -> tuple[str, ...]:
    return tuple(sorted(card.key for card in cards))


def new_battle(
    setup: Setup, cards: tuple[GameCard, ...], dice: Dice, scenario: Scenario | None = None
) -> tuple[Battle, BuiltDeck]:
    """A `scenario` takes the place of the set-up's own, and brings its AI."""
    scenario = scenario or (SCENARIOS[setup.scenario] if setup.scenario else None)
    side = setup.player_side(dice)
    built = build_deck(cards, side.other, held_counts(cards, side, setup.counts), dice)
    rules = starting_settings(setup.purse)
    shop = tuple(card for card in cards if card.type is Type.EQUIPMENT)
    armies = Army(side.other, rules.ai_points), Army(side, rules.points)
    board = Board(*armies, rules, setup.columns, shop=shop, final_rules=True)
    mine = Piles(_keys(player_deck(cards, side, setup.counts, dice)))
    ai = scenario.objective.ai if scenario else setup.ai
    battle = Battle(board, cards, mine, Piles(_keys(built.cards)), ai, setup.difficulty, setup=setup)
    battle = _set_out(battle, scenario, dice) if scenario else battle
    if not mine.deck:
        raise Refusal(_.lazy("Your deck would be empty. Ask for some cards of a type that your card list has."))
    return battle, built


def _set_out(battle: Battle, scenario: Scenario, dice: Dice) -> Battle:
    """A scenario has no bid: its terrain and forces are set out, and the player starts."""
    board = battle.board
    terrain = from_list(scenario.terrain, battle.cards, board.ai.side)
    mine = from_list(scenario.mine, battle.cards, board.player.side)
    theirs = from_list(scenario.theirs, battle.cards, board.ai.side)
    board = replace(
        board,
        objective=scenario.objective,
        terrain=tuple(Feature(piece.card, piece.square) for piece in terrain),
        units=tuple(
            BoardUnit(seat, piece.card, piece.square, vital=piece.vital, hardened=scenario.objective.life * piece.vital)
            for seat, pieces in ((BoardSeat.PLAYER, mine), (BoardSeat.AI, theirs))
            for piece in pieces
        ),
    )
    cards = with_starting_pieces(battle.cards, [*terrain, *mine, *theirs])
    battle = replace(battle, cards=cards, borrowed=len(cards) - len(battle.cards), phase=Phase.PLAY)
    return _drawn(replace(battle, board=begin_turn(board, BoardSeat.PLAYER)), board.rules.hand, dice)


@dataclass(frozen=True, slots=True)
class Opening:
    bid: Bid
    theirs: tuple[Placed, ...]
    mine: tuple[Placed, ...]


def lay_out(battle: Battle, amount: int, dice: Dice) -> tuple[Battle, Opening]:
    """Both bids buy terrain, each in its own second and third rows, and the player draws a hand."""
    board, bid = battle.board, roll_bid(amount, dice)
    taken = {*board.at, *board.ground}
    theirs = place_terrain(draw_terrain(battle.cards, board.ai.side, bid.ai, dice), board.columns, dice, (2, 3), taken)
    pieces = draw_terrain(battle.cards, board.player.side, amount, dice)
    mine = place_terrain(pieces, board.columns, dice, (5, 4), taken)
    terrain = (*board.terrain, *(Feature(placed.card, placed.square) for placed in (*theirs, *mine)))
    board = (
        replace(board, terrain=terrain)
        .paid(BoardSeat.AI, -min(bid.ai, board.ai.points))
        .paid(BoardSeat.PLAYER, -amount)
    )
    battle = _drawn(replace(battle, board=board, phase=Phase.PLAY), board.rules.hand, dice)
    return battle, Opening(bid, theirs, mine)


def open_battle(battle: Battle, amount: int, dice: Dice) -> tuple[Battle, Opening]:
    """The bid, and everything up to the player's first turn."""
    battle, opening = lay_out(battle, amount, dice)
    return player_turn(ai_turn(battle, dice) if opening.bid.ai_starts else battle, dice), opening


def _drawn(battle: Battle, count: int, dice: Dice) -> Battle:
    """The player draws, and then calls up any fighting units that the hand lacks: from the deck, or else the losses."""

    def fighting(keys: Iterable[str]) -> list[str]:
        return sorted(key for key in keys if fights(battle.card[key]))

    drawn = draw(battle.mine.deck, (), dice, count)
    deck, hand, discard = list(drawn.deck), [*battle.mine.hand, *drawn.hand], list(battle.mine.discard)
    waiting, lost = fighting(deck), fighting(spent(battle.mine, battle.board, BoardSeat.PLAYER)[0])
    while len(fighting(hand)) < battle.board.rules.reserve and (waiting or lost):
        pile = deck if waiting else discard
        hand.append(take(waiting or lost, dice))
        pile.remove(hand[-1])
    return replace(battle, mine=Piles(tuple(deck), tuple(hand), tuple(discard)))


def act(battle: Battle, action: Action, dice: Dice) -> tuple[Battle, Report]:
    """One of the player's legal actions."""
    board, report = perform(battle.board, action, dice)
    mine = battle.mine
    if action.card and action.verb is not Verb.EQUIP:
        hand = list(mine.hand)
        hand.remove(action.card.key)
        mine = Piles(mine.deck, tuple(hand), (*mine.discard, action.card.key))
    return replace(battle, board=board, mine=mine, done=(*battle.done, report)[-MAX_REPORTS:]), report


def _in_play(board: Board, seat: BoardSeat) -> list[str]:
    return [each.card.key for unit in board.troops(seat) for each in (unit, unit.rider) if each]


def spent(piles: Piles, board: Board, seat: BoardSeat) -> tuple[list[str], list[str]]:
    """The used cards, split into those that a reshuffle brings back and those of units that are still on the board."""
    free, held = list(piles.discard), []
    for key in _in_play(board, seat):
        if key in free:
            free.remove(key)
            held.append(key)
    return free, held


def ai_turn(battle: Battle, dice: Dice) -> Battle:
    board = begin_turn(battle.board, BoardSeat.AI)
    if board.winner:
        return replace(battle, board=board, last=None)
    roll = read_attitude(board, battle.ai, dice)
    income = sum(board.income(BoardSeat.AI))
    free, held = spent(battle.theirs, board, BoardSeat.AI)
    drawn = draw(battle.theirs.deck, free, dice)
    order, ties = acting_order(board, dice)
    board, reports = play_turn(board, roll.attitude, [battle.card[key] for key in drawn.hand], dice, order)
    last = AiTurn(board.ai.turn, roll, income, drawn.hand, tuple(reports), board.ai.points, drawn.reshuffled, ties)
    theirs = Piles(drawn.deck, (), (*drawn.discard, *held, *drawn.hand))
    return replace(battle, board=board, theirs=theirs, last=last, done=())


def player_turn(battle: Battle, dice: Dice) -> Battle:
    """Income, and from the second turn on a card."""
    if battle.winner:
        return battle
    battle = replace(battle, board=begin_turn(battle.board, BoardSeat.PLAYER))
    if battle.winner or battle.board.player.turn == 1:
        return battle
    if not battle.mine.deck:
        return replace(battle, phase=Phase.NO_CARDS)
    return _drawn(battle, battle.board.rules.draw, dice)


def end_turn(battle: Battle, dice: Dice) -> Battle:
    return player_turn(ai_turn(battle, dice), dice)


def reshuffle(battle: Battle, dice: Dice) -> Battle:
    free, held = spent(battle.mine, battle.board, BoardSeat.PLAYER)
    mine = Piles(tuple(sorted(free)), battle.mine.hand, tuple(held))
    return _drawn(replace(battle, phase=Phase.PLAY, mine=mine), battle.board.rules.draw, dice)


_MAX_PILED = 400


def require_sound(battle: Battle) -> Battle:
    """For a battle that was read from a file or the database. The rules never make one that fails."""
    for holds, what in _conditions(battle):
        if not holds:
            raise ValueError(f"impossible {what}")
    return battle


def _conditions(battle: Battle) -> Iterator[tuple[bool, str]]:
    board, cards = battle.board, battle.card
    yield len(cards) == len(battle.cards) <= MAX_CARDS, "card list"
    yield all(least <= getattr(board.rules, name) <= most for name, (least, most) in SETTINGS.items()), "setting"
    yield board.ai.side is not board.player.side, "sides"
    yield board.active is BoardSeat.PLAYER or board.winner is not None, "turn"
    yield board.life(BoardSeat.AI) + board.life(BoardSeat.PLAYER) > 0, "result"
    yield (battle.phase is Phase.BID) == (board.ai.turn + board.player.turn == 0), "phase"
    for army in (board.ai, board.player):
        yield all(0 <= each <= MAX_POINTS for each in (army.points, army.accuracy, army.speed)), "AP or bonus"
        yield 0 <= army.damage <= board.rules.hq_life and 0 <= army.turn <= 10**6, "HQ or turn"
        yield 0 <= army.lost <= 10**8, "losses"
        yield battle.phase is not Phase.BID or army.points >= 5, "AP before the bid"
    for piles in (battle.mine, battle.theirs):
        keys = (*piles.deck, *piles.hand, *piles.discard)
        yield len(keys) <= _MAX_PILED and all(key in cards for key in keys), "deck"
        yield all(cards[key].type not in (Type.EQUIPMENT, Type.TERRAIN) for key in keys), "deck"
    yield len(board.shop) <= MAX_CARDS and len(set(board.shop)) == len(board.shop), "equipment"
    yield all(cards.get(piece.key) == piece and piece.type is Type.EQUIPMENT for piece in board.shop), "equipment"
    yield 0 <= battle.borrowed < len(cards), "card list"
    yield len(board.ground) == len(board.terrain), "terrain"
    for feature in board.terrain:
        yield cards.get(feature.card.key) == feature.card and feature.card.type is Type.TERRAIN, "terrain"
        yield board.holds(feature.square) and feature.square not in map(board.hq, BoardSeat), "terrain"
    yield board.objective is not None or not (battle.scenario or board.judged), "scenario"
    yield board.objective is None or all(map(board.holds, board.objective.squares)), "scenario"
    yield len(board.at) == len(board.units), "units"
    for unit in board.units:
        yield board.holds(unit.square) and unit.square not in board.closed and _sound(battle, unit), "unit"
        if rider := unit.rider:
            yield (rider.seat, rider.square, rider.rider) == (unit.seat, unit.square, None), "passenger"
            yield unit.card.carries(rider.card) and _sound(battle, rider), "passenger"
    yield len(battle.done) <= MAX_REPORTS, "reports"
    yield battle.last is None or all(key in cards for key in battle.last.cards), "reports"
    yield battle.last is None or all(map(_rolled, battle.last.order)), "reports"
    for report in (*battle.done, *(battle.last.reports if battle.last else ())):
        yield _placed(board, report), "reports"
        yield report.card in cards and all(key in cards for key in (report.other, report.rider) if key), "reports"


def _sound(battle: Battle, unit: BoardUnit) -> bool:
    return (
        battle.card.get(unit.card.key) == unit.card
        and unit.card.ground
        and 0 <= unit.hardened <= LIMITS["life"][1]
        and 0 <= unit.wounds < unit.full_life
        and 0 <= unit.pinned <= LIMITS["strength"][1]
        and len(unit.gear) <= MAX_GEAR
        and all(piece in battle.board.shop for piece in unit.gear)
    )


def _rolled(tie: Tie) -> bool:
    return 1 <= tie.face <= tie.sides <= MAX_CARDS


def _placed(board: Board, report: Report) -> bool:
    ties = all(map(_rolled, report.ties))
    squares = [square for square in (report.origin, report.target) if square]
    return ties and all(board.holds(square) or square in map(board.hq, BoardSeat) for square in squares)
