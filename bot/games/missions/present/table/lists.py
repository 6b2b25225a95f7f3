"""The cards of a sealed list: its receipt, its opening, and its loss."""

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.play.seals import SealedList
from bot.games.missions.present.table.controls import action_of
from bot.games.missions.present.table.words import player, seat_label
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain, number
from bot.markup import plain, plain_lines
from bot.present.card import Button, Card, Field, File, Tone

_ = Domain("battle")

_TYPED_NAME = "list.txt"
_SHOWN_INLINE = 3000


def receipt(sealed: SealedList) -> Card:
    return Card(
        "🔒 " + _("Your list is sealed"),
        _(
            "{name}, {size} kB. The table sees only its fingerprint until you reveal it.",
            name=plain(sealed.name or _TYPED_NAME),
            size=number(max(len(sealed.data) / 1024, 0.1)),
        ),
        Tone.GOOD,
        [Field(_("Fingerprint"), f"`{sealed.fingerprint}`")],
    )


def list_card(table: MissionTable, seat: int, sealed: SealedList | None) -> Card:
    """A revealed list. Each has its own message, since two files of 5 MB would not fit in one."""
    entry = MissionEntry.at(table)
    title, owner = "🔓 " + _("Order of battle · {side}", side=seat_label(entry, seat)), player(entry, seat)
    if sealed is None:
        return Card(title, _("I no longer hold the list of {player}.", player=owner), Tone.WARNING)
    name = sealed.name or _TYPED_NAME
    typed = "" if sealed.name else plain_lines(sealed.data.decode())
    return Card(
        title,
        f"{owner}\n{typed}" if 0 < len(typed) <= _SHOWN_INLINE else owner,
        Tone.INFO,
        [
            Field(_("Fingerprint"), f"`{sealed.fingerprint}`"),
            Field(_("To check it, save the file and run"), f"`(printf {sealed.salt}; cat {name}) | sha256sum`"),
        ],
        files=[File(name, sealed.data)],
    )


def early_question(seat: int) -> Card:
    reveal = Button(_("Reveal it to everyone"), action_of("show-list"), ("show-list", "", seat), "danger")
    return Card(
        "🔓 " + _("Reveal your list now?"),
        _("Your opponent will read it before the set-up is over. Otherwise both lists open together, in step 12."),
        Tone.WARNING,
        rows=[[reveal, Button(_("Keep it sealed"), "dismiss")]],
    )


def lost_card(seat: int, *, may_go_on: bool) -> Card:
    go_on = [Button(_("Go on without a list"), action_of("reveal"), ("reveal", "lost", seat))] if may_go_on else []
    return Card(
        "⚠️ " + _("I no longer hold that list"),
        _(
            "Sealed lists stay out of exports, and go when their owner's data is erased. "
            "Seal it again, or go on and show it to your opponent yourself."
        ),
        Tone.WARNING,
        rows=[[Button(_("Seal list"), "mission.seal", (seat,), "primary", "🔒"), *go_on]],
    )


def cannot_post_card() -> Card:
    said = _(
        "I may not post here by myself, so your opponent doesn't know yet. Tap to tell them; your list stays hidden."
    )
    return Card(content=f"👉 {said}", rows=[[Button(_("Tell my opponent"), "mission.tell", style="primary")]])
