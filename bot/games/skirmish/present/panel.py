"""The private panel: a menu for each of a test's options over its exact odds, and reading what is picked in it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from bot.errors import Refusal, UnknownControl
from bot.games.skirmish.play.follow_ups import refusing_unreadable
from bot.games.skirmish.play.panel import FROM_LISTS, Panel, bounded, value_of, with_options
from bot.games.skirmish.play.rolls import AskedTest
from bot.games.skirmish.present.results import MAX_LABEL, byline, heading, outcome_of
from bot.games.skirmish.present.tables import effect_of
from bot.games.skirmish.present.working import hand_line, measured_lines, notes, side_name
from bot.games.skirmish.rules import request as limits
from bot.games.skirmish.rules.catalogue import FIRES, TARGETS, TESTS, missing
from bot.games.skirmish.rules.hands import check, passing, plan_of
from bot.games.skirmish.rules.modifiers import Modifier
from bot.games.skirmish.rules.odds import Odds, worst_of
from bot.games.skirmish.rules.reading import LONGEST, example, read_faces, read_option, write_more
from bot.games.skirmish.rules.request import MAX_ARMOUR, MAX_DISTANCE, MAX_TOTAL, Request
from bot.games.skirmish.rules.result import Who
from bot.games.skirmish.rules.terrain import COVERS, TERRAINS
from bot.i18n import Domain, Listed, Text, number, percent
from bot.integers import number_between
from bot.markup import quote, tidy
from bot.present.card import Button, Card, Field, Form, Input, Menu, Option, Tone
from bot.present.paging import page_of
from bot.present.wording import capital, minus

_ = Domain("skirmish")

WIDTH = 10
MAX_ROWS = 16


def bar(chance: Fraction) -> str:
    """A bar of `WIDTH` cells. Rounding never makes it look empty or full unless the chance is 0 or 1."""
    filled = "█" * min(round(chance * WIDTH), WIDTH - (chance < 1)) or "▏" * (chance > 0)
    return f"`{filled.ljust(WIDTH, '░')}`"


def _bars(request: Request, chances: Odds) -> list[str]:
    return [f"{bar(chance)} {outcome_of(request, key).name} **{percent(chance)}**" for key, chance in chances.items()]


def _distances(chances: Odds) -> list[str]:
    """Each distance or, when they are many, each run of distances; and the chance of getting at least that far."""
    spread = [(int(key), chance) for key, chance in chances.items()]
    step = -(-len(spread) // MAX_ROWS)
    runs = [spread[start : start + step] for start in range(0, len(spread), step)]
    sums = [sum((chance for _distance, chance in run), Fraction(0)) for run in runs]
    lines, reach = [], Fraction(1)
    for run, chance in zip(runs, sums, strict=True):
        span = "–".join(map(str, dict.fromkeys((run[0][0], run[-1][0]))))
        lines.append(f"{bar(chance / max(sums))} {span} cm **{percent(chance)}** · ≥ {percent(reach)}")
        reach -= chance
    mean = number(float(sum(distance * chance for distance, chance in spread)))
    return [*lines, _("On average {mean} cm. ≥ is the chance of getting at least that far.", mean=mean)]


def _grants(modifiers: tuple[Modifier, ...]) -> Listed:
    counts = Counter(str(modifier.name) for modifier in modifiers)
    return Listed(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def setup_lines(request: Request) -> list[str]:
    """What will be rolled."""
    test, hands, lines = TESTS[request.test], plan_of(request).hands, []
    if test.reads_total:
        return [_("Total: **{total}**", total=minus(request.total or 0))]
    for seat, hand in enumerate(hands):
        if not (line := hand_line(hand, terms_first=test.gives_distance)):
            continue
        if test.family == "check":
            needed, high = passing(request)
            line += f" {'≥' if high else '≤'} {needed}"
        lines.append(f"{side_name(request, seat)}: {line}" if len(hands) > 1 else line)
        if hand.rerolls:
            lines.append(_("Re-rolls: {reasons}", reasons=_grants(hand.rerolls)))
        if hand.forced:
            lines.append(_("Forced re-rolls: {reasons}", reasons=_grants(hand.forced)))
    return lines


def odds_card(asked_test: AskedTest, chances: Odds) -> Card:
    request, fields = asked_test.request, []
    moving = TESTS[request.test].gives_distance and not plan_of(request).barred
    lines = _distances(chances) if moving else _bars(request, chances)
    if request.repeats > 1:
        lines.insert(0, _("For each shot:") if request.shots else _("For each model:"))
        name = _("Heaviest result of the {count} rolls", count=request.repeats)
        fields.append(Field(name, "\n".join(_bars(request, worst_of(chances, request.repeats)))))
    text = "\n".join([*lines, "", *setup_lines(request), *notes(request), *measured_lines(asked_test)]).strip()
    return Card(f"📊 {heading(request)} · " + _("Odds"), text, Tone.INFO, fields, byline(asked_test))


NONE = "none"
MENUS_A_PAGE = 4
THEIR_SIDE = ("enemy_tv", "enemy_mods")

NAMES: dict[str, Text] = {
    "tv": _.lazy("Tactical Value"),
    "mods": _.lazy("Modifiers"),
    "enemy_tv": _.lazy("Enemy's TV"),
    "enemy_mods": _.lazy("Enemy's modifiers"),
    "more": _.lazy("Further models"),
    "leader_tv": _.lazy("TV of a leader within 20 cm"),
    "weapon": _.lazy("Weapon bonus"),
    "cover": _.lazy("Cover"),
    "armour": _.lazy("Target's armour"),
    "target": _.lazy("Kind of target"),
    "shots": _.lazy("Number of shots"),
    "total": _.lazy("Final total"),
    "models": _.lazy("Models caught"),
    "fire": _.lazy("Kind of fire"),
    "drive": _.lazy("How it moves"),
    "distance": _.lazy("Base move in cm"),
    "terrain": _.lazy("Terrain crossed"),
    "flat_tyres": _.lazy("Flat tyres"),
}
TYPED = ("weapon", "armour", "more", "total", "distance")
"""The options that can hold more than a menu offers."""

_FLAT = _.lazy("Weapon {value} (flat)")
_TVS = range(limits.MAX_TV + 1)
_LABELLED: dict[str, tuple[Text, Iterable[object]]] = {
    "tv": (_.lazy("TV {value}"), _TVS),
    "enemy_tv": (_.lazy("Enemy TV {value}"), _TVS),
    "leader_tv": (_.lazy("Leader TV {value}"), _TVS),
    "weapon": (_.lazy("Weapon {value}"), [*(f"{n}d6" for n in range(1, 7)), *(f"+{n}" for n in range(11)), "-1", "-2"]),
    "armour": (_.lazy("Armour {value}"), range(21)),
    "shots": (_.lazy("Shots: {value}"), range(1, limits.MAX_SHOTS + 1)),
    "total": (_.lazy("Total {value}"), range(10, 21)),
    "models": (_.lazy("Models: {value}"), range(1, limits.MAX_MODELS + 1)),
    "distance": (_.lazy("{value} cm"), range(5, 101, 5)),
    "flat_tyres": (_.lazy("Flat tyres: {value}"), range(limits.MAX_FLAT_TYRES + 1)),
}


def menus_of(test: str) -> list[str]:
    """The options that have a menu, the most used first."""
    declared = TESTS[test]
    options = [option for option in declared.options if option != "more"]
    if declared.mods:
        options.insert(1 if declared.opposed else min(len(options), MENUS_A_PAGE - 1), "mods")
    return options + ["enemy_mods"] * declared.opposed


def layout(test: str, picks: Sequence[Who], *, answering: bool) -> list[str]:
    """A panel's menus in order. After those of its models come the options that naming a model does not fill in."""
    options = list(THEIR_SIDE) if answering else menus_of(test)
    filled = {option for options in FROM_LISTS.values() for option in options} if picks else set()
    return [*picks, *sorted(options, key=filled.__contains__)]


