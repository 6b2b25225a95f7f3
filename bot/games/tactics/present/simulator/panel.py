"""The full panel: a private message with the hand and every legal action. Each choice replaces it with the next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.tactics.present.simulator import choices
from bot.games.tactics.present.simulator.cards import helps
from bot.games.tactics.present.simulator.reports import fitted
from bot.games.tactics.present.simulator.view import board_picture, turn_title, unit_text
from bot.games.tactics.present.simulator.words import card_text
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator.actions import Action, Verb
from bot.games.tactics.rules.simulator.battle import Battle
from bot.games.tactics.rules.simulator.combat import shot_of
from bot.games.tactics.rules.simulator.interface import LegalActions
from bot.games.tactics.rules.simulator.requests import named
from bot.games.tactics.rules.simulator.state import Board, BoardSeat, BoardUnit, label
from bot.i18n import Domain
from bot.present.card import Args, Button, Card, Field, Menu, Option, Row, Tone
from bot.present.paging import fields, paged

_ = Domain("board")

_HAND_ROOM = 2400


@dataclass(frozen=True, slots=True)
class View:
    """What the panel is showing: a card, a unit, both for an airlift, or neither."""

    card: GameCard | None = None
    unit: BoardUnit | None = None
    page: int = 0


def _menu(view: View, placeholder: str, action: str, options: Sequence[Option], args: Args = ()) -> Menu:
    context = view.card.key if view.card else "-", label(view.unit.square) if view.unit else "-"
    return Menu(placeholder, action, paged(options, view.page, *context), args)


def _offered(board: Board, actions: Sequence[Action]) -> list[tuple[Square, str]]:
    """Each square is tagged with its name, and each target with the chance to hit it."""
    return [
        (action.target, f"{shot.hits}%" if (shot := shot_of(board, action)) else label(action.target))
        for action in actions
        if action.target
    ]


def panel_card(battle: Battle, view: View = View(), news: str = "") -> Card:
    if view.card:
        return _card_panel(battle, view, view.card)
    return _unit_panel(battle, view, view.unit) if view.unit else _home(battle, view, news)


def _hand(battle: Battle, actions: LegalActions) -> list[Field]:
    lines = []
    for card, copies in Counter(battle.hand).items():
        name = _("**{card}** ({cost} AP)", card=named(card), cost=card.cost) + (f" ×{copies}" if copies > 1 else "")
        lines.append(f"{'✅' if actions.plays(card) else '⏳'} {name} · {card_text(card)}")
    title = _("Your hand · deck: {n}", n=len(battle.mine.deck))
    return fields(title, fitted(lines, _HAND_ROOM) or [_("No cards.")])


def _income(board: Board) -> str:
    basic, command, rows = board.income(BoardSeat.PLAYER)
    text = _(
        "Next income: {total} AP (HQ {basic}, Command Groups {command}, rows {rows}).",
        total=basic + command + rows,
        basic=basic,
        command=command,
        rows=rows,
    )
    return text + " " + _("Your supply line is broken.") if board.supply_broken(BoardSeat.PLAYER) else text


def _home(battle: Battle, view: View, news: str) -> Card:
    board, actions = battle.board, LegalActions(battle)
    troops = board.troops(BoardSeat.PLAYER)
    cards = choices.card_options(battle, actions)
    movers = [unit for unit in troops if actions.moves(unit)]
    shots = [action for unit in troops for action in actions.strikes(unit)]
    purchases = [action for unit in reversed(troops) for action in actions.purchases(unit)]
    if shots:
        hint = _("You have shots to take. Move first: a unit that fires is done for the turn.")
    elif cards or movers:
        hint = _("Play cards and move units with the menus, then end your turn.")
    else:
        hint = _("Nothing is left to play, move or fire: end your turn.")
    end = Button(_("End turn"), "board.end", style="secondary" if shots else "success")
    rows: list[Row] = [
        _menu(view, "🃏 " + _("Deploy or play a card…"), "board.card", cards),
        _menu(
            view, "🧰 " + _("Buy equipment…"), "board.do", choices.equipment_options(board, purchases), (Verb.EQUIP,)
        ),
        _menu(view, "👣 " + _("Move a unit…"), "board.unit", choices.unit_options(movers)),
        _menu(view, "🎯 " + _("Fire or treat…"), "board.do", choices.fire_options(board, shots), (Verb.FIRE,)),
        [
            end,
            *([Button(_("Undo"), "board.undo")] if battle.done else []),
            Button(_("Short panel"), "board.turn"),
            helps()[1],
            Button(_("Correct"), "board.piece"),
        ],
    ]
    text = f"{news}\n\n{hint}".strip()
    return Card(
        turn_title(board),
        text,
        Tone.INFO,
        _hand(battle, actions),
        footer=_income(board),
        picture=board_picture(battle),
        rows=rows,
    )


def _back() -> Button:
    return Button(_("Back"), "board.full")


def _card_panel(battle: Battle, view: View, card: GameCard) -> Card:
    board, unit = battle.board, view.unit
    uses = [each for each in LegalActions(battle).plays(card) if unit is None or each.origin == unit.square]
    rows: list[Row] = [[_back()]]
    if not uses:
        hint = _("You cannot play it right now.")
    elif uses[0].target is None:
        hint, rows = "", [[Button(_("Play it"), "board.do", (Verb.PLAY, card.key), "primary"), _back()]]
    elif uses[0].origin and unit is None:
        flyers = choices.unit_options({board.at[each.origin] for each in uses if each.origin})
        hint, uses = _("Which unit?"), []
        rows.insert(0, _menu(view, hint, "board.unit", flyers, (card.key,)))
    else:
        hint = _("Choose one of the marked squares.")
        args = (uses[0].verb, card.key, *([label(unit.square)] if unit else []))
        rows.insert(0, _menu(view, _("Where?"), "board.do", choices.target_options(board, uses), args))
    name = _("**{card}** ({cost} AP)", card=named(card), cost=card.cost)
    picture = board_picture(battle, unit.square if unit else None, _offered(board, uses))
    return Card(
        turn_title(board), f"{name} · {card_text(card)}\n\n{hint}".strip(), Tone.INFO, picture=picture, rows=rows
    )


def _unit_panel(battle: Battle, view: View, unit: BoardUnit) -> Card:
    board, here, actions = battle.board, label(unit.square), LegalActions(battle)
    moves = actions.moves(unit)
    steps = [each for each in moves if each.verb is not Verb.UNLOAD]
    drops = [each for each in moves if each.verb is Verb.UNLOAD]
    shots = actions.strikes(unit)
    menus = (
        ("👣 " + _("Move to…"), Verb.MOVE, steps),
        ("🚚 " + _("Unload the passenger at…"), Verb.UNLOAD, drops),
        ("🎯 " + _("Fire or treat from here…"), Verb.FIRE, shots),
    )
    rows: list[Row] = [
        _menu(view, placeholder, "board.do", choices.target_options(board, listed), (verb, here))
        for placeholder, verb, listed in menus
    ]
    hint = _("Choose one of the marked squares.") if moves or shots else _("It can do nothing more this turn.")
    picture = board_picture(battle, unit.square, _offered(board, [*moves, *shots]))
    text = f"`{here}` {unit_text(board, unit)}\n\n{hint}"
    return Card(turn_title(board), text, Tone.INFO, picture=picture, rows=[*rows, [_back()]])
