"""Tests of skill and motivation, losses and pinning, in words. Any step of a turn may have them."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.rules import SEATS
from bot.games.missions.present.table.lines import faces
from bot.games.missions.present.turn.words import Told, platoon_name, team_names
from bot.games.missions.rules.table.forces import is_secret
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.beats import Changed, Named, Suffered, Tested, Trial
from bot.games.missions.rules.turn.morale import wavering
from bot.games.missions.rules.turn.start import all_due
from bot.i18n import Domain, Text
from bot.markup import plain

_ = Domain("phases")

TRIALS: dict[Trial, tuple[str, Text]] = {
    "company-morale": ("🏳️", _.lazy("Company morale")),
    "platoon-morale": ("🏳️", _.lazy("Platoon morale")),
    "rally": ("📣", _.lazy("Rally")),
    "remount": ("🔧", _.lazy("Remount")),
    "unbog": ("🪢", _.lazy("Unbog")),
    "second-bail-out": ("🔥", _.lazy("Second bail-out")),
    "bogging": ("🟤", _.lazy("Bogging check")),
    "dig-in": ("⛏️", _.lazy("Dig in")),
    "tank-terror": ("😰", _.lazy("Tank terror")),
    "counterattack": ("⚔️", _.lazy("Motivation to counterattack")),
}


def _verdict(test: Tested) -> str:
    passes, tries = sum(test.results), len(test.results)
    if tries > 1:
        said = _.ngettext("{n} of {tries} passes", "{n} of {tries} pass", passes, tries=tries)
    else:
        said = _("passes") if passes else _("fails")
    return f"{'✅' if test.passed else '➖' if passes else '❌'} {platoon_name(test.who)} {said}"


def _working(test: Tested) -> str:
    parts = [platoon_name(test.who) + (f" ({team_names(test.teams)})" if test.teams else "")]
    parts.append(_("on {needs}+: {dice}", needs=test.needs, dice=faces(test.faces, test.needs)))
    if test.rerolls:
        parts.append(_("the company commander re-rolls: {dice}", dice=faces(test.rerolls, test.needs)))
    if test.assumed:
        parts.append(_("no rating was given, so I took Confident Trained"))
    return " · ".join(parts)


def tested(tests: Sequence[Tested]) -> Told:
    """Tests of one kind, on one line."""
    icon, name = TRIALS[tests[0].trial]
    return Told([f"{icon} {name}: " + " · ".join(map(_verdict, tests))], [*map(_working, tests)])


def _befell(beat: Suffered | Changed) -> list[str]:
    if isinstance(beat, Changed):
        return [_("pinned down") if beat.what == "pinned" else _("flees the field")]
    if not beat.left:
        return [_("wiped out")]
    destroyed, bailed = len(beat.destroyed), len(beat.bailed)
    said = [_.ngettext("{n} destroyed", "{n} destroyed", destroyed)] if destroyed else []
    said += [_.ngettext("{n} bailed out", "{n} bailed out", bailed)] if bailed else []
    return [*said, _.ngettext("{n} left", "{n} left", beat.left)] if destroyed else said


def suffered(beats: Sequence[Suffered | Changed]) -> Told:
    """What befell one platoon, on one line."""
    losses = [each for each in beats if isinstance(each, Suffered)]
    details = [_("Destroyed: {teams}", teams=team_names(each.destroyed)) for each in losses if each.destroyed]
    details += [_("Bailed out: {teams}", teams=team_names(each.bailed)) for each in losses if each.bailed]
    said = ", ".join(part for beat in beats for part in _befell(beat))
    return Told([f"↳ {platoon_name(beats[0].who)}: {said}"], details)


def due_lines(table: MissionTable) -> list[str]:
    """What **Start the turn** will roll for, a line for each kind of test."""
    lines = list[str]()
    for trial, run in groupby(all_due(table), lambda due: due.trial):
        icon, name = TRIALS[trial]
        platoons = ", ".join(plain(due.platoon.name) for due in run if due.platoon)
        lines.append(f"{icon} {name}: {platoons}" if platoons else f"{icon} {name}")
    return lines


def owed_lines(table: MissionTable) -> list[str]:
    """After losses that came outside the turn's steps: the platoons that must now test their morale."""
    names = [
        platoon_name(Named.of(seat, each))
        for seat in SEATS
        for each in wavering(table, seat)
        if not is_secret(table, seat, each)
    ]
    text = _(
        "Platoon morale is due for {names}. I roll it after the next step of fire or assault, or at "
        "**Start the turn**.",
        names=", ".join(names),
    )
    return [f"🏳️ {text}"] if names else []
