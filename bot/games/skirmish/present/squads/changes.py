"""The cards that tell the channel of a change made by hand to a unit or a squad."""

from collections.abc import Sequence

from bot.games.skirmish.play.list_steps import Setting
from bot.games.skirmish.present.squads.applied import consequences, next_buttons, story_text
from bot.games.skirmish.present.squads.lists import flat_bonuses, unused_attributes
from bot.games.skirmish.present.squads.log import application, edits, removal, squad_setting
from bot.games.skirmish.present.squads.status import options_from_both_sides
from bot.games.skirmish.present.squads.words import footnotes
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.i18n import Domain
from bot.present.card import Button, Card, Menu, Tone
from bot.store.records import Event

_ = Domain("squads")


def unit_changed_card(event: Event, unit: Unit, setting: Setting, author: str) -> Card:
    notes = footnotes(unused_attributes([unit]) if "attributes" in setting.cells else [])
    notes += footnotes(flat_bonuses([unit]) if "weapons" in setting.cells else [])
    lines = [*edits(event), story_text(event.data, 2000), *notes]
    return Card(text="\n".join(filter(None, lines)), author=author, rows=[next_buttons(event.data)])


def squad_changed_card(event: Event) -> Card:
    return Card(text="\n".join([squad_setting(event), *consequences(event.data)]), rows=[next_buttons(event.data)])


def removed_card(event: Event, author: str) -> Card:
    return Card(text=removal(event), author=author, rows=[[Button(_("Undo"), "game.undo", (event.seq,))]])


def victims_card(skirmish: Skirmish, units: Sequence[Unit], seq: int) -> Card:
    return Card(
        "🎯 " + _("Apply to a model"),
        _("The result is applied as it was rolled, with nothing added from the model's list."),
        Tone.INFO,
        rows=[Menu(_("Which model?"), "roll.victim", options_from_both_sides(skirmish, units), (seq,))],
    )


def applied_card(event: Event, author: str) -> Card:
    text = "\n".join([application(event), story_text(event.data, 2000)])
    return Card(text=text, author=author, rows=[next_buttons(event.data)])
