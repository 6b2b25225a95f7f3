"""The private cards on which a player checks how their list was read, answers what is open, and changes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.missions.present.profiles.words import rating_options, rating_text
from bot.games.missions.rules.forces.generic import GENERIC, USUAL
from bot.games.missions.rules.forces.listed import ARMOUR, PART, ROLE_NAMES
from bot.games.missions.rules.forces.proposal import Group, Proposal, ProposedPlatoon
from bot.games.missions.rules.table.platoons import MAX_PLATOON_TEAMS, Role
from bot.i18n import Domain, Listed, Text
from bot.markup import clip, plain
from bot.present.card import MENU_SIZE, Button, Card, Field, Menu, Option, Row, Tone
from bot.present.paging import chunks

_ = Domain("lists")

_PAGE = 3200
_BY_BUTTON = 10
"""The counts that take one tap."""


@dataclass(frozen=True, slots=True)
class Review:
    """What waits in a draft. Each change makes a new one, so a second tap on a button does the same as the first."""

    seat: int
    proposal: Proposal
    notes: tuple[str, ...] = ()
    text: str = ""
    """The list as it was pasted, if a form can hold it."""


def _class_name(group: Group) -> str:
    return str(GENERIC[group.key].name) if group.key else "❓"


def _what(group: Group) -> str:
    return group.label or _class_name(group)


def _group(group: Group) -> str:
    about = [_class_name(group)] * bool(group.label) + [_("unarmed")] * group.unarmed
    about += [f"{str(ARMOUR).lower()} {'/'.join(map(str, group.armour))}"] * bool(group.armour)
    return f"{group.count or '❓'} × {plain(_what(group))}" + (f" · *{', '.join(about)}*" if about else "")


def _platoon(platoon: ProposedPlatoon) -> str:
    head = [f"{PART} " * platoon.part + f"**{plain(platoon.name)}**"]
    head += [rating_text(rating)] if any(rating := (platoon.motivation, platoon.skill)) else []
    head += [str(ROLE_NAMES[platoon.role])] * (platoon.role is not Role.PLATOON)
    unused = clip(plain(" · ".join(platoon.unused)), 1500)
    lines = [f"- {_group(group)}" for group in platoon.groups]
    return "\n".join([" · ".join(head), *lines, *(["- " + _("Not used: {words}", words=unused)] * bool(unused))])


def _pages(review: Review) -> list[list[str]]:
    proposal = review.proposal
    lines = [*map(_platoon, proposal.platoons)]
    if proposal.left_out:
        lines += ["\n**" + _("Lines left out") + "**", *(f"- {plain(line)}" for line in proposal.left_out)]
    notes = [*review.notes, *([_("Points and page numbers are not used.")] * proposal.priced)]
    return chunks([*lines, *(f"\n{note}" if not place else note for place, note in enumerate(notes))], _PAGE) or [[]]


def _class_menu(group: Group, args: tuple[str, int, int, int]) -> Menu:
    options = [Option(str(each.name), key, selected=key == group.key) for key, each in GENERIC.items()]
    return Menu(_("Class of team"), "list.class", options[:MENU_SIZE], args)


def _count_menu(placeholder: str, first: int, count: int | None, args: tuple[str, int, int, int]) -> Menu:
    options = [Option(_("Teams: {n}", n=n), str(n), selected=n == count) for n in range(first, first + MENU_SIZE)]
    return Menu(placeholder, "list.count", options, args)


def _question(proposal: Proposal, draft: str, place: int, at: int) -> tuple[str, list[Row]]:
    group, args = proposal.platoons[place].groups[at], (draft, place, at, 0)
    names = clip(str(Listed(f"**{plain(proposal.platoons[each].name)}**" for each in proposal.twins(place))), 400)
    if not group.key:
        usual = [Button(str(GENERIC[key].name), "list.is", (*args, key), "primary") for key in USUAL.values()]
        asked = (
            _("{platoons}: what is “{name}”?", platoons=names, name=plain(group.label))
            if group.label
            else _("{platoons}: what class are its teams?", platoons=names)
        )
        return asked, [usual, _class_menu(group, args)]
    asked = _("{platoons}: how many teams of {name}?", platoons=names, name=plain(_what(group)))
    if group.said:
        asked += " " + _("The list says “{words}”.", words=plain(group.said))
    counts = [Button(str(n), "list.has", (*args, n), "primary") for n in range(1, _BY_BUTTON + 1)]
    return asked, [counts, _count_menu(_("More teams"), _BY_BUTTON + 1, None, args)]


def _choices(proposal: Proposal, draft: str) -> list[Row]:
    rows: list[Row] = []
    if any(not (each.motivation and each.skill) for each in proposal.platoons):
        rows.append(Menu(_("Ratings, for the platoons that lack them"), "list.rated", rating_options(), (draft, -1)))
    options = [Option(each.name, str(place)) for place, each in enumerate(proposal.platoons)]
    return [*rows, Menu(_("Change a platoon"), "list.platoon", options, (draft,))]


def review_card(review: Review, draft: str, page: int = 0) -> Card:
    proposal, pages = review.proposal, _pages(review)
    page %= len(pages)
    buttons = [Button(_("Edit the text"), "list.text", (draft,))] * bool(review.text)
    if len(pages) > 1:
        label = _("Next page ({page} of {pages})", page=page + 1, pages=len(pages))
        buttons.append(Button(label, "list.show", (draft, page + 1)))
    if question := proposal.open_question():
        asked, rows = _question(proposal, draft, *question)
        buttons.insert(0, Button(_("Leave it out"), "list.has", (draft, *question, 0, 0)))
        field = Field("❓ " + _("Questions left: {n}", n=proposal.questions()), asked)
    else:
        rows = _choices(proposal, draft)
        buttons.insert(0, Button(_("Use this force"), "list.use", (draft,), "success", disabled=not proposal.platoons))
        field = Field(
            _size(proposal.platoons), _("The classes are my proposal, with generic numbers that you can edit later.")
        )
    return Card(
        "📋 " + _("Your list, as I read it"),
        "\n".join(pages[page]),
        Tone.WARNING if question else Tone.INFO,
        [field],
        footer=_("Nothing changes until you press “Use this force”."),
        rows=[*rows, buttons],
    )


def _size(platoons: Sequence[ProposedPlatoon]) -> str:
    counted = sum(each.role is Role.PLATOON and not each.part for each in platoons)
    teams = sum(group.count or 0 for each in platoons for group in each.groups)
    return _("Platoons: {platoons} · teams: {teams}", platoons=counted, teams=teams)


def platoon_card(review: Review, draft: str, place: int, at: int) -> Card:
    """The menus for class and count are about the group `at`."""
    platoon, args = review.proposal.platoons[place], (draft, place, at, 1)
    group = platoon.groups[at]
    groups = [Option(_what(each), str(n), selected=n == at) for n, each in enumerate(platoon.groups)]
    first = 1 if (group.count or 0) <= MENU_SIZE - 5 else MAX_PLATOON_TEAMS - MENU_SIZE + 1
    roles = [
        Button(_("Make it: {role}", role=title), "list.role", (draft, place, role))
        for role, title in ROLE_NAMES.items()
        if role is not platoon.role
    ]
    return Card(
        "📋 " + _("Change a platoon"),
        _platoon(platoon),
        Tone.INFO,
        rows=[
            Menu(_("Which teams?"), "list.group", groups, (draft, place)) if len(groups) > 1 else [],
            _class_menu(group, args),
            _count_menu(_("How many teams?"), first, group.count, args),
            Menu(_("Ratings"), "list.rated", rating_options((platoon.motivation, platoon.skill)), (draft, place)),
            [
                Button(_("Done"), "list.show", (draft, 0), "primary"),
                *roles,
                Button(_("Leave out {name}", name=_what(group)), "list.has", (*args, 0), "danger"),
            ],
        ],
    )


def paste_card(why: Text, seat: int) -> Card:
    return Card(content=f"⚠️ {why}", rows=[[Button(_("Paste it in a form"), "mission.enlist", (seat,), "primary")]])
