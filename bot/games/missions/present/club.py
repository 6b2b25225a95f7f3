"""The private panel and the forms in which an organiser edits a club's mission."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from bot.games.missions.present.briefs import brief_card
from bot.games.missions.present.table.words import heading
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.club import building
from bot.games.missions.rules.club.building import rules_on_offer
from bot.games.missions.rules.club.design import MAX_AMBUSH, MAX_NAME, MAX_TEXT, Design
from bot.games.missions.rules.club.distances import LABELS, usual_distances
from bot.games.missions.rules.club.editing import TEXTS
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.procedure import Side
from bot.i18n import Domain, Text
from bot.present.card import Button, Card, Form, Input, Option, Tone
from bot.present.paging import menus_for

_ = Domain("club")

Part = Literal["texts", "rules", "distances", "reserves", "picture"]


def _texts(design: Design) -> list[Input]:
    inputs = [Input("name", _("Name"), value=design.name, max_length=MAX_NAME)]
    for key, label in TEXTS.items():
        hint = _("For the players to apply.") if key == "club_rules" else _("Leave it empty for the base mission's.")
        inputs.append(
            Input(key, str(label), "paragraph", False, getattr(design, key), description=hint, max_length=MAX_TEXT)
        )
    return inputs


def _rules(design: Design) -> list[Input]:
    offered = rules_on_offer(MISSIONS[design.based_on])
    options = [Option(str(rule.name), rule.key, selected=rule.key in design.special_rules) for rule in offered]
    hint = _("The rules for reserves follow from the Reserves form.")
    return [Input("rules", _("Special rules"), "menu", False, description=hint, options=options, most=len(options))]


def _distances(design: Design) -> list[Input]:
    own = dict(design.distances)
    return [
        Input(
            key,
            str(LABELS[key]),
            required=False,
            value=str(own.get(key, usual)),
            description=_("In inches. The pack has {distance}.", distance=Inches(usual)),
            max_length=10,
        )
        for key, usual in usual_distances(design.based_on).items()
    ]


def _reserves(design: Design) -> list[Input]:
    def menu(side: Side) -> Input:
        options = [
            Option(str(name), key, selected=key == design.holding(side)) for key, name in building.HOLDINGS.items()
        ]
        return Input(
            side,
            str(building.RESERVE_TITLES[side]),
            "menu",
            description=_("At least half the platoons."),
            options=options,
        )

    counts = [Option(str(n), str(n), selected=n == design.ambush) for n in range(1, MAX_AMBUSH + 1)]
    ambush = Input(
        "ambush", _("Platoons in ambush"), "menu", description=_("If a special rule allows one."), options=counts
    )
    return [*(menu(side) for side in Side if building.may_change_reserves(MISSIONS[design.based_on], side)), ambush]


def _picture(_design: Design) -> list[Input]:
    hint = _("It stands in for the drawn map. Send the form empty to go back to that.")
    return [Input("picture", _("Map picture"), "file", required=False, description=hint)]


PARTS: dict[Part, tuple[Text, Callable[[Design], list[Input]]]] = {
    "texts": (_.lazy("Name and texts"), _texts),
    "rules": (_.lazy("Special rules"), _rules),
    "distances": (_.lazy("Distances"), _distances),
    "reserves": (_.lazy("Reserves"), _reserves),
    "picture": (_.lazy("Map picture"), _picture),
}


def part_form(design: Design, part: Part, reference: str) -> Form:
    """`reference` is the mission's or, for a new one, its base's."""
    title, inputs = PARTS[part]
    return Form(str(title), "club.edited", inputs(design), (reference, part))


def editor_card(mission: Mission, notice: str = "") -> Card:
    assert mission.club is not None
    design, reference = mission.club.design, mission.reference
    parts = [
        Button(str(title), "club.edit", (reference, part, ""))
        for part, (title, inputs) in PARTS.items()
        if inputs(design)
    ]
    tools = [
        Button(_("Read the whole brief"), "mission.brief", (reference,), "primary"),
        Button(_("Export"), "club.export", (reference,)),
        Button(_("Delete"), "club.delete", (reference,), "danger"),
    ]
    footer = _("An edit changes no game, post or round that has this mission already.")
    return replace(brief_card(mission), content=notice, footer=footer, rows=[parts, tools])


def saved_notice(mission: Mission) -> str:
    return "✅ " + _("Saved. Use it like any other: `/mission brief mission:{n}`.", n=mission.number)


def picker(missions: list[Mission], job: str) -> Card:
    options = [Option(heading(each), str(each.number)) for each in missions]
    title = _("Which mission do you start from?") if job == "create" else _("Which mission?")
    return Card(title, tone=Tone.INFO, rows=menus_for("", "club.pick", options, (job,)))


def delete_question(mission: Mission) -> Card:
    text = _(
        "Tables and posts that have it play on. Its buttons elsewhere, and a league round that has yet to open, stop "
        "working."
    )
    buttons = [Button(_("Delete"), "club.deleted", (mission.reference,), "danger"), Button(_("Keep it"), "dismiss")]
    return Card("⚠️ " + _("Delete {name}?", name=heading(mission)), text, Tone.WARNING, rows=[buttons])
