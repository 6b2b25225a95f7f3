"""A player's record against the AI, and the buttons that start another battle."""

from itertools import groupby

from bot.games.tactics.play.record import Record, Tally
from bot.games.tactics.present.working import DIFFICULTIES
from bot.games.tactics.rules.scenarios import SCENARIOS, next_scenario
from bot.i18n import Domain
from bot.present.card import Button, Card, Field, Menu, Option, Tone
from bot.store.records import Outcome

_ = Domain("solo")


def battle_name(scenario: str) -> str:
    return str(SCENARIOS[scenario].name) if scenario else _("Pitched battle")


def again_buttons(scenario: str) -> list[Button]:
    """For a finished game of this scenario."""
    after = next_scenario(scenario)
    return [
        Button(_("Rematch"), "solo.again", style="primary"),
        Button(_("Next: {scenario}", scenario=battle_name(after)), "solo.again", (after,)),
        Button(_("My record"), "solo.record"),
    ]


def _tally(tally: Tally) -> str:
    won, lost, drawn = (tally.outcomes[each] for each in (Outcome.WON, Outcome.LOST, Outcome.DRAWN))
    counts = {
        Outcome.WON: _.ngettext("{n} win", "{n} wins", won),
        Outcome.LOST: _.ngettext("{n} loss", "{n} losses", lost),
        **({Outcome.DRAWN: _.ngettext("{n} draw", "{n} draws", drawn)} if drawn else {}),
    }
    return ", ".join(f"{text} ({n} ↩️)" if (n := tally.helped[each]) else text for each, text in counts.items())


def record_card(record: Record) -> Card:
    won = sum(tally.outcomes[Outcome.WON] for tally in record.values())
    played = sum(tally.outcomes.total() for tally in record.values())
    beaten = {key for (key, _level), tally in record.items() if tally.outcomes[Outcome.WON]}
    sections = [
        Field(battle_name(key), "\n".join(f"{DIFFICULTIES[level]}: {_tally(tally)}" for (_key, level), tally in rows))
        for key, rows in groupby(record.items(), lambda item: item[0][0])
    ]
    options = [Option(battle_name(key), key, emoji="🏆" if key in beaten else None) for key in SCENARIOS]
    helped = any(tally.helped.total() for tally in record.values())
    return Card(
        "🎖️ " + _("Your record against the AI"),
        _.ngettext("You have won {won} of {n} battle.", "You have won {won} of {n} battles.", played, won=won)
        if played
        else _("You have not finished a battle yet. Pick a scenario, or use `/solo new`."),
        Tone.INFO,
        sections,
        footer="↩️ " + _("With undo, corrections or changed settings, claimed or imported.") if helped else "",
        rows=[Menu(_("Play a scenario on the board…"), "solo.scenario", options)],
    )
