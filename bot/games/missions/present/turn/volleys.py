"""A volley in words: its working and its odds before the roll, and its dice after."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.games.missions.present.table.lines import faces
from bot.games.missions.present.turn.words import Told, platoon_name
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.table.profiles import WeaponKind
from bot.games.missions.rules.table.shooting import LONG_RANGE, Key
from bot.games.missions.rules.turn.overruling import CONDITIONS, NAMES, stated
from bot.games.missions.rules.turn.saves import Defence, Strike
from bot.games.missions.rules.turn.sight import NIGHT_SIGHT
from bot.games.missions.rules.turn.volley_dice import RolledBurst, Shot
from bot.games.missions.rules.turn.volley_odds import Odds
from bot.games.missions.rules.turn.volleys import (
    Assumption,
    Burst,
    Idle,
    Modifier,
    Overruled,
    Rate,
    WorkedOut,
    idle_counts,
)
from bot.i18n import Domain, Listed, Text, number, percent
from bot.markup import plain

_ = Domain("fire")

_WEAPONS: dict[WeaponKind, Text] = {
    "small-arms": _.lazy("Small arms"),
    "gun": _.lazy("Guns"),
    "vehicle-mg": _.lazy("Vehicle MGs"),
}
_REASONS: dict[Modifier | Rate, Text] = {
    "terrain": _.lazy("concealed"),
    "dug-in": _.lazy("concealed in foxholes"),
    "smoke": _.lazy("behind smoke"),
    "night": _.lazy("concealed by the night"),
    "gone-to-ground": _.lazy("gone to ground"),
    "long-range": _.lazy("over {distance}", distance=LONG_RANGE),
    "single-shot": _.lazy("a rate of 1, slowed"),
    "moved": _.lazy("after moving"),
    "pinned": _.lazy("pinned down"),
    "meeting": _.lazy("as if moving, in a Meeting Engagement"),
    "beside": _.lazy("beside another weapon"),
    "double": _.lazy("at a target at the double"),
}
_IDLE: dict[Idle, Text] = {
    "bailed-out": _.lazy("bailed out"),
    "bogged": _.lazy("bogged down"),
    "double": _.lazy("moved at the double"),
    "fired": _.lazy("already fired"),
    "held": _.lazy("holding fire"),
    "unarmed": _.lazy("no weapon for direct fire"),
    "unseen": _.lazy("no line of sight"),
    "out-of-reach": _.lazy("out of range"),
    "too-hard": _.lazy("over 6 to hit"),
    "harmless": _.lazy("no way through the armour"),
}
_ASSUMED: dict[Assumption, Text] = {
    "trained": _.lazy("the target is Trained, since no skill was given"),
    "no-map": _.lazy("with no map, every team sees the target, and nothing else shelters it"),
    "remembered": _.lazy("teams with no profile fire as in their last volley"),
    "reach": _.lazy("weapons with no profile are in range"),
    "facing": _.lazy("a tank that has not moved faces the enemy"),
    "one-armour": _.lazy("a tank with no profile has the same armour all round"),
}
_MOST_LINES = 8


def _why(reasons: Iterable[Modifier | Rate]) -> str:
    said = ", ".join(str(_REASONS[each]) for each in reasons)
    return f" ({said})" if said else ""


def _shots(count: int) -> str:
    return _.ngettext("{n} shot", "{n} shots", count)


def _burst_line(burst: Burst | RolledBurst, teams: int, shots: int, needs: int) -> str:
    score = _("{shots} on {n}+", shots=_shots(shots) + _why(burst.rate), n=needs)
    return f"{_WEAPONS[burst.weapon]} ×{teams}: {score}{_why(burst.modifiers)}"


def _defence(defence: Defence) -> str:
    def known(key: Key) -> str:
        return f"{NAMES[key]} ?" if (value := getattr(defence, key)) is None else stated(key, value)

    if not defence.armoured:
        cover = _("bulletproof cover: {firepower}", firepower=known("firepower")) if defence.firepower else ""
        return ", ".join(filter(None, (known("save"), cover)))
    armour = (
        _("Side armour {n}", n=defence.armour)
        if defence.aspect == "side" and defence.armour is not None
        else known("armour")
    )
    armour += f" + {defence.bonus}" if defence.bonus else ""
    against = _("{armour} against {anti_tank}", armour=armour, anti_tank=known("anti_tank"))
    return f"{against}, {known('firepower')}"


def idle_reasons(counts: Sequence[tuple[Idle, int]]) -> str:
    return ", ".join(f"{_IDLE[why]} ×{count}" if counts[1:] else str(_IDLE[why]) for why, count in counts)


def _idle_lines(counts: Sequence[tuple[Idle, int]]) -> Iterator[str]:
    if teams := sum(count for _why, count in counts):
        yield _.ngettext(
            "{n} team does not fire: {why}.", "{n} teams do not fire: {why}.", teams, why=idle_reasons(counts)
        )


def _assumed_lines(assumed: Sequence[Assumption]) -> Iterator[str]:
    if assumed:
        yield _("Assumed: {what}.", what="; ".join(str(_ASSUMED[each]) for each in assumed))


def overruled_lines(said: Overruled) -> Iterator[str]:
    numbers = [stated(key, value) for key in NAMES if (value := getattr(said, key)) is not None]
    flags = [
        str(name) if value else f"~~{name}~~"
        for key, name in CONDITIONS.items()
        if (value := getattr(said, key)) is not None
    ]
    if numbers or flags:
        yield "✏️ " + _("Set by the player: {numbers}.", numbers=", ".join([*numbers, *flags]))


def _folded(bursts: Sequence[Burst]) -> dict[Burst, list[Burst]]:
    """Those that differ only in the teams that they can hit."""
    groups = dict[Burst, list[Burst]]()
    for each in bursts:
        groups.setdefault(replace(each, defences=(), shots=0, teams=()), []).append(each)
    return groups


def working_lines(volley: WorkedOut) -> list[str]:
    lines = list[str]()
    for key, alike in _folded(volley.bursts).items():
        teams, shots = len({team for each in alike for team in each.teams}), sum(each.shots for each in alike)
        lines.append(_burst_line(key, teams, shots, key.hit))
        saves = dict.fromkeys(_defence(one) for each in alike for one in each.defences if one)
        lines += [f"↳ {each}" for each in list(saves)[:3]]
    lines = lines if len(lines) <= 2 * _MOST_LINES else [*lines[: 2 * _MOST_LINES], "…"]
    if volley.bursts:
        lines.append(_("Teams that can be hit: {n} of {all}.", n=len(volley.exposed), all=len(volley.targets)))
    if volley.range is not None:
        lines[-1] += " " + _("Range: {distance}.", distance=Inches(round(volley.range)))
    if volley.visibility:
        lines.append("🌙 " + _("This is if the visibility die shows a 6. The odds allow for any roll."))
    lines += [*_idle_lines(idle_counts(volley)), *overruled_lines(volley.overruled)]
    return [*lines, *(f"*{each}*" for each in _assumed_lines(volley.assumed))]


def still_needed(volley: WorkedOut) -> str:
    return _("Still to be given: {numbers}.", numbers=Listed(NAMES[each] for each in volley.missing))


def chance(value: float) -> str:
    return percent(round(value, 12))


def _average(value: float) -> str:
    return number(value, "0.0#")


def short_odds(volley: WorkedOut, odds: Odds) -> str:
    """Plain text."""
    scores = sorted({each.hit for each in volley.bursts})
    parts = [_("{shots} on {n}+", shots=_shots(volley.shots), n="+/".join(map(str, scores)))]
    parts.append(_("{n} destroyed on average", n=_average(odds.destroyed)))
    parts += [_("{chance} to pin", chance=chance(odds.pinned))] if round(odds.pinned, 12) else []
    return " · ".join(parts)


def odds_lines(volley: WorkedOut, odds: Odds) -> list[str]:
    lines = [
        _(
            "On average: hits {hits}, destroyed {destroyed}.",
            hits=_average(odds.hits),
            destroyed=_average(odds.destroyed),
        )
    ]
    if any(one.armoured for each in volley.bursts for one in each.defences if one):
        said = _.lazy("Bailed out, on average: {n}. Any destroyed or bailed out: **{chance}**.")
        lines.append(str(said.format(n=_average(odds.bailed), chance=chance(odds.any_loss))))
    else:
        lines.append(_("Any destroyed: **{chance}**.", chance=chance(odds.any_loss)))
    return [*lines, _("Pinned down: **{chance}**.", chance=chance(odds.pinned))] if volley.pinnable else lines


def _save_lines(strikes: Sequence[Strike]) -> Iterator[str]:
    for defence in dict.fromkeys(each.defence for each in strikes):
        alike = [each for each in strikes if each.defence == defence]
        line = f"{_defence(defence)}: {faces([each.save for each in alike], defence.saves_on)}"
        if tests := [each.firepower for each in alike if each.firepower]:
            line += f" · {NAMES['firepower']}: {faces(tests, defence.firepower or 1)}"
        yield line


def shot_told(shot: Shot) -> Told:
    between = f"{platoon_name(shot.who)} → {platoon_name(shot.target)}"
    between = _("Defensive fire") + f": {between}" if shot.defensive else between
    details = list[str]()
    if shot.visibility:
        sees = Inches(shot.visibility * NIGHT_SIGHT)
        details.append("🌙 " + _("Visibility {die}: {distance}.", die=faces([shot.visibility]), distance=sees))
    if not shot.bursts:
        why = idle_reasons(shot.idle) or _("one of the two is already gone")
        return Told([f"🎯 {between}: " + _("no fire ({why})", why=why)], details)
    shots = sum(len(each.faces) for each in shot.bursts)
    verdict = _.ngettext("{n} hit from {shots}", "{n} hits from {shots}", shot.hits, shots=_shots(shots))
    if shot.strikes and all(each.harm == "none" for each in shot.strikes):
        verdict += ", " + _("no loss")
    details += [
        f"{_burst_line(each, each.teams, len(each.faces), each.needs)}: {faces(each.faces, each.needs)}"
        for each in shot.bursts
    ]
    if struck := ", ".join(plain(team.label) for team in dict.fromkeys(each.team for each in shot.strikes)):
        details.append(_("Hits fall on: {teams}.", teams=struck))
    details += [*_save_lines(shot.strikes), *_idle_lines(shot.idle), *_assumed_lines(shot.assumed)]
    return Told([f"🎯 {between}: {verdict}", *overruled_lines(shot.overruled)], details)
