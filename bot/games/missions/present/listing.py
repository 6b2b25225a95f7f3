"""The list of missions, and one drawn from it by lot."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.missions.present.briefs import playable_card
from bot.games.missions.present.table.words import heading
from bot.games.missions.rules.catalogue import MISSIONS, of_type
from bot.games.missions.rules.mission import TYPE_NAMES, Mission, MissionType
from bot.i18n import Domain
from bot.present import paging
from bot.present.card import Button, Card, Field, Option
from bot.present.paging import menus_for
from bot.store.records import Event

_ = Domain("missions")


def list_card(kind: MissionType | None, own: Sequence[Mission] = ()) -> Card:
    """`own` are the server's."""
    fields = [
        Field(str(name), "\n".join(f"**{mission.number}** {mission.name}" for mission in of_type(each)), inline=True)
        for each, name in TYPE_NAMES.items()
        if kind in (None, each)
    ]
    if own := [mission for mission in own if kind in (None, mission.kind)]:
        fields += paging.fields(_("This club's"), (f"**{mission.number}** {mission.name}" for mission in own))
    options = [Option(heading(each), each.reference, str(TYPE_NAMES[each.kind])) for each in (*of_type(kind), *own)]
    menus = menus_for(_("Read a brief"), "mission.pick-brief", options)
    draw = Button(_("Draw one at random"), "mission.random", (kind or "",), emoji="🎲")
    return Card(_("Missions"), fields=fields, rows=[*menus, [draw]])


def drawn_card(mission: Mission, kind: MissionType | None, entry: int) -> Card:
    said = _.ngettext(
        "{mission} is the only mission of its type · log entry {entry}",
        "{mission} was drawn from {n} missions · log entry {entry}",
        len(of_type(kind)),
        mission=f"**{mission.name}**",
        entry=entry,
    )
    return replace(playable_card(mission), content=f"🎲 {said}")


def describe_draw(event: Event) -> str:
    return _("Drew the mission {mission}.", mission=heading(MISSIONS[event.data["mission"]]))
