"""The private cards on which a player reads a force's profiles and edits a platoon's, and the form for the numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.play.profiles import reference
from bot.games.missions.present.profiles import words
from bot.games.missions.present.table.words import seat_label
from bot.games.missions.rules.forces.editing import kinds_are_fixed, rating_of
from bot.games.missions.rules.forces.fitting import Spec, groups, lacks_profiles, own_specs, specs_of
from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.forces.numbers import typed_numbers
from bot.games.missions.rules.table.platoons import VEHICLES, Platoon, TeamKind
from bot.games.missions.rules.table.profiles import MAX_PROFILE_NAME, Profile
from bot.games.missions.rules.table.state import MissionTable, known_platoons
from bot.i18n import Domain
from bot.markup import clip, plain
from bot.present.card import (
    DESCRIPTION_SIZE,
    MENU_SIZE,
    Args,
    Button,
    Card,
    Field,
    Form,
    Input,
    Menu,
    Option,
    Row,
    Tone,
)
from bot.present.paging import Page, page_of

_ = Domain("profiles")

_ON_A_PAGE = 10


@dataclass(frozen=True, slots=True)
class ForceView:
    """A force as its viewer has it: their own with any unsent edits, or what they know of the enemy's."""

    table: MissionTable
    seat: int
    roster: Sequence[Platoon]
    own: bool = True

    @property
    def editable(self) -> bool:
        return self.own and not self.table.verdict

    @property
    def unsent(self) -> list[Platoon]:
        stored = self.table.forces[self.seat].roster
        return [each for each in self.roster if each not in stored]


def teams_key(places: Sequence[int]) -> str:
    """Some of a platoon's teams, in a control."""
    return f"{sum(1 << place for place in places):x}"


def places_in(key: str) -> list[int]:
    teams = int(key, 16)
    return [place for place in range(teams.bit_length()) if teams >> place & 1]


def _number_text(spec: Spec) -> str:
    return "\n".join(words.number_lines(spec)) or _("No profile yet.")


def profile_page(roster: Sequence[Platoon], page: int) -> tuple[list[Field], Page[Spec]]:
    """Each profile once, with the platoons that have it."""
    users: dict[Spec, list[str]] = {}
    for platoon in roster:
        for spec, places in groups(platoon).items():
            users.setdefault(spec, []).append(f"{plain(platoon.name)} ×{len(places)}")
    shown = page_of([*users], page, _ON_A_PAGE)
    return [
        Field(plain(words.spec_name(spec)), f"{_number_text(spec)}\n*{clip(', '.join(users[spec]), 150)}*")
        for spec in shown.items
    ], shown


def _unsent_notice(view: ForceView) -> list[str]:
    if not (names := clip(", ".join(plain(each.name) for each in view.unsent), 300)):
        return []
    if view.table.battle:
        return ["⏳ " + _("Not in force yet: {names}. Send the changes, and your opponent allows them.", names=names)]
    return ["⏳ " + _("Not in force yet: {names}. Send the changes, and your opponent is told.", names=names)]


def _sending(view: ForceView) -> list[Button]:
    return [Button(_("Send the changes"), "profiles.send", (view.seat,), "success")] if view.unsent else []


def _gaps(roster: Sequence[Platoon]) -> list[str]:
    bare, unrated = sum(map(lacks_profiles, roster)), sum(None in rating_of(each) for each in roster)
    lines = [_("Platoons with teams that have no profile: {n}. You are asked for their numbers as you play.", n=bare)]
    return lines * bool(bare) + [_("Platoons that lack a rating: {n}.", n=unrated)] * bool(unrated)


def _force_menus(view: ForceView) -> list[Row]:
    platoons = [
        Option(
            each.name,
            reference(each),
            clip(" · ".join([words.rating_text(rating_of(each)), *words.make_up(each)]), DESCRIPTION_SIZE),
        )
        for each in view.roster
    ]
    unrated = words.rating_options() if any(None in rating_of(each) for each in view.roster) else []
    return [
        Menu(_("Edit a platoon"), "profiles.platoon", platoons, (view.seat,)),
        Menu(_("Fill in every missing rating"), "profiles.rate-all", unrated, (view.seat,)),
    ]


def profiles_card(view: ForceView, page: int = 0, notice: str = "") -> Card:
    table, seat, entry = view.table, view.seat, MissionEntry.at(view.table)
    fields, shown = profile_page(view.roster, page)
    text = [notice, *_unsent_notice(view), *(_gaps(view.roster) if view.editable else ())]
    changes = _sending(view) + [Button(_("Discard them"), "profiles.discard", (seat,))] * bool(view.unsent)
    if view.editable and any(map(lacks_profiles, view.roster)):
        changes.append(Button(_("Give them generic profiles"), "profiles.complete", (seat,), "primary"))
    if view.own and view.roster:
        changes.append(save_button(seat))
    ways = [Button(_("More profiles"), "profiles.show", (seat, shown.number + 1))] if shown.label else []
    if known_platoons(table, 1 - seat) or table.solo or not view.own:
        ways.append(Button(_("The other force"), "profiles.show", (1 - seat, 0)))
    return Card(
        " · ".join(filter(None, ["📐 " + _("Profiles"), seat_label(entry, seat), shown.label])),
        "\n".join(filter(None, text)) or ("" if view.roster else _("There are no platoons to show.")),
        Tone.INFO,
        fields,
        footer=words.legend(),
        rows=[*(_force_menus(view) if view.editable else ()), changes, [*ways, platoons_button()]],
    )


