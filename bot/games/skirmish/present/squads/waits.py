"""The status card's lines and buttons for rolls that wait for a player."""

from bot.games.skirmish.present.log import withdrawal
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.squads.state import Skirmish, Wait
from bot.i18n import Domain, Listed
from bot.markup import mention
from bot.present.card import Button, Card
from bot.store.records import Event

_ = Domain("skirmish")

_SHOWN = 2
"""The oldest ones. Each may have two buttons, and they share a row."""


def _line(skirmish: Skirmish, wait: Wait) -> str:
    player = Listed(map(mention, dict.fromkeys(map(skirmish.player, wait.sides))), "or")
    values = {"test": TESTS[wait.test].name if wait.test in TESTS else "🎲", "n": wait.seq, "player": player}
    if wait.call:
        return "⏳ " + _("{test}, roll {n}: waiting for {player} to state their side.", **values)
    return "⏳ " + _("{test}, roll {n}: waiting for {player} to choose a re-roll.", **values)


def wait_lines(skirmish: Skirmish) -> list[str]:
    waits = skirmish.open_waits
    lines = [_line(skirmish, wait) for wait in waits[:_SHOWN]]
    if (more := len(waits) - _SHOWN) > 0:
        lines.append("⏳ " + _.ngettext("{n} more roll is waiting.", "{n} more rolls are waiting.", more))
    return lines


def wait_buttons(skirmish: Skirmish) -> list[Button]:
    waits, buttons = skirmish.open_waits[:_SHOWN], []
    for wait in waits:
        number, args = f" ({wait.seq})" * (len(waits) > 1), (wait.seq,)
        if wait.call:
            buttons.append(Button(_("State my side") + number, "roll.answer", args, "primary"))
            buttons.append(Button(_("Withdraw the challenge") + number, "roll.withdraw", args))
        else:
            buttons.append(Button(_("Choose the re-roll") + number, "roll.show", args, "primary"))
    return buttons


def withdrawn_card(event: Event, author: str) -> Card:
    return Card(text=withdrawal(event), author=author, rows=[[Button(_("Undo"), "game.undo", (event.seq,))]])
