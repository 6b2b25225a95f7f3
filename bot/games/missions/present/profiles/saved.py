"""The private cards for saved and ready forces, and what the force card offers of them and of profiles."""

from collections.abc import Sequence
from itertools import count
from zlib import crc32

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.play.saved_forces import MAX_NAME, MAX_SAVED, SavedPlatoon
from bot.games.missions.present.profiles import words
from bot.games.missions.present.profiles.editor import platoons_button, save_button
from bot.games.missions.present.table.words import seat_label
from bot.games.missions.rules.forces.editing import rating_of
from bot.games.missions.rules.forces.listed import PART
from bot.games.missions.rules.forces.ready import READY
from bot.games.missions.rules.table.forces import in_play
from bot.games.missions.rules.table.platoons import SeatPlatoon
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain
from bot.markup import clip, plain
from bot.matching import fold
from bot.present.card import Button, Card, Form, Input, Menu, Option, Row, Tone

_ = Domain("profiles")

READY_KEYS = {f"ready.{place}": place for place in range(len(READY))}
_LISTED = 3800


def _options(saved: Sequence[str]) -> list[Option]:
    ready = [
        Option(
            str(force.name),
            key,
            _(
                "Ready force: {teams} teams, {rating}",
                teams=sum(sum(teams.values()) for _name, teams in force.platoons),
                rating=words.rating_text(("confident", force.skill)),
            ),
        )
        for key, force in zip(READY_KEYS, READY, strict=True)
    ]
    return [*(Option(name, saved_key(name), emoji="💾") for name in saved), *ready]


def saved_key(name: str) -> str:
    """Short enough for a control, and the same for the same name."""
    return f"{crc32(name.encode()):x}"


def _for_seat(table: MissionTable, seat: int, label: str) -> str:
    return f"{label} · {seat_label(MissionEntry.at(table), seat)}" if table.solo else label


def force_rows(
    table: MissionTable, visible: Sequence[SeatPlatoon], own: Sequence[int], saved: Sequence[str]
) -> tuple[list[Row], list[Button]]:
    """For the force card: a menu for each of the viewer's seats that lacks a force, and buttons."""
    named = [seat for seat in own if table.forces[seat].roster]
    menus: list[Row] = [
        Menu(_for_seat(table, seat, _("Use a saved or ready force")), "forces.pick", _options(saved), (seat,))
        for seat in own
        if seat not in named and not table.verdict
    ]
    buttons = [Button(_("Profiles"), "profiles.show", (visible[0][0], 0), emoji="📐")] if visible else []
    buttons += [save_button(named[0])] if named and not table.solo else []
    return menus, buttons + [Button(_("Saved forces"), "forces.saved")] * bool(own and (named or saved))


def library_card(saved: Sequence[str], notice: str = "") -> Card:
    count_line = _("You have saved {n} of up to {most}.", n=len(saved), most=MAX_SAVED)
    how = _("At a table, “Save this force” keeps a force with its profiles, for any later game.")
    return Card(
        "💾 " + _("Saved forces"),
        "\n".join(filter(None, [notice, count_line if saved else how, *(f"- {plain(name)}" for name in saved)])),
        Tone.INFO,
        rows=[Menu(_("Look at a force"), "forces.look", _options(saved))],
    )


def _platoon_lines(force: Sequence[SavedPlatoon]) -> list[str]:
    room = _LISTED // len(force) - 1
    return [
        clip(
            f"{PART} " * each.part
            + f"**{plain(each.name)}** · {words.rating_text(rating_of(platoon))}\n"
            + plain(", ".join(words.make_up(platoon))),
            room,
        )
        for each, platoon in ((each, each.platoon()) for each in force)
    ]


def force_card(
    key: str, name: str, force: Sequence[SavedPlatoon], table: MissionTable | None, own: Sequence[int]
) -> Card:
    """One saved or ready force. It can be used wherever the viewer's force can still be written anew."""
    buttons = [
        Button(
            _for_seat(table, seat, _("Use it in place of mine") if table.forces[seat].roster else _("Use this force")),
            "forces.use",
            (seat, key),
            "primary",
        )
        for seat in own
        if table and not (table.verdict or in_play(table, seat))
    ]
    buttons += [] if key in READY_KEYS else [Button(_("Delete"), "forces.delete", (key, 0), "danger")]
    back = Button(_("Saved forces"), "forces.saved")
    return Card(f"📋 {plain(name)}", "\n".join(_platoon_lines(force)), Tone.INFO, rows=[[*buttons, back]])


def delete_question(key: str, name: str) -> Card:
    return Card(
        "⚠️ " + _("Delete {name}?", name=plain(name)),
        _("It can't be brought back. Games that use it play on."),
        Tone.WARNING,
        rows=[[Button(_("Delete it"), "forces.delete", (key, 1), "danger"), Button(_("Keep it"), "forces.saved")]],
    )


def name_form(seat: int, saved: Sequence[str]) -> Form:
    free = next(name for n in count(1) if fold(name := _("Force {n}", n=n)) not in map(fold, saved))
    hint = _("It is kept at full strength, with its profiles. Only you see it.")
    field = Input("name", _("Name"), value=free, description=hint, max_length=MAX_NAME)
    return Form(_("Save this force"), "forces.named", [field], (seat,))


def replace_question(seat: int, name: str) -> Card:
    replace = Button(_("Replace it"), "forces.replace", (seat, saved_key(name)), "danger")
    return Card(
        "⚠️ " + _("You already have a force called {name}", name=plain(name)),
        _("Games that use it play on with the numbers that they have."),
        Tone.WARNING,
        rows=[[replace, Button(_("Use another name"), "forces.save", (seat,))]],
    )


def saved_card(name: str) -> Card:
    return Card(
        "💾 " + _("Saved: {name}", name=plain(name)),
        _("At your next table, pick it in `/mission force`."),
        Tone.GOOD,
        rows=[[platoons_button(), Button(_("Saved forces"), "forces.saved")]],
    )
