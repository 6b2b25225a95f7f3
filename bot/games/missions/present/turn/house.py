"""A table's house rules: their panel and forms, and how a change of them is asked for and told."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from bot.games.missions.play.house import differences, with_values
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.turn.house import HouseRules, limits_of
from bot.i18n import Domain, Text
from bot.markup import clip, mention
from bot.play.corrections import AGREED_BY
from bot.play.game import ConsentRequest, Game
from bot.present.card import FIELD_SIZE, Button, Card, Field, Form, Input, Option, Question, Tone
from bot.store.records import Event, Json

_ = Domain("artillery")

Topic = Literal["moving", "shooting", "bombardment", "charge", "melee", "morale"]

USUAL = HouseRules()
TITLE = _.lazy("House rules")


@dataclass(frozen=True, slots=True)
class Setting:
    name: Text
    """It fits the label of a form's field."""
    unit: Literal["", "modifier", "factor", "inches", "scores"] = ""
    choices: tuple[Text, Text] | None = None
    """What True and False mean."""


_YES_NO = (_.lazy("Yes"), _.lazy("No"))
_SKILL_TEST = _.lazy("A skill test")

TOPICS: dict[Topic, tuple[Text, dict[str, Setting]]] = {
    "moving": (
        _.lazy("Movement"),
        {
            "double_move": Setting(_.lazy("Move at the double"), "factor"),
            "double_shots": Setting(_.lazy("Shots at a team at the double"), "factor"),
            "dig_in_by_skill": Setting(_.lazy("Digging in"), choices=(_SKILL_TEST, _.lazy("No die"))),
            "unbog_by_skill": Setting(_.lazy("Freeing a bogged team"), choices=(_SKILL_TEST, _.lazy("On 2+"))),
        },
    ),
    "shooting": (
        _.lazy("Shooting"),
        {
            "long_range_to_hit": Setting(_.lazy("To hit at long range"), "modifier"),
            "long_range_armour": Setting(_.lazy("Armour at long range"), "modifier"),
            "single_shot_to_hit": Setting(_.lazy("To hit with rate 1, moved or pinned"), "modifier"),
            "over_six_misses": Setting(_.lazy("A score over 6"), choices=(_.lazy("Cannot hit"), _.lazy("Hits on a 6"))),
        },
    ),
    "bombardment": (
        _.lazy("Bombardment"),
        {
            "bombardment_hits": Setting(_.lazy("To hit: conscript, trained, veteran"), "scores"),
            "later_try_to_hit": Setting(_.lazy("To hit, for each failed try"), "modifier"),
            "bombardment_top_armour": Setting(
                _.lazy("Tanks save with"), choices=(_.lazy("Top armour"), _.lazy("Side armour"))
            ),
            "bombardment_pins": Setting(_.lazy("Hits that pin")),
        },
    ),
    "charge": (
        _.lazy("The charge"),
        {
            "charge": Setting(_.lazy("Length of a charge"), "inches"),
            "tank_terror": Setting(_.lazy("Infantry test to assault tanks"), choices=_YES_NO),
            "defensive_fire": Setting(_.lazy("Reach of defensive fire"), "inches"),
            "hits_to_repel": Setting(_.lazy("Hits that drive it back")),
            "tanks_to_repel": Setting(_.lazy("Tanks stopped that drive it back")),
        },
    ),
    "melee": (
        _.lazy("Close combat"),
        {
            "assault_reach": Setting(_.lazy("Teams fight within"), "inches"),
            "tanks_hit_tanks": Setting(_.lazy("Tanks hit tanks"), choices=_YES_NO),
            "consolidation": Setting(_.lazy("The winner's move"), "inches"),
        },
    ),
    "morale": (
        _.lazy("Morale"),
        {
            "failed_platoon_destroyed": Setting(
                _.lazy("A platoon that fails"),
                choices=(_.lazy("Is destroyed"), _.lazy("Is pinned down; tanks bail out")),
            ),
            "company_tests_at_half": Setting(
                _.lazy("A company tests when it has lost"),
                choices=(_.lazy("Half its platoons"), _.lazy("Over half its platoons")),
            ),
        },
    ),
}
SETTINGS = {key: setting for _name, settings in TOPICS.values() for key, setting in settings.items()}