def _model_menu(test: str, who: Who, options: Sequence[Option], state: str, *, answering: bool) -> Menu:
    if who == "unit" or answering:
        asked = _("Which model rolls?")
    else:
        asked = _("Who is the patient?") if TESTS[test].roles.second == "patient" else _("Against which model?")
    return Menu(asked, "panel.model", options, (state, who), 0)


def cover_label(cover: int | str) -> str:
    name, dice = (TERRAINS[cover].name, TERRAINS[cover].cover) if isinstance(cover, str) else (COVERS[cover], cover)
    return f"{name} ({dice}d6)" if dice else str(name)


def _choices(request: Request, option: str) -> Mapping[Any, object]:
    match option:
        case "cover":
            covers: list[int | str] = [*range(len(COVERS)), *TERRAINS]
            return {cover: cover_label(cover) for cover in covers}
        case "target":
            return TARGETS
        case "fire":
            return FIRES
        case "drive":
            return TESTS[request.test].drives
        case "terrain":
            return {key: terrain.name for key, terrain in TERRAINS.items()}
    label, usual = _LABELLED[option]
    current = getattr(request, option)
    values = dict.fromkeys(map(str, usual if current is None else [*usual, current]))
    if option == "weapon":
        return {value: label.format(value=value) if "d" in value else _FLAT.format(value=value) for value in values}
    nobody = {NONE: _("No leader within 20 cm")} if option == "leader_tv" else {}
    return {**nobody, **{value: label.format(value=value) for value in values}}


