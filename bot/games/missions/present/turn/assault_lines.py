"""An assault's beats in words."""

from collections.abc import Callable
from typing import Any

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.play.turn_log import TurnEntry
from bot.games.missions.present.table.lines import faces
from bot.games.missions.present.table.words import player
from bot.games.missions.present.turn.words import Told, platoon_name
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.turn.assault import Advanced, Charged, GaveWay
from bot.games.missions.rules.turn.assault_plan import Said
from bot.games.missions.rules.turn.assault_rounds import Fought, Reason, TopSave
from bot.games.missions.rules.turn.beats import Beat
from bot.games.missions.rules.turn.going import Going
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.store.records import Event

_ = Domain("assault")

NUMBERS: dict[str, Text] = {
    "shots": _.lazy("Defensive shots"),
    "anti_tank": _.lazy("Their anti-tank"),
    "firepower": _.lazy("Their firepower"),
    "own_armour": _.lazy("Attacker's front armour"),
    "own_top": _.lazy("Attacker's top armour"),
    "enemy_top": _.lazy("Defender's top armour"),
}
"""By the fields of `Said`."""
GOINGS = {
    Going.OPEN: _.lazy("Open ground"),
    Going.DIFFICULT: _.lazy("Difficult going"),
    Going.VERY_DIFFICULT: _.lazy("Very difficult going"),
}
_GIVING_WAY: dict[Reason, Text] = {
    "terror": _.lazy("{name}: will not charge the tanks"),
    "no-contact": _.lazy("{name}: bogged down short of the enemy"),
    "repelled": _.lazy("{name}: driven back by the defensive fire"),
    "overrun": _.lazy("{name}: no team left in the fight"),
    "nerve": _.lazy("{name}: breaks off"),
    "orders": _.lazy("{name}: breaks off, by its standing orders"),
    "helpless": _.lazy("{name}: breaks off, since tanks do not hit tanks"),
    "stalemate": _.lazy("{name}: breaks off from a fight that neither can win"),
}
_ADVANCES = {
    "objective": _.lazy("{name}: moves up to {far} toward the objective"),
    "position": _.lazy("{name}: moves up to {far} into the enemy's position"),
    "anywhere": _.lazy("{name}: may now move {far}"),
}
_SAVES = {"none": _.lazy("saved"), "bailed-out": _.lazy("bailed out"), "destroyed": _.lazy("destroyed")}


def in_contact(chargers: int, defenders: int) -> str:
    return _("Teams in the first round: {chargers} against {defenders}", chargers=chargers, defenders=defenders)


def said_parts(said: Said) -> list[str]:
    """All that was said but the teams in the first round."""
    parts = [] if said.going is None else [str(GOINGS[said.going])]
    if said.concealed is not None:
        parts.append(_("The charge is concealed") if said.concealed else _("The charge is in plain view"))
    if said.supporting is not None:
        parts.append(_("Other platoons that fire: {n}", n=len(said.supporting)))
    return parts + [
        f"{name}: {getattr(said, key)}" + "+" * (key == "firepower")
        for key, name in NUMBERS.items()
        if key in said.given
    ]


def _charged(beat: Charged) -> Told:
    verdict = _("the assault wins") if beat.won else _("the assault fails")
    contact = in_contact(beat.chargers, beat.defenders)
    measured = beat.mapped and beat.said.chargers is None and beat.said.defenders is None
    said = [contact] * (not measured) + said_parts(beat.said)
    lines = [f"⚔️ {platoon_name(beat.who)} → {platoon_name(beat.target)}: **{verdict}**"]
    lines += ["✏️ " + _("By the attacker's word: {what}", what=" · ".join(said))] if said else []
    return Told(lines, [contact] * measured)


def _save(save: TopSave) -> str:
    return _(
        "{team}: [{face}] + top armour {top} against {rating}, {result}",
        team=plain(save.team.label),
        face=save.face,
        top=save.top,
        rating=save.tank_assault,
        result=_SAVES[save.harm],
    )


def _fought(beat: Fought) -> Told:
    hits = _.ngettext("{n} hit of {tries}", "{n} hits of {tries}", beat.hits, tries=len(beat.faces))
    if beat.round == 1:
        line = _("{name} strikes: {hits}", name=platoon_name(beat.who), hits=hits)
    else:
        line = _("{name} strikes back: {hits}", name=platoon_name(beat.who), hits=hits)
    if beat.saves and not beat.felled and all(each.harm == "none" for each in beat.saves):
        line += ", " + _("and the armour holds")
    details = [
        _("Round {n}, skill {needs}+: {dice}", n=beat.round, needs=beat.needs, dice=faces(beat.faces, beat.needs))
    ]
    details += [_("No skill was given, so I took Trained.")] * beat.assumed + [*map(_save, beat.saves)]
    if spare := beat.hits - beat.felled - len(beat.saves):
        details.append(_("Hits with no team left within reach: {n}", n=spare))
    return Told([f"🗡️ {line}"], details)


def _gave_way(beat: GaveWay) -> Told:
    parts = [str(_GIVING_WAY[beat.reason].format(name=platoon_name(beat.who)))]
    parts += [_("falls back {far}", far=Inches(beat.inches))] if beat.inches else []
    if not beat.captured:
        return Told(["🏃 " + " · ".join(parts)])
    parts.append(_.ngettext("{n} team captured", "{n} teams captured", beat.captured))
    return Told(
        ["🏃 " + " · ".join(parts)], [_("Our ruling: a team that cannot move is captured if its side gives way.")]
    )


def _advanced(beat: Advanced) -> Told:
    return Told([f"👣 {_ADVANCES[beat.to].format(name=platoon_name(beat.who), far=Inches(beat.inches))}"])


ASSAULT_LINES: dict[type[Beat], Callable[[Any], Told]] = {
    Charged: _charged,
    Fought: _fought,
    GaveWay: _gave_way,
    Advanced: _advanced,
}


def describe_stance(event: Event) -> str:
    who = player(MissionEntry.read(event.data), TurnEntry.read(event.data).seat)
    return "📋 " + _("New standing orders for assaults, from {player}.", player=who)
