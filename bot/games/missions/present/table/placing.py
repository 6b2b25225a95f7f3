"""What a table's card offers a player who is deploying: a proposal, the Ambuscade, and a way past the last steps."""

from bot.engine.rules import SEATS
from bot.games.missions.rules.map import deployment
from bot.games.missions.rules.table.answers import seats_for, steps_to_skip
from bot.games.missions.rules.table.platoons import Location
from bot.games.missions.rules.table.prompt import Ask, on_card, prompt
from bot.games.missions.rules.table.state import MissionTable, is_hidden
from bot.games.missions.rules.turn import deploy
from bot.games.missions.rules.turn.ambuscade import ambuscade_volleys
from bot.i18n import Domain, Listed
from bot.present.card import Button

_ = Domain("battle")

_PLACING = (deployment.deploys, deployment.adds_independents, deployment.places_ambush)
_READY = {
    "independents": _.lazy("your warriors and independent teams are down too"),
    "recce": _.lazy("you make no recce moves"),
    "reveal": _.lazy("your list may open once both sides have deployed"),
}


def _may_have_some(table: MissionTable, seat: int) -> bool:
    """For a secret force it goes by the card alone."""
    if not is_hidden(table, seat):
        return deploy.has_any_due(table, seat)
    places = prompt(table).ask is not Ask.COUNT and any(on_card(table, seat, each) for each in _PLACING)
    return bool(deploy.objectives_due(table, seat) or (places and table.forces[seat].roster))


def deploy_buttons(table: MissionTable) -> list[Button]:
    if table.battle is None:
        due = any(_may_have_some(table, seat) for seat in SEATS)
        return [Button(_("Propose positions"), "mission.deploy", style="success", emoji="🪖")] if due else []
    if not (waiting := deploy.placeable(table, table.battle.active)):
        return []
    if all(each.post is Location.AMBUSH for each in waiting):
        return [Button(_("Spring an ambush"), "mission.deploy", emoji="🌲")]
    return [Button(_("Bring on platoons"), "mission.deploy", emoji="🚚")]


def ready_hints(table: MissionTable) -> list[str]:
    """What a player says by being ready for battle."""
    if not (seats := seats_for(table, "all-set")):
        return []
    said = Listed(_READY[each] for each in steps_to_skip(table, seats[0]))
    return ["⏭️ " + _("**Done: ready for battle** says that {said}. If not, press **Done: more to come**.", said=said)]


def ambuscade_buttons(table: MissionTable) -> list[Button]:
    """For the ten deadliest volleys, which leaves the card room for its other buttons."""
    targets = (each.target for each in ambuscade_volleys(table)[:10])
    return [
        Button(_("Fire at {name}", name=each.name), "mission.ambuscade", (each.id,), emoji="🎯") for each in targets
    ]