def _menu(request: Request, option: str, state: str, *, answering: bool) -> Menu:
    test, current = TESTS[request.test], getattr(request, option)
    called = option.removeprefix("enemy_") if answering else option
    many = isinstance(current, frozenset | tuple)
    if option in ("mods", "enemy_mods"):
        known = test.mods if option == "mods" else test.enemy_mods
        options = [Option(capital(one.name), one.key, effect_of(one), one.key in current) for one in known]
    else:
        chosen = set(map(str, current if many else [current]))
        labels = _choices(request, called).items()
        options = [Option(str(label), str(value), selected=str(value) in chosen) for value, label in labels]
    most = limits.MAX_TERRAINS if option == "terrain" else len(options) if many else 1
    return Menu(
        str(NAMES[called]), "panel.set", options, (state, menus_of(request.test).index(option)), int(not many), most
    )


def _from_their_side(asked_test: AskedTest, chances: Odds) -> Card:
    """The odds for the player who answers an opposed test."""
    request = asked_test.request
    if TESTS[request.test].mirrored and not request.more:
        turned = replace(
            request, tv=request.enemy_tv, mods=request.enemy_mods, enemy_tv=request.tv, enemy_mods=request.mods
        )
        swapped = dict(zip(chances, reversed(list(chances.values())), strict=True))
        return odds_card(replace(asked_test, request=turned), swapped)
    card = odds_card(asked_test, chances)
    return replace(card, text=_("Your side: **{side}**", side=side_name(request, 1)) + f"\n{card.text}")


def panel_card(
    asked_test: AskedTest,
    state: str,
    page: int,
    chances: Odds | Text,
    *,
    answering: bool,
    models: Mapping[Who, Sequence[Option]] | None = None,
) -> Card:
    """`state` is the asked test's key in the controls' ids. `chances` is the odds, or why there are none yet.

    `models` holds the units on offer for each part that has a menu.
    """
    models = models or {}
    request, test = asked_test.request, TESTS[asked_test.request.test]
    title = f"🎲 {heading(request)}"
    if isinstance(chances, Text):
        card = Card(title, f"{test.rule}\n\n👉 {chances}", Tone.WARNING, author=byline(asked_test))
    else:
        card = replace((_from_their_side if answering else odds_card)(asked_test, chances), title=title)
    options = layout(request.test, list(models), answering=answering)
    shown, coming = (page_of(options, number, MENUS_A_PAGE) for number in (page, page + 1))
    unready = isinstance(chances, Text)
    buttons = [Button(_("Roll"), "panel.roll", (state,), "success", "🎲", unready)]
    if len(options) > MENUS_A_PAGE:
        more = _("Target and shots") if {"target", "shots"} <= set(coming.items) else _("More options")
        buttons.append(Button(more if coming.number else _("Back"), "panel.page", (state, coming.number)))
    if test.opposed and not answering:
        buttons.append(Button(_("Let the opponent state their side"), "panel.call", (state,), disabled=unready))
    if not answering:
        buttons.append(Button(_("Type…"), "panel.form", (state,), emoji="✍️"))
    menus = [
        *(_model_menu(test.key, who, models[who], state, answering=answering) for who in models if who in shown.items),
        *(_menu(request, option, state, answering=answering) for option in shown.items if option not in models),
    ]
    return replace(card, footer=_("Nothing is rolled until you press Roll."), rows=[*menus, buttons])