def value_of(rules: HouseRules, key: str) -> str:
    setting, value = SETTINGS[key], getattr(rules, key)
    if setting.choices:
        return str(setting.choices[not value])
    if setting.unit == "scores":
        return " ".join(f"{each}+" for each in value)
    return {"modifier": f"+{value}", "factor": f"×{value}", "inches": str(Inches(value))}.get(setting.unit, str(value))


def house_button() -> Button:
    return Button(str(TITLE), "house.panel", emoji="⚖️")


def house_fields(rules: HouseRules) -> list[Field]:
    """For a table's card: where it departs from our rulings."""
    lines = [f"{SETTINGS[key].name}: **{value_of(rules, key)}**" for key in differences(USUAL, rules)]
    return [Field(f"⚖️ {TITLE}", clip("\n".join(lines), FIELD_SIZE))] if lines else []


def panel(rules: HouseRules, *, may_change: bool) -> Card:
    changed = differences(USUAL, rules)

    def line(key: str) -> str:
        ours = " ✏️ " + _("(ours: {value})", value=value_of(USUAL, key)) if key in changed else ""
        return f"{SETTINGS[key].name}: **{value_of(rules, key)}**{ours}"

    buttons = [Button(str(name), "house.form", (topic,)) for topic, (name, _settings) in TOPICS.items()]
    buttons += [Button(_("Back to our rulings"), "house.reset", emoji="↩️")] if changed else []
    text = _("These rulings on the base game are from memory and unverified, so a table can change each of them.")
    return Card(
        f"⚖️ {TITLE}",
        text + (" " + _("Pick a topic. A change needs your opponent's yes.") if may_change else ""),
        Tone.INFO,
        [Field(str(name), "\n".join(map(line, settings))) for name, settings in TOPICS.values()],
        rows=[buttons] if may_change else [],
    )


def _input(rules: HouseRules, key: str) -> Input:
    setting, value = SETTINGS[key], getattr(rules, key)
    if setting.choices:
        meanings = zip((True, False), setting.choices, strict=True)
        options = [Option(str(name), str(int(each)), selected=each == value) for each, name in meanings]
        return Input(key, str(setting.name), "menu", options=options)
    hint = _("Ours: {value}.", value=value_of(USUAL, key))
    if setting.unit == "scores":
        return Input(key, str(setting.name), value=value_of(rules, key), description=hint, max_length=20)
    low, high = limits_of(key)
    if setting.unit == "inches":
        hint += " " + _("In inches, from {low} to {high}.", low=low, high=high)
    else:
        hint += " " + _("From {low} to {high}.", low=low, high=high)
    return Input(key, str(setting.name), value=str(value), description=hint, max_length=6)


def form(rules: HouseRules, topic: Topic) -> Form:
    name, settings = TOPICS[topic]
    return Form(str(name), "house.change", [_input(rules, key) for key in settings], (topic,))


def _changes(data: Mapping[str, Any]) -> list[str]:
    was, now = (with_values(USUAL, data[when]) for when in ("was", "now"))
    return [f"{SETTINGS[key].name}: {value_of(was, key)} → **{value_of(now, key)}**" for key in data["now"]]


def describe_change(event: Event) -> str:
    data: Json = event.data
    if AGREED_BY in data:
        asker, other = mention(int(data["by_user"])), mention(int(data[AGREED_BY]))
        title = _("House rules, as {user} asked and {other} agreed:", user=asker, other=other)
    else:
        title = _("The house rules have changed:")
    return "\n".join([f"⚖️ {title}", *_changes(data)])


def question(_game: Game, request: ConsentRequest) -> Question:
    asked = _("{user} would play this table with:", user=mention(request.asker))
    return Question(
        _("Change the house rules?"), "\n".join([asked, *_changes(request.data)]), _("Agree"), _("Keep the rules")
    )
