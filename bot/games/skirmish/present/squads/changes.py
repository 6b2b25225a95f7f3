"""The cards that tell the channel of a change made by hand to a unit or a squad."""

from bot.games.skirmish.play.list_steps import Setting
from bot.games.skirmish.present.squads.applied import consequences, next_buttons, story_text
from bot.games.skirmish.present.squads.lists import flat_bonuses, unused_attributes
from bot.games.skirmish.present.squads.log import edits, removal, squad_setting
from bot.games.skirmish.present.squads.words import footnotes
from bot.games.skirmish.rules.squads.units import Unit
from bot.i18n import Domain
from bot.present.card import Button, Card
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
