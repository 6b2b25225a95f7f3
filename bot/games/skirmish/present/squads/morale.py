"""A whole squad's morale test."""

from collections.abc import Sequence

from bot.games.skirmish.present.squads.applied import OFFICERS, consequences, morale_buttons, next_buttons
from bot.games.skirmish.present.squads.words import footnotes, side_title, unit_option
from bot.games.skirmish.present.working import score_line, working
from bot.games.skirmish.rules.map.pieces import within_leaders_reach
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.i18n import Domain, percent
from bot.markup import clip, plain
from bot.present.card import Button, Card, Menu, Tone
from bot.store.records import Event

_ = Domain("squads")

_ROOM = 3400


def _unit_line(unit: Unit, result: Result, detail: int) -> str:
    rolled = result.rolls[0]
    stays = rolled.outcome == "passed"
    name = plain(unit.name if detail else clip(unit.name, 20))
    head = "✅ " + _("**{name}** stays", name=name) if stays else "🏳️ " + _("**{name}** flees", name=name)
    if detail < 2:
        return f"{head} · {score_line(rolled.scores[0], brief=True) if detail else rolled.total}"
    chance = _("{chance} to stay", chance=percent(odds(result.request)["passed"]))
    return f"{head} · {chance}\n> " + " · ".join(working(result.request, rolled))


def morale_card(skirmish: Skirmish, tests: Sequence[tuple[Unit, Result]], event: Event) -> Card:
    side, fled = int(event.data["side"]), sum(bool(result.effects) for _unit, result in tests)
    versions = (["\n".join(_unit_line(unit, result, detail) for unit, result in tests)] for detail in (2, 1, 0))
    lines = next(version for version in versions if len(version[0]) <= _ROOM)
    officers = any({"commissar", "political-officer"} & result.request.mods for _unit, result in tests)
    lines += [*consequences(event.data), *footnotes([OFFICERS] if officers else [])]
    if fled:
        verdict = "🏳️ " + _.ngettext("Morale · {n} of {all} flees", "Morale · {n} of {all} flee", fled, all=len(tests))
    elif "testing" in event.data or len(tests) < len(skirmish.squads[side].active):
        verdict = "✅ " + _.ngettext("Morale · {n} unit holds", "Morale · {n} units hold", len(tests))
    else:
        verdict = "✅ " + _("Morale · The whole squad holds")
    return Card(
        verdict,
        "\n".join(lines),
        Tone.BAD if fled else Tone.GOOD,
        author=side_title(skirmish, side),
        footer=_("Each needed 11 · roll {n}", n=event.seq),
        rows=[[*next_buttons(event.data), Button(_("Status"), "game.status")]],
    )


def leaders_card(skirmish: Skirmish, side: int) -> Card:
    squad = skirmish.squads[side]
    options = [unit_option(skirmish, unit, selected=unit.near_leader) for unit in squad.active]
    text = _("A unit within 20 cm of a leader uses the better TV and gets a re-roll. Pick those that are.")
    if skirmish.tabletop:
        leaders = squad.having("leader")
        near = [
            plain(unit.name)
            for unit in squad.active
            if any(each != unit and within_leaders_reach(skirmish, unit, each) for each in leaders)
        ]
        text += "\n🗺️ " + _("Measured on the map, and counted already: {names}", names=", ".join(near) or "—")
    return Card(
        "⭐ " + _("Who is near a leader?"),
        text,
        Tone.INFO,
        rows=[
            Menu(_("Within 20 cm of a leader"), "squad.near", options, (side,), 0, len(options)),
            morale_buttons(side)[: squad.morale_due],
        ],
    )
