"""Volleys and tests: the panels and forms that ask for their numbers, and the cards and log lines of what they did."""

from collections.abc import Sequence

from bot.games.missions.play import fire
from bot.games.missions.play.fire import reference
from bot.games.missions.play.kind import MISSION
from bot.games.missions.present.table.lines import faces
from bot.games.missions.present.turn import morale
from bot.games.missions.rules.forces.listed import MOTIVATION_NAMES, SKILL_NAMES
from bot.games.missions.rules.table.aiming import Aim
from bot.games.missions.rules.table.casualties import may_take
from bot.games.missions.rules.table.platoons import TO_PASS, SeatPlatoon, TestKind
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.games.missions.rules.table.shooting import (
    LONG_RANGE,
    PINNING_HITS,
    Fired,
    Key,
    Volley,
    at_least,
    chance_of,
    chance_to_hit,
    expected_losses,
    exposed,
    pins,
)
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.harm import movable_casualties
from bot.games.missions.rules.turn.overruling import NAMES, stated
from bot.i18n import Domain, Listed, Text, number, percent
from bot.markup import plain
from bot.play.game import Game
from bot.present.card import MENU_SIZE, Args, Button, Card, Form, Input, Menu, Option, Tone
from bot.present.rulings import ruling
from bot.store.records import Event, Json
from bot.tabletop.present.cards import map_picture

_ = Domain("fire")

TESTS: dict[TestKind, Text] = {
    "motivation": _.lazy("Motivation test"),
    "skill": _.lazy("Skill test"),
    "bogging": _.lazy("Bogging check"),
}
_OURS = ruling(_.lazy("Our ruling: the pack has no shooting rules or ratings. The numbers that you give win."))
_ODDS_ROWS = 6


def _name(entry: Json) -> str:
    return f"**{plain(entry['label']) or '…'}**"


def _names(entries: Sequence[Json]) -> Listed:
    return Listed([plain(each["label"]) or "…" for each in entries])


def _stated(volley: Volley, key: Key) -> str:
    return stated(key, getattr(volley, key))


def _armour(volley: Volley) -> str:
    far = f" + {volley.range_bonus} " + _("over {distance}", distance=LONG_RANGE) if volley.long_range else ""
    return _(
        "{armour} against {anti_tank}", armour=_stated(volley, "armour") + far, anti_tank=_stated(volley, "anti_tank")
    )


def _recalled(volley: Volley, keys: Sequence[Key]) -> list[str]:
    numbers = ", ".join(_stated(volley, key) for key in keys)
    return ["*" + _("From the platoons: {numbers}.", numbers=numbers) + "*"] if keys else []


def _working(fired: Fired) -> list[str]:
    volley = fired.volley
    lines = [f"{_stated(volley, 'hit')}: {faces(fired.to_hit, volley.hit)}"]
    if fired.saves:
        lowest, level = volley.defence.saves_on, sum(volley.defence.saving(face) == "level" for face in fired.saves)
        lines.append(f"{_armour(volley) if volley.armoured else _stated(volley, 'save')}: {faces(fired.saves, lowest)}")
        lines[-1] += " · " + _("level with it: {n}", n=level) if level else ""
    if volley.firepower and fired.firepower:
        lines.append(f"{_stated(volley, 'firepower')}: {faces(fired.firepower, volley.firepower)}")
    return lines


def _tally(event: Event, fired: Fired) -> str:
    """At a platoon, the teams that it cost. There can be more results than teams."""
    target, parts = event.data.get("target", {}), [_.ngettext("{n} hit", "{n} hits", fired.hits)]
    destroyed = len(target["lost"]) if target else fired.count("destroyed")
    bailed = len(target["marked"]) if target else fired.count("bailed-out")
    parts += [_.ngettext("{n} destroyed", "{n} destroyed", destroyed)] if destroyed else []
    parts += [_.ngettext("{n} bailed out", "{n} bailed out", bailed)] if bailed else []
    if pins(fired, int(target.get("earlier", 0))) and target.get("left", 1):
        parts.append(_("pinned down"))
    return " · ".join(parts)


def _losses(entry: Json) -> list[str]:
    lines = ["💥 " + _("Destroyed: {names}.", names=_names(entry["lost"]))] if entry["lost"] else []
    lines += ["🔥 " + _("Bailed out: {names}.", names=_names(entry["marked"]))] if entry["marked"] else []
    if not entry["left"]:
        return [*lines, "🏳️ " + _("{name} is wiped out.", name=_name(entry))]
    return [
        *lines,
        _.ngettext("{name} has {n} team left.", "{name} has {n} teams left.", entry["left"], name=_name(entry)),
    ]