def odds_with_buttons(asked_test: AskedTest, state: str, chances: Odds) -> Card:
    """The answer to `/odds`, with buttons to roll it or open it as a panel."""
    buttons = [Button(_("Roll"), "panel.roll", (state,), "success", "🎲"), Button(_("Adjust"), "panel.open", (state,))]
    return replace(odds_card(asked_test, chances), rows=[buttons])


def posted_card() -> Card:
    """What replaces a panel once it has rolled."""
    return Card(content="🎲 " + _("Posted in the channel."))


def wanted(request: Request) -> Text:
    return _.lazy("To see the odds and roll, choose: {option}.", option=NAMES[missing(request)[0]])


def panel_form(asked_test: AskedTest, state: str) -> Form:
    request, test = asked_test.request, TESTS[asked_test.request.test]
    inputs = []
    for option in (option for option in TYPED if option in test.options):
        value = getattr(request, option)
        text = write_more(value) if option == "more" else "" if value is None else str(value)
        hint = {"weapon": "2d6, 1d6+1, +2", "more": "4 veteran, 3"}.get(option, "")
        inputs.append(
            Input(option, str(NAMES[option]), required=False, value=text, placeholder=hint, max_length=LONGEST)
        )
    inputs.append(Input("label", _("What it is for"), required=False, value=asked_test.label, max_length=MAX_LABEL))
    if not test.reads_total:
        hint = "" if test.gives_distance else example(request)
        about = _("If you fill this in, the result is posted at once.")
        name = _("Faces rolled by hand")
        inputs.append(
            Input("dice", name, required=False, placeholder=hint[:100], description=about, max_length=LONGEST)
        )
    return Form(str(test.name), "panel.typed", inputs, (state,))


_MAXIMUM = {"armour": MAX_ARMOUR, "total": MAX_TOTAL, "distance": MAX_DISTANCE}


def ready_to_roll(asked_test: AskedTest) -> AskedTest:
    """The asked test, if it is valid and complete. Otherwise the refusal names the menu to use."""
    check(asked_test.request)
    if missing(asked_test.request):
        raise Refusal(wanted(asked_test.request))
    return asked_test


def with_pick(panel: Panel, menu: int, picked: str) -> Panel:
    """The panel after a pick in the menu at this place in `menus_of`. Several values come joined by commas."""
    test = panel.asked_test.request.test
    with refusing_unreadable():
        option = menus_of(test)[menu]
        value = None if (option, picked) == ("leader_tv", NONE) else value_of(test, option, picked)
        asked_test = with_options(panel.asked_test, **{option: value})
        bounded(asked_test.request)
    if panel.call and option not in THEIR_SIDE:
        raise UnknownControl
    return replace(panel, asked_test=asked_test)


def with_answers(asked_test: AskedTest, answers: Mapping[str, str]) -> AskedTest:
    """The asked test after the panel's form. It has `typed` faces only if the form gave some."""
    asked_test, test = (
        replace(asked_test, label=tidy(answers.get("label", "")), typed=()),
        TESTS[asked_test.request.test],
    )
    for option in (option for option in TYPED if option in test.options):
        asked_test = with_options(asked_test, **{option: _typed(test.key, option, answers.get(option, "").strip())})
    if faces := answers.get("dice", "").strip():
        return replace(ready_to_roll(asked_test), typed=read_faces(asked_test.request, faces))
    return asked_test


def _typed(test: str, option: str, text: str) -> Any:
    if option not in _MAXIMUM:
        return read_option(test, option, text) if text or option == "more" else None
    number = number_between(text.lower().removesuffix("cm"), 0, _MAXIMUM[option])
    if text and number is None:
        raise Refusal(
            _.lazy(
                "{option}: type a whole number from 0 to {most}, not “{typed}”.",
                option=NAMES[option],
                most=_MAXIMUM[option],
                typed=quote(text),
            )
        )
    return number
