"""The mission rolls that need no table and change none: the mission itself, who attacks, and one turn's reserves."""

from bot.errors import Refusal
from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.rules.catalogue import draw_mission
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import Arrival, Reserves, Side
from bot.games.missions.rules.table.reports import Report
from bot.games.missions.rules.table.reserves import bring_on
from bot.games.missions.rules.table.roles import Decision
from bot.i18n import Domain
from bot.play.loose import LooseRoll
from bot.rules.dice.source import Dice

_ = Domain("battle")

ATTACKER, RESERVES = "mission.attacker", "mission.reserves"


def random_mission(kind: MissionType | None, dice: Dice) -> LooseRoll[Mission]:
    """It uses the channel's dice, so the draw is logged and can be verified."""
    mission = draw_mission(kind, dice)
    return LooseRoll("mission.random", mission, {"mission": mission.key, "type": kind})


def attacker(mission: str, decision: Decision, *notes: Report) -> LooseRoll[MissionEntry]:
    entry = MissionEntry((*notes, decision), mission)
    return LooseRoll(ATTACKER, entry, entry.data())


def arrivals(mission: str, reserves: Reserves, turn: int, waiting: int | None, dice: Dice) -> LooseRoll[MissionEntry]:
    """The entry's one report is the `Arrivals`. The attacker has seat 0."""
    if reserves.arrival is Arrival.RESCUE and waiting is None:
        raise Refusal(_.lazy("Racing to the Rescue depends on how many platoons are waiting. Give that number."))
    seat = list(Side).index(reserves.side)
    entry = MissionEntry((bring_on(reserves, turn, waiting, dice, seat),), mission, attacker=0)
    return LooseRoll(RESERVES, entry, entry.data())
