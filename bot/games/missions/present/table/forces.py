"""A player's force: its card and forms, its sealed list, and the lines for what happens to it and to the map."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.play.seals import SealedList
from bot.games.missions.present.profiles.saved import force_rows
from bot.games.missions.present.profiles.words import make_up_line
from bot.games.missions.present.table.controls import action_of
from bot.games.missions.present.table.words import player, seat_label
from bot.games.missions.rules.forces.listed import ARMOUR, KIND_NAMES, MOTIVATION_NAMES, PART, ROLE_NAMES, SKILL_NAMES
from bot.games.missions.rules.table import forces
from bot.games.missions.rules.table.platoons import Location, Platoon, Role, SeatPlatoon, platoons_lost
from bot.games.missions.rules.table.reports import PlatoonNews
from bot.games.missions.rules.table.state import MissionTable, is_hidden
from bot.i18n import Domain, number
from bot.markup import plain, plain_lines
from bot.present.card import FIELD_SIZE, MENU_SIZE, Button, Card, Field, File, Form, Input, Menu, Option, Row, Tone
from bot.present.paging import chunks
from bot.present.wording import folded
from bot.tabletop.rules.model import marker_name

_ = Domain("forces")

MAX_TYPED = 4000
_CARD_ROOM = 5000

_POSTS = {
    Location.RESERVE: _.lazy("in reserve"),
    Location.AMBUSH: _.lazy("in ambush"),
    Location.GLIDERS: _.lazy("in gliders"),
    Location.WITHDRAWN: _.lazy("withdrawn"),
}
_TRANSFERS = {
    Location.TABLE: _.lazy("{name} comes on"),
    Location.RESERVE: _.lazy("{name} goes into reserve"),
    Location.AMBUSH: _.lazy("{name} waits in ambush"),
    Location.WITHDRAWN: _.lazy("{name} withdraws"),
}
_NEWS = {
    "named": _.lazy("📋 {player} names their platoons."),
    "added": _.lazy("➕ {name} · teams: {teams}."),
    "split": _.lazy("✂️ {player} moves teams to {name}: {teams}."),
    "losses": _.lazy("💥 {name} · teams lost: {teams}, left: {left}."),
    "restored": _.lazy("✏️ {name} · teams back in the fight: {teams}, now {left} in all."),
    "reserve": _.lazy("🚚 {name} goes into reserve."),
    "ambush": _.lazy("🌲 {player} picks a platoon for the ambush."),
    "arrived": _.lazy("🚚 {name} comes on."),
    "sprung": _.lazy("🌲 {name} springs its ambush."),
    "withdrawn": _.lazy("↩️ {name} withdraws."),
}


def news_line(entry: MissionEntry, news: PlatoonNews) -> str:
    name = f"**{plain(news.label)}**" if news.label else "🔒"
    if news.what == "losses" and not news.left:
        return "💥 " + _("{name} is wiped out.", name=name)
    return str(_NEWS[news.what].format(player=player(entry, news.seat), name=name, teams=news.teams, left=news.left))


def _described(platoon: Platoon, *, kinds: bool = True) -> list[str]:
    """As it can be typed back."""
    ratings = platoon.ratings
    runs = groupby(team.kind for team in platoon.teams if kinds)
    parts = [f"{len([*teams])} {KIND_NAMES[kind]}" for kind, teams in runs]
    parts += [str(ROLE_NAMES[platoon.role])] * (platoon.role is not Role.PLATOON)
    parts += [str(MOTIVATION_NAMES[ratings.motivation])] if ratings.motivation else []
    parts += [str(SKILL_NAMES[ratings.skill])] if ratings.skill else []
    return parts + [f"{str(ARMOUR).lower()} {ratings.armour}"] * (ratings.armour is not None)


def _in_order(platoons: Sequence[Platoon]) -> list[Platoon]:
    """Each with its parts after it."""
    return sorted(platoons, key=lambda each: each.part_of or each.id)


def _indent(platoon: Platoon) -> str:
    return f"{PART} " if platoon.part_of else ""


def _parts(platoon: Platoon, room: int = 0) -> tuple[str, str, str]:
    """Its line, as `folded` takes it. Its profiles follow it, if they have `room`."""
    name = f"**{plain(platoon.name)}**"
    if not platoon.alive:
        return f"~~{_indent(platoon)}", name, "~~"
    made_of = make_up_line(platoon, room)
    parts = ["", *filter(None, [", ".join(_described(platoon, kinds=not made_of))])]
    if platoon.alive != platoon.teams:
        parts.append(_("left: {n}", n=len(platoon.alive)))
    worn = Counter(marker for team in platoon.alive for marker in team.markers)
    parts += [marker_name(each) + f" ×{n}" * (n < len(platoon.alive)) for each, n in worn.items()]
    return (
        _indent(platoon),
        name,
        " · ".join([*parts, *([f"*{_POSTS[platoon.post]}*"] if platoon.post in _POSTS else [])]) + made_of,
    )


def _fields(table: MissionTable, seat: int, platoons: Sequence[Platoon], room: int, *, own: bool) -> list[Field]:
    force, title = table.forces[seat], seat_label(MissionEntry.at(table), seat)
    lines = folded(_parts(each, room) for each in _in_order(platoons))
    if is_hidden(table, seat):
        secret = _("Your opponent sees only your reserves and what you put on the table.")
        unseen = _("The rest is secret for now.") if platoons else _("Its platoons are secret for now.")
        lines.append("🔒 " + (secret if own else unseen))
    if platoons and (own or not is_hidden(table, seat)):
        named = sum(each.counts for each in platoons)
        title += " · " + _("platoons: {n}, lost: {lost}", n=named, lost=platoons_lost(force.roster))
        if force.platoons not in (None, named):
            lines.append("⚠️ " + _("The count for this force was {n}, and the score uses that.", n=force.platoons))
    return [Field(title, "\n".join(part)) for part in chunks(lines or [_("Not named yet.")], FIELD_SIZE)]


def _transfer_menu(table: MissionTable, seat: int) -> Menu:
    options = [
        Option(str(_TRANSFERS[each.to].format(name=each.platoon.name)), each.key)
        for each in forces.transfers(table, seat)
    ]
    return Menu(_("Which platoon?"), "mission.answer", options[:MENU_SIZE], ("transfer", "", seat))


def read_sealed_row(table: MissionTable, seat: int) -> list[Button]:
    """For the owner of a sealed list, until its platoons are named."""
    force, label = table.forces[seat], _("Read my sealed list")
    if table.solo:
        label += f" · {seat_label(MissionEntry.at(table), seat)}"
    return [Button(label, "list.sealed", (seat,))] if force.seal and not (force.roster or table.verdict) else []


def _next_step(table: MissionTable, own: Sequence[int]) -> str:
    if table.verdict or not own:
        return ""
    if any(table.forces[seat].roster for seat in own):
        return _("`/mission split` divides a platoon, and `/mission losses` records its losses.")
    return _("Press **Name platoons** and paste your list, or pick a ready force.")


def forces_card(
    table: MissionTable,
    visible: Sequence[SeatPlatoon],
    own: Sequence[int],
    notes: Sequence[str] = (),
    saved: Sequence[str] = (),
) -> Card:
    """Private: it shows the viewer's own secrets. `saved` are the names of their saved forces."""
    room = (_CARD_ROOM - sum(map(len, [*notes, *("".join(_parts(each)) for _seat, each in visible)]))) // max(
        len(visible), 1
    )
    fields, buttons, entry = list[Field](), list[Button](), MissionEntry.at(table)
    for seat in sorted((0, 1), key=lambda seat: seat not in own):
        fields += _fields(table, seat, [each for owner, each in visible if owner == seat], room, own=seat in own)
    for seat in () if table.verdict else own:
        label = _("Add platoons") if forces.in_play(table, seat) else _("Name platoons")
        buttons.append(
            Button(
                f"{label} · {seat_label(entry, seat)}" if table.solo else label, "mission.enlist", (seat,), "primary"
            )
        )
    buttons += [button for seat in own for button in read_sealed_row(table, seat)]
    menus, more = force_rows(table, visible, own, saved)
    rows: list[Row] = [*(_transfer_menu(table, seat) for seat in own), *menus, [*buttons, *more]]
    return Card("📋 " + _("Platoons"), "\n".join(notes) or _next_step(table, own), Tone.INFO, fields, rows=rows)


def force_form(table: MissionTable, seat: int, pasted: str = "") -> Form:
    roster = () if forces.in_play(table, seat) else table.forces[seat].roster
    lines = (f"{_indent(each)}{each.name}: {', '.join(_described(each))}" for each in _in_order(roster))
    text = Input(
        "text",
        _("Paste your list, or type a platoon a line"),
        "paragraph",
        required=False,
        value=pasted or "\n".join(lines)[:MAX_TYPED],
        placeholder=_("HQ: 2 infantry, warrior\nRifles: 7\nPanzers: 4 tanks, confident veteran"),
        max_length=MAX_TYPED,
    )
    hint = _("Text, or a CSV or xlsx with the columns Platoon and Teams. It is used in place of the text.")
    file = Input("file", _("Or attach a file"), "file", required=False, description=hint)
    return Form(_("Name platoons"), "mission.enlisted", [text, file], (seat,))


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