def _volley_lines(event: Event, fired: Fired) -> list[str]:
    lines, target = _working(fired), event.data.get("target")
    earlier = int(target["earlier"]) if target else 0
    if not fired.volley.armoured and fired.hits and not pins(fired, earlier) and (not target or target["left"]):
        lines.append(_("Hits toward pinning: {n} of {needed}.", n=earlier + fired.hits, needed=PINNING_HITS))
    if target:
        if tests := fire.tests_in(event):
            told = morale.tested(tests)
            lines += [*told.lines, *told.details]
        lines += _losses(target)
        again = min(fired.count("bailed-out") - len(target["marked"]), target["left"])
        if again and "settled" not in event.data:
            lines.append("⚠️ " + _("Bailed out again, for their player to settle: {n}.", n=again))
    return [*lines, *_recalled(fired.volley, event.data["recalled"])]


def _between(data: Json) -> str:
    """Plain text."""
    shooter, target = (data[key]["label"] if key in data else "" for key in ("shooter", "target"))
    between = f"{shooter} → {target}".strip() if target else str(shooter)
    return f"{between} · " + _("Defensive fire") if data.get("defensive") else between


def _describe_volley(event: Event) -> str:
    fired = fire.fired_in(event)
    title = " · ".join(filter(None, (f"🎯 **{_tally(event, fired)}**", plain(_between(event.data)))))
    return "\n".join([title, *_volley_lines(event, fired)])


def _next_steps(game: Game, user_id: int) -> list[Button]:
    buttons = [Button(_("Shoot"), "fire.panel", ("", 0), emoji="🎯")]
    if game.kind == MISSION.key and prompt(game.state).ask is Ask.TURN and user_id in game.awaited:
        buttons.append(Button(_("End turn"), "mission.step", ("turn", "", -1), "primary"))
    return buttons


def volley_card(game: Game, event: Event) -> Card:
    fired, target = fire.fired_in(event), event.data.get("target")
    changed = bool(target and (target["lost"] or target["marked"]))
    moving = (
        [Button(_("Move the losses"), "fire.losses", (target["ref"],))] if target and changed and target["left"] else []
    )
    return Card(
        f"🎯 {_tally(event, fired)}",
        "\n".join([*_volley_lines(event, fired), *(morale.owed_lines(game.state) if changed else ())]),
        Tone.GOOD if fired.count("destroyed") or fired.count("bailed-out") else Tone.NEUTRAL,
        author=_between(event.data),
        footer=str(_OURS),
        picture=map_picture(game, None) if changed and game.state.tabletop else None,
        rows=[[*_next_steps(game, event.user_id), *moving]],
        ping=[user for user in game.players if user != event.user_id and event.data.get("defensive")],
    )


