"""The panels and forms that ask for what a volley or a test still lacks."""

from collections.abc import Sequence

from bot.games.missions.play.fire import reference
from bot.games.missions.present.fire.results import NAMES, TESTS
from bot.games.missions.rules.fire.casualties import movable, unharmed
from bot.games.missions.rules.fire.numbers import TO_PASS, Aim, Key, TestKind
from bot.games.missions.rules.fire.volley import LONG_RANGE
from bot.games.missions.rules.table.force_list import MOTIVATION_NAMES, SKILL_NAMES
from bot.games.missions.rules.table.platoons import Found
from bot.i18n import Domain
from bot.present.card import MENU_SIZE, Args, Button, Card, Form, Input, Menu, Option, Tone

_ = Domain("fire")


def _options(platoons: Sequence[Found], chosen: str = "") -> list[Option]:
    return [
        Option(each[1].name, reference(each), _("left: {n}", n=len(each[1].alive)), reference(each) == chosen)
        for each in platoons[:MENU_SIZE]
    ]


def shooting_panel(shooters: Sequence[Found], targets: Sequence[Found], shooter: str, *, far: bool) -> Card:
    args = (shooter, int(far))
    ranged = _("Over {distance}", distance=LONG_RANGE)
    buttons = [
        Button(_("At infantry or guns"), "fire.form", (*args, 0)),
        Button(_("At armour"), "fire.form", (*args, 1)),
        Button(ranged, "fire.panel", (shooter, int(not far)), emoji="✅" if far else "📏"),
    ]
    text = _("Pick a platoon as the target, and I apply its losses.") if targets else _("What are you shooting at?")
    menus = [
        Menu(_("Who fires?"), "fire.shooter", _options(shooters, shooter), (int(far),)),
        Menu(_("At which platoon?"), "fire.target", _options(targets), args),
    ]
    return Card("🎯 " + _("Shoot"), text, Tone.INFO, rows=[*menus, buttons])


def volley_form(aim: Aim, *, far: bool | None, odds: bool) -> Form:
    hints: dict[Key, str] = {"hit": _("With its modifiers, such as 4+"), "save": _("Infantry 3+, guns and trucks 5+")}
    hints |= {} if aim.armoured else {"firepower": _("Only if the target is in bulletproof cover")}
    inputs = [
        Input(
            key,
            str(NAMES[key]),
            required=key != "firepower" or aim.armoured,
            value=str(aim.numbers.get(key, "")),
            description=hints.get(key, ""),
            max_length=12,
        )
        for key in dict.fromkeys((*aim.wanted, "firepower"))
    ]
    ranged = "" if far is None else int(far)
    args = (reference(aim.shooter), reference(aim.target), int(aim.armoured), ranged, int(odds))
    return Form(aim.target[1].name if aim.target else _("Shoot"), "fire.typed", inputs, args)


def casualties_panel(platoons: Sequence[Found]) -> Card:
    menu = Menu(_("Which platoon?"), "fire.losses_of", _options(platoons))
    return Card(_("Move the losses"), tone=Tone.INFO, rows=[menu])


def casualties_form(found: Found) -> Form:
    casualties, inputs = movable(found[1]), []
    struck = {each.team for each in casualties}
    teams = sorted(
        sorted(unharmed(found[1]).alive, key=lambda team: team.id not in struck)[:MENU_SIZE], key=lambda team: team.id
    )
    for what, label in (("destroyed", _("Destroyed")), ("bailed-out", _("Bailed out"))):
        if now := [each.team for each in casualties if each.what == what]:
            options = [Option(team.name, str(team.id), selected=team.id in now) for team in teams]
            hint = _("Teams to pick: {n}.", n=len(now))
            inputs.append(Input(what, label, "menu", description=hint, options=options, most=len(options)))
    return Form(found[1].name, "fire.moved", inputs, (reference(found),))


def test_panel(kind: TestKind | None, args: Args) -> Card:
    """`args` are the count and the platoon."""
    rows = [
        [
            Button(f"{name} · {TO_PASS[rating]}+".capitalize(), "fire.test", (each, rating, *args))
            for rating, name in names.items()
        ]
        for each, names in (("motivation", MOTIVATION_NAMES), ("skill", SKILL_NAMES))
        if kind in (None, each)
    ]
    rows += [[Button(f"{TESTS['bogging']} · 2+", "fire.test", ("bogging", "", *args))]] * (kind is None)
    return Card("🎲 " + (str(TESTS[kind]) if kind else _("Which test?")), tone=Tone.INFO, rows=rows)
