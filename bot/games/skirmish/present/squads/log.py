"""The log's lines for a skirmish. They also announce each change as it is made."""

from itertools import groupby

from bot.games.skirmish.present.squads.applied import applied_lines
from bot.games.skirmish.present.squads.words import stored_name, stored_squad
from bot.games.skirmish.rules.squads.lists import TITLES, TYPES
from bot.games.skirmish.rules.squads.units import TRAITS
from bot.games.skirmish.rules.terrain import DRIVES
from bot.i18n import Domain, Listed
from bot.markup import clip, mention, plain
from bot.present.waiting import describe_pass
from bot.store.records import Event, Json

_ = Domain("squads")


def _names(units: list[Json]) -> str:
    return str(Listed([*map(stored_name, units[:8]), *([_("{n} more", n=len(units) - 8)] if len(units) > 8 else [])]))


def _new(event: Event) -> str:
    if opponent := event.data.get("opponent_user"):
        return "⚔️ " + _("Started a skirmish against {player}.", player=mention(int(opponent)))
    return "⚔️ " + _("Started a skirmish.")


def _join(event: Event) -> str:
    return "⚔️ " + _("Joined the skirmish.")


def wiping(event: Event) -> list[str]:
    if not (wiped := event.data.get("wiped")):
        return []
    units, losses = int(wiped["units"]), int(wiped["losses"])
    return [
        "⚠️ "
        + _("**The squad's damage was wiped** (units marked: {units}; losses: {losses}).", units=units, losses=losses)
    ]


def _profile(unit: Json) -> str:
    parts = [str(TYPES[unit["type"]]), _("TV {tv}", tv=int(unit["tv"]))]
    parts += [f"{TITLES[key]} {int(unit[key])}" for key, usual in (("crew", 1), ("armour", 0)) if unit[key] != usual]
    parts += [str(DRIVES[unit["drive"]])] if unit["drive"] != "infantry" else []
    parts += [str(TRAITS[trait]) for trait in unit["traits"]]
    for arm, run in groupby(unit["weapons"]):
        name = f"{arm['label']} ×{copies}" if (copies := len(list(run))) > 1 else arm["label"]
        traits = "".join(f" ({TRAITS[trait]})" for trait in arm["traits"])
        parts.append(f"{name} {'/'.join(arm['bonuses'])}{traits}".strip())
    return plain(", ".join(parts))


def _profiles(event: Event) -> list[str]:
    """What the units of a correction are like, so that the opponent knows what they allow."""
    alike: dict[str, list[Json]] = {}
    for unit in event.data.get("profiles", ()):
        alike.setdefault(_profile(unit), []).append(unit)
    return [f"> {stored_name(units[0])}{f' ×{len(units)}' * (len(units) > 1)}: {each}" for each, units in alike.items()]


def _add(event: Event) -> str:
    names = _names(event.data["units"])
    line = "➕ " + (
        _("Replaced the squad with {names}.", names=names) if event.data["anew"] else _("Added {names}.", names=names)
    )
    return "\n".join([line, *wiping(event), *_profiles(event)])


def removal(event: Event) -> str:
    return "\n".join(["➖ " + _("Took {names} off the list.", names=_names(event.data["units"])), *wiping(event)])


def edits(event: Event) -> list[str]:
    parts = [
        f"{TITLES[edit['key']]} {int(edit['old'])} → {int(edit['new'])}" if "old" in edit else str(TITLES[edit["key"]])
        for edit in event.data["edits"]
    ]
    return (
        ["✏️ " + _("**{name}** edited: {fields}", name=stored_name(event.data), fields=", ".join(parts))]
        if parts
        else []
    )


def _set(event: Event) -> str:
    return "\n".join([*edits(event), *_profiles(event), applied_lines(event.data)]).strip()


def squad_setting(event: Event) -> str:
    squad = stored_squad(event.data)
    return "✏️ " + _("Squad of {squad}: break point {n}.", squad=squad, n=int(event.data["break_point"]))


def application(event: Event) -> str:
    return "🎯 " + _("Applied roll {n}.", n=int(event.data["seq"]))


def _applied(event: Event) -> str:
    return "\n".join([application(event), applied_lines(event.data)]).strip()


def _near(event: Event) -> str:
    if units := event.data["units"]:
        return "⭐ " + _("Within 20 cm of a leader: {names}.", names=_names(units))
    return "⭐ " + _("Nobody is within 20 cm of a leader.")


def _morale(event: Event) -> str:
    tests = event.data["tests"]
    totals = ", ".join(f"{stored_name(test)} {int(test['total'])}" for test in tests)
    fled = [test for test in tests if test["outcome"] != "passed"]
    verdict = _("Fled: {names}.", names=_names(fled)) if fled else _("Nobody fled.")
    return "\n".join(
        [
            "🚨 " + _("Tested the squad's morale: {totals}.", totals=clip(totals, 600)),
            verdict,
            applied_lines(event.data),
        ]
    ).strip()


LOG_LINES = {
    "skirmish.new": _new,
    "skirmish.join": _join,
    "skirmish.pass": describe_pass,
    "squad.add": _add,
    "squad.remove": removal,
    "squad.set": _set,
    "squad.squad": squad_setting,
    "squad.applied": _applied,
    "squad.near": _near,
    "squad.morale": _morale,
}
