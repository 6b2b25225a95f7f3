"""Legal actions as the options of a menu or of autocomplete."""

from collections.abc import Iterable, Sequence

from bot.games.tactics.present.simulator.words import card_text, odds, piece_name, profile, where
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.names import card_name
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Verb, shot_of
from bot.games.tactics.rules.simulator.battle import Battle
from bot.games.tactics.rules.simulator.board import Board, BoardSeat, BoardUnit, distance, gaps, label
from bot.games.tactics.rules.simulator.interface import LegalActions
from bot.i18n import Domain, percent
from bot.markup import clip
from bot.present.card import Option

_ = Domain("board")


def option(name: str, value: str, description: str = "") -> Option:
    return Option(clip(name, 100), value, clip(description, 100) or None)


def priced(card: GameCard) -> str:
    return _("{card} ({cost} AP)", card=card_name(card), cost=card.cost)


def card_options(battle: Battle, actions: LegalActions) -> list[Option]:
    """The cards that can be played now."""
    cards = [card for card in dict.fromkeys(battle.hand) if actions.plays(card)]
    return [option(priced(card), card.key, card_text(card)) for card in cards]


def unit_options(units: Iterable[BoardUnit]) -> list[Option]:
    return [
        option(f"{label(unit.square)} {card_name(unit.card)}", label(unit.square), profile(unit))
        for unit in sorted(units, key=lambda unit: unit.square)
    ]


def best_first(board: Board, actions: Iterable[Action]) -> list[Action]:
    """Attacks by what they are likely to do, with the HQ first, and squares from the front and the middle."""
    goal = board.hq(BoardSeat.AI)

    def rank(action: Action) -> tuple[int, ...]:
        target = action.target or goal
        shot = shot_of(board, action)
        return (target != goal, -shot.kills, -shot.harm) if shot else (2, target.row, distance(target, goal))

    return sorted(actions, key=rank)


def _square_notes(board: Board, action: Action, square: Square) -> list[str]:
    """What a unit would gain or risk by standing there."""
    unit = board.at.get(action.origin) if action.origin else None
    others = board.depths(BoardSeat.PLAYER, None if action.verb is Verb.UNLOAD else unit)
    if unit is None:
        assert action.card
        unit = BoardUnit(BoardSeat.PLAYER, action.card, square)
    elif action.verb is Verb.UNLOAD and unit.rider:
        unit = unit.rider
    targets = [shot.target for shot in legal.shots(board, unit.at(square))]
    notes = [_("cover +{n}", n=cover)] if (cover := board.shelter(square)) else []
    if board.hq(BoardSeat.AI) in targets:
        notes.append(_("HQ in range"))
    elif targets:
        notes.append(_.ngettext("{n} target in range", "{n} targets in range", len(targets)))
    if gaps((*others, BoardSeat.PLAYER.depth(square.row))) > gaps(board.depths(BoardSeat.PLAYER)):
        notes.append(_("breaks your supply line"))
    return notes


def _effect(board: Board, action: Action, square: Square) -> str:
    if shot := shot_of(board, action):
        return odds(shot)
    if (there := board.at.get(square)) is None:
        return " · ".join(_square_notes(board, action, square))
    if action.verb in (Verb.DEPLOY, Verb.LOAD):
        return _("get aboard")
    life = _("life {left} of {full}", left=there.life, full=there.full_life)
    return _("treat: {life}", life=life) if action.verb is Verb.MEND else life


def _place(board: Board, square: Square) -> str:
    return label(square) if board.free(square) else f"{where(square)} {piece_name(board, square)}".strip()


def _with_chance(board: Board, action: Action, name: str) -> str:
    """The chance comes first, since a phone cuts long labels short."""
    shot = shot_of(board, action)
    return f"{percent(shot.hit_chance)} · {name}" if shot else name


def target_options(board: Board, actions: Iterable[Action]) -> list[Option]:
    """The actions of one unit or card, by square."""
    return [
        option(
            _with_chance(board, action, _place(board, action.target)),
            label(action.target),
            _effect(board, action, action.target),
        )
        for action in best_first(board, actions)
        if action.target
    ]


def fire_options(board: Board, actions: Iterable[Action]) -> list[Option]:
    """The shots and treatments of any unit."""
    return [
        option(
            _with_chance(board, action, f"{_place(board, action.origin)} → {_place(board, action.target)}"),
            f"{label(action.origin)} {label(action.target)}",
            _effect(board, action, action.target),
        )
        for action in best_first(board, actions)
        if action.origin and action.target
    ]


def equipment_options(board: Board, actions: Sequence[Action]) -> list[Option]:
    options = []
    for _verb, _origin, square, piece, rider in actions:
        assert square and piece
        unit = board.at[square]
        buyer = unit.rider if rider and unit.rider else unit
        value = f"{piece.key} {label(square)}{' rider' if rider else ''}"
        options.append(option(f"{priced(piece)} → {label(square)} {card_name(buyer.card)}", value, card_text(piece)))
    return options