def platoons_button() -> Button:
    return Button(_("Platoons"), "mission.forces", emoji="📋")


def save_button(seat: int) -> Button:
    return Button(_("Save this force"), "forces.save", (seat,), emoji="💾")


def _teams_menu(platoon: Platoon, places: Sequence[int], args: Args) -> Menu:
    """The teams that are alike, and then as many single teams as fit."""
    alike = [
        Option(f"{words.spec_name(spec)} · {words.team_numbers(each)}"[:DESCRIPTION_SIZE], teams_key(each))
        for spec, each in groups(platoon).items()
        if 1 < len(each) < len(platoon.teams)
    ]
    single = [
        Option(team.name, teams_key([place]), words.spec_name(spec))
        for place, (team, spec) in enumerate(zip(platoon.teams, specs_of(platoon), strict=True))
    ]
    whole = [Option(_("All its teams"), teams_key(range(len(single))))]
    options = [*whole, *alike, *single[len(whole) + len(alike) - MENU_SIZE :]] if single[1:] else []
    hint = _("Teams: {numbers}. Pick others", numbers=clip(words.team_numbers(places), 60))
    return Menu(hint, "profiles.teams", options, args, most=max(len(options), 1))


def _spec_menus(view: ForceView, kinds: set[TeamKind], args: Args) -> list[Row]:
    """Those of the teams' own kind come first, and alone once that cannot change."""

    def options(specs: dict[str, Spec]) -> list[Option]:
        offered = sorted(specs.items(), key=lambda each: each[1].kind not in kinds)
        return [
            Option(words.spec_name(spec), key, clip(" · ".join(words.number_lines(spec)), DESCRIPTION_SIZE))
            for key, spec in offered
            if {spec.kind} == kinds or not kinds_are_fixed(view.table, view.seat)
        ][:MENU_SIZE]

    ours = {key: Spec.generic(key) for key in GENERIC}
    return [
        Menu(_("Give them a generic profile"), "profiles.give", options(ours), args),
        Menu(_("Give them one of yours"), "profiles.copy", options(own_specs(view.roster)), args),
    ]


def editor_card(view: ForceView, platoon: Platoon, places: Sequence[int] = (), spread: str = "") -> Card:
    """`places` are the teams that the controls change. `spread` names an edit that other platoons may want."""
    alike, seat = groups(platoon), view.seat
    places = places or next((each for spec, each in alike.items() if spec.profile is None), next(iter(alike.values())))
    whole, args = (seat, reference(platoon)), (seat, reference(platoon), teams_key(places))
    fields = [
        Field(
            "👉 " * (len(alike) > 1 and each == [*places])
            + f"{plain(words.spec_name(spec))} · {words.team_numbers(each)}",
            _number_text(spec),
        )
        for spec, each in alike.items()
    ]
    following = view.roster[([*view.roster].index(platoon) + 1) % len(view.roster)]
    buttons = [
        Button(_("Edit the numbers"), "profiles.numbers", args, "primary"),
        *([Button(_("Same in the other platoons"), "profiles.spread", (seat, spread))] if spread else []),
        *_sending(view),
        *([Button(_("Next platoon"), "profiles.platoon", (seat, reference(following)))] if view.roster[1:] else []),
        Button(_("All profiles"), "profiles.show", (seat, 0)),
    ]
    chosen = _("The controls change these teams: **{numbers}**.", numbers=words.team_numbers(places))
    return Card(
        f"📐 {plain(platoon.name)} · {words.rating_text(rating_of(platoon))}",
        "\n".join([*_unsent_notice(view), *[chosen] * (len(platoon.teams) > 1)]),
        Tone.INFO,
        fields,
        footer=words.legend(),
        rows=[
            Menu(_("Motivation and skill"), "profiles.rate", words.rating_options(rating_of(platoon)), args),
            _teams_menu(platoon, places, whole),
            *_spec_menus(view, {platoon.teams[place].kind for place in places}, args),
            buttons,
        ],
    )


def numbers_form(kind: TeamKind, profile: Profile, args: Args) -> Form:
    typed = typed_numbers(profile)

    def line(key: str, label: str, hint: str = "", *, required: bool = True) -> Input:
        return Input(key, label, "line", required, typed[key], description=hint, max_length=MAX_PROFILE_NAME)

    if kind in VEHICLES:
        third = line("armour", _("Armour"), _("Front/side/top, as in 6/4/1"), required=kind is TeamKind.TANK)
    else:
        third = line("assault", _("Tank assault"), _("Its anti-tank against top armour, in an assault"))
    weapons = Input(
        "weapons",
        _("Weapons, one on each line"),
        "paragraph",
        required=False,
        value=typed["weapons"],
        placeholder=_("Gun 28 2 10 3+\nMG 16 3 2 6\nArtillery 72 3 4+ smoke"),
        description=_("Gun, MG, Small arms or Artillery; then range, rate of fire, anti-tank and firepower"),
        max_length=400,
    )
    inputs = [
        line("name", _("Name"), required=False),
        line("move", _("Move"), _("Inches in the open and in rough going, as in 12/8")),
        third,
        weapons,
    ]
    return Form(_("Edit the numbers"), "profiles.numbered", inputs, args)
