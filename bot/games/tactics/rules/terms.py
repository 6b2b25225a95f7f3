"""What cards and their parts are called, for showing them and for reading what players type."""

from collections.abc import Mapping

from bot.games.tactics.rules.cards import Effect, GameCard, Role, Side, Type
from bot.games.tactics.rules.starter import NAMES
from bot.i18n import Domain, Text

_ = Domain("solo")

SIDES: Mapping[Side, Text] = {Side.ALLIES: _.lazy("Allies"), Side.AXIS: _.lazy("Axis")}

TYPES: Mapping[Type, Text] = {
    Type.INFANTRY: _.lazy("Infantry"),
    Type.ARTILLERY: _.lazy("Artillery"),
    Type.TANK: _.lazy("Tank"),
    Type.TRANSPORT: _.lazy("Transport"),
    Type.AIRCRAFT: _.lazy("Aircraft"),
    Type.SUPPORT: _.lazy("Support"),
    Type.EQUIPMENT: _.lazy("Equipment"),
    Type.TERRAIN: _.lazy("Terrain"),
}

ROLES: Mapping[Role, Text] = {
    Role.LIGHT: _.lazy("Light infantry"),
    Role.COMMAND: _.lazy("Command Group"),
    Role.MEDIC: _.lazy("Medic"),
    Role.MORTAR: _.lazy("Mortar"),
    Role.MECHANIC: _.lazy("Mechanic"),
    Role.HEAVY: _.lazy("Heavy infantry"),
    Role.SPECIAL: _.lazy("Special unit"),
    Role.SNIPER: _.lazy("Sniper"),
    Role.FLAMETHROWER: _.lazy("Flamethrower"),
    Role.HMG_TEAM: _.lazy("HMG team"),
    Role.GRENADIERS: _.lazy("Grenadiers"),
    Role.BAZOOKA: _.lazy("Bazooka"),
    Role.PARATROOPER: _.lazy("Paratrooper"),
    Role.GENERAL: _.lazy("General"),
    Role.GUN: _.lazy("Gun"),
    Role.ANTI_AIRCRAFT: _.lazy("Anti-aircraft"),
    Role.TANK: _.lazy("Tank"),
    Role.TRANSPORT: _.lazy("Unarmed transport"),
    Role.ARMED_TRANSPORT: _.lazy("Armed transport"),
    Role.RECON: _.lazy("Recon"),
    Role.FIGHTER: _.lazy("Fighter"),
    Role.BOMBER: _.lazy("Bomber"),
    Role.C47: _.lazy("C47"),
    Role.SUPPORT: _.lazy("Support"),
    Role.CONTRADICTORY_ORDERS: _.lazy("Contradictory Orders"),
    Role.PRONE: _.lazy("Hit the dirt"),
    Role.SMOKE_GRENADE: _.lazy("Smoke grenade"),
    Role.MG: _.lazy("MG"),
    Role.HMG: _.lazy("HMG"),
    Role.HOWITZER: _.lazy("Howitzer"),
    Role.SMOKE_SCREEN: _.lazy("Smoke screen"),
    Role.INFANTRY_WEAPON: _.lazy("Infantry weapon"),
    Role.TERRAIN: _.lazy("Terrain"),
    Role.WIRE: _.lazy("Wire"),
    Role.BARRIER: _.lazy("Barriers"),
}

EFFECTS: Mapping[Effect, Text] = {
    Effect.ACCURACY: _.lazy("Accuracy"),
    Effect.FIREPOWER: _.lazy("Firepower"),
    Effect.PENETRATION: _.lazy("Penetration"),
    Effect.RANGE: _.lazy("Range"),
    Effect.SPEED: _.lazy("Speed"),
    Effect.COVER: _.lazy("Cover"),
    Effect.MINES: _.lazy("Mines"),
    Effect.STRIKE: _.lazy("Strike"),
    Effect.HINDER: _.lazy("Hinder"),
    Effect.REPAIR: _.lazy("Repair"),
    Effect.SUPPLY: _.lazy("Supply"),
    Effect.OBSTACLE: _.lazy("Obstacle"),
}


def title_of(card: GameCard) -> str | Text:
    """A card whose name was erased with its owner's data goes by its role."""
    return card.name or NAMES.get(card.key) or ROLES[card.role]


def card_name(card: GameCard) -> str:
    """In the current language. It may be a player's text: pass it through `plain` for Markdown."""
    return str(title_of(card))
