"""The names of a table's steps, sides, companies and players."""

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.rules import special
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.mission import SIDE_NAMES, Mission
from bot.games.missions.rules.procedure import Arrival, Side, Stage
from bot.games.missions.rules.table.roles import Company, CompanyType, Stance
from bot.games.missions.rules.table.scoring import Foothold
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain
from bot.markup import mention

_ = Domain("battle")

STAGES = {
    Stage.LISTS: _.lazy("Sealed lists"),
    Stage.TERRAIN: _.lazy("Terrain"),
    Stage.ROLES: _.lazy("Attacker and defender"),
    Stage.ZONES: _.lazy("Deployment areas"),
    Stage.FORTIFICATIONS: _.lazy("Fortifications"),
    Stage.OBJECTIVES: _.lazy("Objectives"),
    Stage.ATTACHMENTS: _.lazy("Combat attachments"),
    Stage.RESERVES: _.lazy("Reserves"),
    Stage.PLATOONS: _.lazy("Deployment"),
    Stage.INDEPENDENTS: _.lazy("Warriors and independent teams"),
    Stage.MOVES: _.lazy("Before the first turn"),
    Stage.REVIEW: _.lazy("List check"),
    Stage.START: _.lazy("Start of the battle"),
    Stage.END: _.lazy("End of the battle"),
}
WINS = {
    Side.ATTACKER: _.lazy("The attacker wins"),
    Side.DEFENDER: _.lazy("The defender wins"),
    None: _.lazy("Nobody wins"),
}
LOST = (_.lazy("None lost"), _.lazy("One lost"), _.lazy("Two lost"), _.lazy("Three or more lost"))
FORCES = (_.lazy("Force A"), _.lazy("Force B"))
TYPES = {
    CompanyType.TANK: _.lazy("Tank company"),
    CompanyType.MECHANISED: _.lazy("Mechanised company"),
    CompanyType.INFANTRY: _.lazy("Infantry company"),
    CompanyType.FORTIFIED: _.lazy("Fortified company"),
}
STANCES = {
    Stance.NONE: _.lazy("No special rule"),
    Stance.ALWAYS_ATTACK: special.ALWAYS_ATTACK.name,
    Stance.ALWAYS_DEFEND: special.ALWAYS_DEFEND.name,
    Stance.MAY_ATTACK: _.lazy("May choose to attack"),
    Stance.MAY_DEFEND: _.lazy("May choose to defend"),
}
ARRIVALS = {
    Arrival.NORMAL: special.RESERVES.name,
    Arrival.DELAYED: special.DELAYED_RESERVES.name,
    Arrival.RESCUE: special.RACING_TO_THE_RESCUE.name,
    Arrival.FLOATING: _.lazy("Floating reserve"),
}
FOOTHOLDS = {
    Foothold.BOTH_EARLY: _.lazy("Both objectives, before turn 9"),
    Foothold.BOTH: _.lazy("Both objectives"),
    Foothold.DEFENDERS: _.lazy("Only the objective that the defender placed"),
    Foothold.ATTACKERS: _.lazy("Only the objective that the attacker placed"),
    Foothold.INLAND: _.lazy("No objective, but troops inland"),
    Foothold.NOTHING: _.lazy("No objective and no troops inland"),
}


def company_name(company: Company) -> str:
    name = str(TYPES[company.type])
    return name if company.stance is Stance.NONE else f"{name} · {STANCES[company.stance]}"


def turn_name(table: MissionTable) -> str:
    assert table.battle is not None
    return _("Turn {turn} · {side}", turn=table.battle.turn, side=SIDE_NAMES[table.side_of(table.battle.active)])


def heading(mission: Mission) -> str:
    return f"{mission.number} · {mission.name}"


def mission_name(key: str) -> str:
    return heading(MISSIONS[key])


def player(entry: MissionEntry, seat: int) -> str:
    """A mention of the seat's player, or the force's name if the seat is open or one person plays both."""
    user = entry.users[seat]
    return mention(user) if user and user != entry.users[1 - seat] else str(FORCES[seat])


def seat_label(entry: MissionEntry, seat: int) -> str:
    """The seat's side, or its force until sides are known. For a control, which cannot show a mention."""
    if entry.attacker is None:
        return str(FORCES[seat])
    return str(SIDE_NAMES[Side.ATTACKER if seat == entry.attacker else Side.DEFENDER])
