"""The player's private panels: the full one, the short one, and that of corrections. Each choice shows the next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.tactics.present.simulator import choices
from bot.games.tactics.present.simulator.cards import helps
from bot.games.tactics.present.simulator.choices import option
from bot.games.tactics.present.simulator.hints import panel_hints
from bot.games.tactics.present.simulator.view import (
    board_picture,
    square_line,
    square_texts,
    turn_title,
    unit_text,
    warning,
)
from bot.games.tactics.present.simulator.words import SEAT_NAMES, card_text, fitted, odds, piece_name, profile, where
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.names import card_name
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import suggestions
from bot.games.tactics.rules.simulator.actions import Action, Verb, shot_of
from bot.games.tactics.rules.simulator.battle import Battle
from bot.games.tactics.rules.simulator.board import Board, BoardSeat, BoardUnit, label
from bot.games.tactics.rules.simulator.corrections import Fix
from bot.games.tactics.rules.simulator.interface import LegalActions
from bot.games.tactics.rules.simulator.requests import named, words_of
from bot.games.tactics.rules.simulator.suggestions import Suggestion
from bot.i18n import Domain
from bot.markup import clip
from bot.present.card import MENU_SIZE, Args, Button, Card, Field, Form, Input, Menu, Option, Row, Tone
from bot.present.paging import fields, paged

_ = Domain("board")

_HAND_ROOM = 2400


@dataclass(frozen=True, slots=True)
class Selection:
    """What the panel is showing: a card, a unit, both for an airlift, or neither."""

    card: GameCard | None = None
    unit: BoardUnit | None = None
    page: int = 0


def _menu(selection: Selection, placeholder: str, action: str, options: Sequence[Option], args: Args = ()) -> Menu:
    context = selection.card.key if selection.card else "-", label(selection.unit.square) if selection.unit else "-"
    return Menu(placeholder, action, paged(options, selection.page, *context), args)


def _offered(board: Board, actions: Sequence[Action]) -> list[tuple[Square, str]]:
    """Each square is tagged with its name, and each target with the chance to hit it."""
    return [
        (action.target, f"{shot.hits}%" if (shot := shot_of(board, action)) else label(action.target))
        for action in actions
        if action.target
    ]


def panel_card(battle: Battle, selection: Selection = Selection(), news: str = "") -> Card:
    if selection.card:
        return _card_panel(battle, selection, selection.card)
    return _unit_panel(battle, selection, selection.unit) if selection.unit else _home(battle, selection, news)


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


def _home(battle: Battle, selection: Selection, news: str) -> Card:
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
        _menu(selection, "🃏 " + _("Deploy or play a card…"), "board.card", cards),
        _menu(
            selection,
            "🧰 " + _("Buy equipment…"),
            "board.do",
            choices.equipment_options(board, purchases),
            (Verb.EQUIP,),
        ),
        _menu(selection, "👣 " + _("Move a unit…"), "board.unit", choices.unit_options(movers)),
        _menu(selection, "🎯 " + _("Fire or treat…"), "board.do", choices.fire_options(board, shots), (Verb.FIRE,)),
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


def _card_panel(battle: Battle, selection: Selection, card: GameCard) -> Card:
    board, unit = battle.board, selection.unit
    uses = [each for each in LegalActions(battle).plays(card) if unit is None or each.origin == unit.square]
    rows: list[Row] = [[_back()]]
    if not uses:
        hint = _("You cannot play it right now.")
    elif uses[0].target is None:
        hint, rows = "", [[Button(_("Play it"), "board.do", (Verb.PLAY, card.key), "primary"), _back()]]
    elif uses[0].origin and unit is None:
        flyers = choices.unit_options({board.at[each.origin] for each in uses if each.origin})
        hint, uses = _("Which unit?"), []
        rows.insert(0, _menu(selection, hint, "board.unit", flyers, (card.key,)))
    else:
        hint = _("Choose one of the marked squares.")
        args = (uses[0].verb, card.key, *([label(unit.square)] if unit else []))
        rows.insert(0, _menu(selection, _("Where?"), "board.do", choices.target_options(board, uses), args))
    name = _("**{card}** ({cost} AP)", card=named(card), cost=card.cost)
    picture = board_picture(battle, unit.square if unit else None, _offered(board, uses))
    return Card(
        turn_title(board), f"{name} · {card_text(card)}\n\n{hint}".strip(), Tone.INFO, picture=picture, rows=rows
    )


def _unit_panel(battle: Battle, selection: Selection, unit: BoardUnit) -> Card:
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
        _menu(selection, placeholder, "board.do", choices.target_options(board, listed), (verb, here))
        for placeholder, verb, listed in menus
    ]
    hint = _("Choose one of the marked squares.") if moves or shots else _("It can do nothing more this turn.")
    picture = board_picture(battle, unit.square, _offered(board, [*moves, *shots]))
    text = f"`{here}` {unit_text(board, unit)}\n\n{hint}"
    return Card(turn_title(board), text, Tone.INFO, picture=picture, rows=[*rows, [_back()]])


_NAME = 18
_MARKS = {Verb.MOVE: "👣", Verb.UNLOAD: "🚚", Verb.MEND: "🩹", Verb.FIRE: "🎯", Verb.DEPLOY: "🪖", Verb.PLAY: "🃏"}


def _step_label(board: Board, action: Action, suggestion: Suggestion) -> str:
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


def _suggestion_label(board: Board, suggestion: Suggestion) -> str:
    return " ".join(_step_label(board, action, suggestion) for action in suggestion.actions)


def _step_ids(actions: Sequence[Action]) -> list[str]:
    return [".".join(words_of(action)) for action in actions]


def _hand_menu(battle: Battle, start: int) -> Menu:
    """The hand's plays by card, and equipment for the newest unit."""
    board, actions = battle.board, LegalActions(battle)
    plays = suggestions.for_hand(board, battle.hand, start)
    options = [
        choices.option(
            _suggestion_label(board, play),
            _step_ids(play.actions)[0],
            odds(play.shot) if play.shot else card_text(card),
        )
        for card in dict.fromkeys(battle.hand)
        for play in plays[:MENU_SIZE]
        if play.actions[0].card == card
    ]
    purchases = [each for unit in board.troops(BoardSeat.PLAYER)[-1:] for each in actions.purchases(unit)]
    options += [
        Option(f"🧰 {clip(each.label, 90)}", value, each.description)
        for each, value in zip(choices.equipment_options(board, purchases), _step_ids(purchases), strict=True)
    ]
    return Menu("🃏 " + _("Deploy or play a card…"), "board.quick", options[:MENU_SIZE], (start,))


