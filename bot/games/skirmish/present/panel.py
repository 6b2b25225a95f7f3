"""The private panel: a menu for each of a test's options, over its live odds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.games.skirmish.play.orders import Order
from bot.games.skirmish.play.panel import FROM_LISTS
from bot.games.skirmish.present.odds import odds_card
from bot.games.skirmish.present.results import MAX_LABEL, byline, heading
from bot.games.skirmish.present.tables import effect_of
from bot.games.skirmish.present.working import side_name
from bot.games.skirmish.rules import request as limits
from bot.games.skirmish.rules.catalogue import FIRES, TARGETS, TESTS, missing
from bot.games.skirmish.rules.odds import Odds
from bot.games.skirmish.rules.reading import LONGEST, write_more
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.result import Who
from bot.games.skirmish.rules.terrain import COVERS, TERRAINS
from bot.games.skirmish.rules.typed import example
from bot.i18n import Domain, Text
from bot.present.card import Button, Card, Form, Input, Menu, Option, Tone
from bot.present.paging import page_of
from bot.present.wording import capital

_ = Domain("skirmish")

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


def _from_their_side(order: Order, chances: Odds) -> Card:
    """The odds for the player who answers an opposed test."""
    request = order.request
    if TESTS[request.test].mirrored and not request.more:
        turned = replace(
            request, tv=request.enemy_tv, mods=request.enemy_mods, enemy_tv=request.tv, enemy_mods=request.mods
        )
        swapped = dict(zip(chances, reversed(list(chances.values())), strict=True))
        return odds_card(replace(order, request=turned), swapped)
    card = odds_card(order, chances)
    return replace(card, text=_("Your side: **{side}**", side=side_name(request, 1)) + f"\n{card.text}")


def panel_card(
    order: Order,
    state: str,
    page: int,
    chances: Odds | Text,
    *,
    answering: bool,
    models: Mapping[Who, Sequence[Option]] | None = None,
) -> Card:
    """`state` is the order's key in the controls' ids. `chances` is the odds, or the reason why there are none yet.

    `models` holds the units on offer for each part that has a menu.
    """
    models = models or {}
    request, test = order.request, TESTS[order.request.test]
    title = f"🎲 {heading(request)}"
    if isinstance(chances, Text):
        card = Card(title, f"{test.rule}\n\n👉 {chances}", Tone.WARNING, author=byline(order))
    else:
        card = replace((_from_their_side if answering else odds_card)(order, chances), title=title)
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


def odds_with_buttons(order: Order, state: str, chances: Odds) -> Card:
    """The answer to `/odds`, with buttons to roll it or open it as a panel."""
    buttons = [Button(_("Roll"), "panel.roll", (state,), "success", "🎲"), Button(_("Adjust"), "panel.open", (state,))]
    return replace(odds_card(order, chances), rows=[buttons])


def posted_card() -> Card:
    """What replaces a panel once it has rolled."""
    return Card(content="🎲 " + _("Posted in the channel."))


def wanted(request: Request) -> Text:
    return _.lazy("To see the odds and roll, choose: {option}.", option=NAMES[missing(request)[0]])


def panel_form(order: Order, state: str) -> Form:
    request, test = order.request, TESTS[order.request.test]
    inputs = []
    for option in (option for option in TYPED if option in test.options):
        value = getattr(request, option)
        text = write_more(value) if option == "more" else "" if value is None else str(value)
        hint = {"weapon": "2d6, 1d6+1, +2", "more": "4 veteran, 3"}.get(option, "")
        inputs.append(
            Input(option, str(NAMES[option]), required=False, value=text, placeholder=hint, max_length=LONGEST)
        )
    inputs.append(Input("label", _("What it is for"), required=False, value=order.label, max_length=MAX_LABEL))
    if not test.reads_total:
        hint = "" if test.gives_distance else example(request)
        about = _("If you fill this in, the result is posted at once.")
        name = _("Faces rolled by hand")
        inputs.append(
            Input("dice", name, required=False, placeholder=hint[:100], description=about, max_length=LONGEST)
        )
    return Form(str(test.name), "panel.typed", inputs, (state,))
