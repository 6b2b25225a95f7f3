"""The panel and forms in which a player corrects the board."""

from bot.games.tactics.present.simulator.choices import option
from bot.games.tactics.present.simulator.view import board_picture, square_line, square_texts
from bot.games.tactics.present.simulator.words import SEAT_NAMES, piece_name, where
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator.battle import Battle
from bot.games.tactics.rules.simulator.corrections import Fix
from bot.games.tactics.rules.simulator.state import Board, BoardSeat, label
from bot.games.tactics.rules.terms import card_name
from bot.i18n import Domain
from bot.present.card import Button, Card, Form, Input, Menu, Option, Row, Tone
from bot.present.paging import paged

_ = Domain("board")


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