def quick_card(battle: Battle, start: int = 0, news: str = "") -> Card:
    """`start` is how many of the player's units have been passed over."""
    board = battle.board
    place, unit, offered = suggestions.advise(board, battle.hand, start)
    if unit:
        prompt = _("**{unit}** at {square}:", unit=named(unit.card), square=label(unit.square)) + f" {profile(unit)}"
        skip = [Button(_("Skip"), "board.quick", (place + 1,))]
    else:
        skip = []
        prompt = _("Play a card, or end your turn.") if offered else _("Nothing else looks useful: end your turn.")
    buttons = [
        Button(
            _suggestion_label(board, each),
            "board.quick",
            (place, *_step_ids(each.actions)),
            "secondary" if rank else "primary",
        )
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
            _hand_menu(battle, start),
            [
                Button(_("End turn"), "board.end", style="secondary" if offered else "success"),
                *([Button(_("Undo"), "board.undo", ("quick",))] if battle.done else []),
                Button(_("All actions"), "board.full"),
            ],
        ],
        hints=panel_hints(battle, offered),
    )


def _pieces(board: Board) -> list[Option]:
    """Units, then the HQs, then the terrain that no unit stands on."""
    found = [(at, piece_name(board, at), str(SEAT_NAMES[board.at[at].seat])) for at in sorted(board.at)]
    found += [(at, piece_name(board, at), "") for at in map(board.hq, BoardSeat)]
    found += [(at, card_name(board.ground[at]), "") for at in sorted(board.ground) if at not in board.at]
    return [option(f"{where(at)} {name}".strip(), label(at), whose) for at, name, whose in found]


def _changes(board: Board, square: Square) -> list[Button]:
    here, unit = label(square), board.at.get(square)
    seat = next((seat for seat in BoardSeat if board.hq(seat) == square), None)
    hurt = unit.wounds if unit else seat and board.army(seat).damage
    offered = (
        (unit or seat, Button(_("Wound"), "board.fix", (Fix.WOUND, here))),
        (hurt, Button(_("Heal"), "board.fix", (Fix.HEAL, here))),
        (not seat, Button(_("Move…"), "board.fix-form", (Fix.MOVE, here))),
        (not seat, Button(_("Remove"), "board.fix", (Fix.REMOVE, here), "danger")),
    )
    return [button for possible, button in offered if possible]


def fixing_card(battle: Battle, square: Square | None = None, page: int = 0, news: str = "") -> Card:
    """The correction panel, offering changes to the piece on `square` if there is one."""
    board = battle.board
    piece = square_texts(board).get(square) if square else None
    rows: list[Row] = [
        Menu(_("Change a piece…"), "board.piece", paged(_pieces(board), page)),
        _changes(board, square) if square and piece else [],
        [
            Button(_("Place a piece…"), "board.fix-form", (Fix.PLACE,)),
            Button(_("Set AP…"), "board.fix-form", (Fix.POINTS,)),
            *([Button(_("Undo"), "board.undo")] if news else []),
            Button(_("Back to my turn"), "board.turn", style="primary"),
        ],
    ]
    hint = _("To mirror a real table, or to apply a card's text yourself. Corrections cost nothing and are logged.")
    text = f"{news}\n\n{square_line(square, piece) if square and piece else hint}".strip()
    picture = board_picture(battle, square if piece else None)
    return Card("✏️ " + _("Correct the board"), text, Tone.INFO, picture=picture, rows=rows)


def fixing_form(fix: Fix, square: str) -> Form:
    seats = [Option(str(name), seat.value, selected=seat is BoardSeat.PLAYER) for seat, name in SEAT_NAMES.items()]
    side = Input("side", _("Side"), "menu", options=seats)
    where = Input("to", _("Square"), placeholder="C4", max_length=6)
    if fix is Fix.PLACE:
        card = Input("card", _("Card"), description=_("The name of a unit, equipment or terrain"), max_length=60)
        inputs = [card, where, side]
    else:
        inputs = [where] if fix is Fix.MOVE else [side, Input("amount", _("New value"), max_length=3)]
    return Form(_("Correct the board"), "board.fix", inputs, (fix, square) if square else (fix,))
