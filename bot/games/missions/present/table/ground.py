"""The lines and buttons of a table that has a map: picking ground, what is left to place, and how a turn looks."""

from collections.abc import Iterator, Sequence

from bot.games.missions.ai.player import can_play
from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.present.table.placing import deploy_buttons
from bot.games.missions.present.table.words import FOOTHOLDS, WINS, player
from bot.games.missions.rules.map import deployment, objectives
from bot.games.missions.rules.map.deployment import ground_choices
from bot.games.missions.rules.map.objectives import TAKING, objective_name
from bot.games.missions.rules.mission import SIDE_NAMES
from bot.games.missions.rules.procedure import Side, Stage
from bot.games.missions.rules.table.forces import may_come_on, platoons_due, transfers
from bot.games.missions.rules.table.platoons import Location, held
from bot.games.missions.rules.table.prompt import Prompt, on_card
from bot.games.missions.rules.table.reports import GroundChosen, Holding, ObjectiveRemoved, Survey
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain, Listed
from bot.markup import plain
from bot.present.card import Button
from bot.present.rulings import ruling

_ = Domain("map")

_COMPASS = {
    "top": _.lazy("top"),
    "bottom": _.lazy("bottom"),
    "left": _.lazy("left"),
    "right": _.lazy("right"),
    "top-left": _.lazy("top left"),
    "top-right": _.lazy("top right"),
    "bottom-left": _.lazy("bottom left"),
    "bottom-right": _.lazy("bottom right"),
}
_CHOICES = {"zone": _.lazy("Zone: {where}"), "flank": _.lazy("Flank: {where}"), "entry": _.lazy("Reserves: {where}")}
_HOLDINGS = {
    (Side.ATTACKER,): _.lazy("**The attacker holds** {names}"),
    (Side.DEFENDER,): _.lazy("**The defender holds** {names}"),
    (Side.ATTACKER, Side.DEFENDER): _.lazy("**Contested**: {names}"),
    (): _.lazy("Nobody near: {names}"),
}
SURVEY_RULING = ruling(
    _.lazy(
        "Our ruling: an objective is taken with a team within {near} and no enemy as near. Transports, independent "
        "teams and bogged or bailed-out tanks do not count.",
        near=TAKING,
    )
)


def _choice(chosen: GroundChosen) -> str:
    return str(_CHOICES[chosen.what].format(where=Listed(_COMPASS[each] for each in chosen.where)))


def chosen_line(entry: MissionEntry, chosen: GroundChosen) -> str:
    return f"🧭 {player(entry, chosen.seat)} · {_choice(chosen)}"


def removed_line(entry: MissionEntry, removed: ObjectiveRemoved) -> str:
    who, name = player(entry, removed.seat), objective_name(removed.number)
    return "🚩 " + _("{player} takes away **{name}**.", player=who, name=name)


def _holdings(objectives: Sequence[Holding]) -> Iterator[str]:
    """A line for all the objectives that stand alike."""
    for near, line in _HOLDINGS.items():
        if numbers := [each.number for each in objectives if set(each.near) == set(near)]:
            names = _.ngettext("objective {numbers}", "objectives {numbers}", len(numbers), numbers=Listed(numbers))
            yield f"🚩 {line.format(names=names)}"


def survey_lines(survey: Survey) -> list[str]:
    verdict = []
    if survey.foothold:
        verdict = ["🏁 **" + _("On the map it looks like this: {result}.", result=FOOTHOLDS[survey.foothold]) + "**"]
    elif survey.winner:
        verdict = ["🏁 **" + _("On the map it looks like this: {result}.", result=WINS[survey.winner]) + "**"]
    return [*verdict, *_holdings(survey.objectives)]


def survey_of(table: MissionTable) -> Survey | None:
    """That of this turn's start."""
    return next((report for report in table.news if isinstance(report, Survey)), None)


def map_buttons(table: MissionTable, card: Prompt) -> list[Button]:
    if table.tabletop is None:
        at_terrain = any(step.stage in (Stage.TERRAIN, Stage.ZONES) for step in card.steps)
        return [Button(_("Play on a map"), "mission.map", emoji="🗺️")] if at_terrain else []
    return [
        *(
            Button(_choice(each.report), "mission.step", ("ground", each.key, -1), emoji="✅" if each.current else "🧭")
            for each in ground_choices(table)
        ),
        *(
            Button(
                _("Take away {name}", name=objective_name(each.number)), "mission.step", ("objective", each.number, -1)
            )
            for each in objectives.removable(table)[1]
        ),
        *deploy_buttons(table),
        *([Button(_("Let the bot play this turn"), "mission.bot-turn", emoji="🤖")] if can_play(table) else []),
    ]


def set_up_hints(table: MissionTable, card: Prompt) -> list[str]:
    """What this card wants on the map. It names no platoon, since a force may be secret."""
    if table.tabletop is None or table.attacker is None:
        return []
    hints = []
    if ground_choices(table):
        hints.append("🧭 " + _("Pick your ground with the buttons, as the picture shows it."))
    for side in Side:
        if owed := [
            objective_name(each.number) for each in deployment.objectives_owed(table) if each.placed_by is side
        ]:
            hints.append("📍 " + _("{side}, to place: {names}.", side=SIDE_NAMES[side], names=Listed(owed)))
    deploying = [seat for seat in card.seats if on_card(table, seat, deployment.deploys)]
    if any(not table.forces[seat].roster for seat in deploying):
        hints.append("📋 " + _("Name your force under **Platoons**, and **Place** puts it down a platoon at a time."))
    elif any(deployment.platoons_owed(table, seat) for seat in card.seats):
        hints.append(
            "📍 " + _("**Propose positions** deploys for you. To choose each square yourself, press **Place**.")
        )
    return hints


def turn_hints(table: MissionTable, seat: int) -> list[str]:
    hints, roster = [], table.forces[seat].roster
    if table.tabletop and (coming := platoons_due(table, seat, Location.RESERVE)) > 0:
        names = Listed((f"**{plain(each.name)}**" for each in held(roster, Location.RESERVE)), "or")
        hints.append("📍 " + _("Platoons to bring on: {n}, out of {names}.", n=coming, names=names))
    elif table.tabletop and held(roster, Location.RESERVE) and may_come_on(table, seat, Location.RESERVE):
        hints.append("📍 " + _("To embark a platoon, press **Bring on platoons**."))
    if table.tabletop and not roster and table.forces[seat].reserves + table.forces[seat].ambush:
        hints.append("📍 " + _("Give a team that comes on a `symbol` in `/map place`, or it is only a marker."))
    if any(transfers(table, seat)):
        hints.append("📋 " + _("Under **Platoons**, pick any platoon that comes on or goes off."))
    return hints