def odds_card(volley: Volley, aim: Aim) -> Card:
    hit, destroyed, bailed = chance_to_hit(volley), chance_of(volley, "destroyed"), chance_of(volley, "bailed-out")
    numbers = [_stated(volley, key) for key in aim.wanted if key not in ("armour", "anti_tank")]
    lines = [" · ".join([*numbers, *([_armour(volley)] if volley.armoured else [])])]
    most, averages = volley.shots, (float(volley.shots * destroyed), float(volley.shots * bailed))
    if aim.target:
        teams = exposed(aim.target[1], armoured=volley.armoured)
        most, averages = min(most, len(teams)), expected_losses(volley, teams)
    hits, lost, out = (number(each, "#,##0.##") for each in (float(volley.shots * hit), *averages))
    lines.append(_("On average: hits {hits}, destroyed {destroyed}.", hits=hits, destroyed=lost))
    if volley.armoured:
        some = percent(at_least(1, volley.shots, destroyed + bailed))
        lines.append(_("Bailed out, on average: {n}. Any destroyed or bailed out: **{chance}**.", n=out, chance=some))
    else:
        needed = max(1, PINNING_HITS - (aim.target[1].hits if aim.target else 0))
        lines.append(_("Pinned down: **{chance}**.", chance=percent(at_least(needed, volley.shots, hit))))
    first = max(1, round(averages[0]) - _ODDS_ROWS // 2)
    lines += [
        _("{n} or more destroyed: **{chance}**", n=n, chance=percent(at_least(n, volley.shots, destroyed)))
        for n in range(first, min(first + _ODDS_ROWS, most + 1))
    ]
    lines += _recalled(volley, list(aim.recalled))
    return Card("📊 " + _("Odds of the volley"), "\n".join(lines), Tone.INFO, footer=str(_OURS))


def _test_lines(event: Event) -> tuple[str, str]:
    data, rolled = event.data, [face for _sides, face in event.dice]
    passed, failed = int(data["passed"]), len(rolled) - int(data["passed"])
    if data["kind"] == "bogging":
        verdict = _.ngettext("{n} bogged down", "{n} bogged down", failed) if failed else _("None bogged down")
    elif len(rolled) == 1:
        verdict = _("Passed") if passed else _("Failed")
    else:
        verdict = _("Passed: {passed} · Failed: {failed}", passed=passed, failed=failed)
    working = _("{dice} needing {n}+", dice=faces(rolled, data["needs"]), n=int(data["needs"]))
    if data.get("failed_to_dig"):
        working += "\n⛏️ " + _("That was its try at digging in, so it counts as having moved.")
    return f"{'✅' if not failed else '❌' if not passed else '🎲'} {TESTS[data['kind']]} · {verdict}", working


def _describe_test(event: Event) -> str:
    title, working = _test_lines(event)
    whose = _name(event.data["platoon"]) if "platoon" in event.data else "🔒" * ("secret" in event.data)
    return " · ".join(filter(None, (title, whose))) + f"\n{working}"


def test_card(event: Event) -> Card:
    data, (title, working) = event.data, _test_lines(event)
    labels = {"pinned": _("Rally: no longer pinned"), "bailed-out": _("Remount")}
    recoveries = data.get("suffering", ()) if data["passed"] else ()
    return Card(
        title,
        working,
        Tone.GOOD if data["passed"] == len(event.dice) else Tone.NEUTRAL if data["passed"] else Tone.BAD,
        author="🔒" if "secret" in data else data.get("platoon", {}).get("label", ""),
        footer=str(_OURS),
        rows=[[Button(labels[each], "fire.recover", (event.seq, each), "primary") for each in recoveries]],
    )


def _describe_move(event: Event) -> str:
    return "\n".join(
        ["✏️ " + _("The losses of {name} go to other teams.", name=_name(event.data)), *_losses(event.data)]
    )


def _describe_recovery(event: Event) -> str:
    if event.data["what"] == "pinned":
        return "🟢 " + _("{name} is no longer pinned down.", name=_name(event.data))
    return "🟢 " + _("Remounted: {names}.", names=_names(event.data["teams"]))


def change_card(game: Game, event: Event) -> Card:
    picture = map_picture(game, None) if game.state.tabletop else None
    rows = [[*_next_steps(game, event.user_id), Button(_("Undo"), "game.undo", (event.seq,))]]
    return Card(text=LOG_LINES[event.action](event), author=event.user_name, picture=picture, rows=rows)


LOG_LINES = {
    fire.FIRED: _describe_volley,
    fire.TESTED: _describe_test,
    fire.MOVED: _describe_move,
    fire.RECOVERED: _describe_recovery,
}


def _options(platoons: Sequence[SeatPlatoon], chosen: str = "") -> list[Option]:
    return [
        Option(each[1].name, reference(each), _("left: {n}", n=len(each[1].alive)), reference(each) == chosen)
        for each in platoons[:MENU_SIZE]
    ]


def shooting_panel(shooters: Sequence[SeatPlatoon], targets: Sequence[SeatPlatoon], shooter: str, *, far: bool) -> Card:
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


def casualties_panel(platoons: Sequence[SeatPlatoon]) -> Card:
    menu = Menu(_("Which platoon?"), "fire.losses_of", _options(platoons))
    return Card(_("Move the losses"), tone=Tone.INFO, rows=[menu])


def casualties_form(table: MissionTable, found: SeatPlatoon) -> Form:
    casualties, inputs = movable_casualties(found[1]), []
    for what, label in (("destroyed", _("Destroyed")), ("bailed-out", _("Bailed out"))):
        if now := [each.team for each in casualties if each.what == what]:
            able = {team for each in casualties if each.what == what for team in may_take(table, *found, each)}
            teams = [team for team in found[1].teams if team.id in able]
            shown = sorted(teams, key=lambda team: team.id not in now)[:MENU_SIZE]
            options = [Option(team.name, str(team.id), selected=team.id in now) for team in teams if team in shown]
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
