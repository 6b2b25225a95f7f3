"""Our own generic cards for both sides. A few belong to one side only.

Keys are stored in games and never change. `benchmarks/selfplay.py` measures the balance of the numbers.
"""

from collections.abc import Mapping

from bot.games.tactics.rules.cards import GROUND, Effect, GameCard, Role, Side, Type
from bot.i18n import Domain, Text

_ = Domain("board")

_ALLIES, _AXIS, _BOTH = Side.ALLIES, Side.AXIS, None
_VEHICLES = (Type.TANK, Type.TRANSPORT)

# fmt: off
_UNITS: tuple[tuple[tuple[int, ...], str, Side | None, Role, Text], ...] = (
    # copies, cost, move, range, to hit, kill, penetration, damage, defence, life
    ((3, 1, 1, 2, 6,  0, 1, 1, 1, 2), "rifles", _BOTH, Role.LIGHT, _.lazy("Rifle squad")),
    ((3, 2, 1, 1, 7,  0, 1, 1, 1, 2), "command", _BOTH, Role.COMMAND, _.lazy("Command Group")),
    ((1, 1, 2, 0, 0,  0, 0, 0, 1, 2), "medic", _BOTH, Role.MEDIC, _.lazy("Medic")),
    ((1, 1, 2, 0, 0,  0, 0, 0, 1, 2), "mechanic", _BOTH, Role.MECHANIC, _.lazy("Mechanic")),
    ((1, 2, 1, 4, 7, 10, 2, 1, 1, 2), "mortar", _BOTH, Role.MORTAR, _.lazy("Mortar")),
    ((2, 2, 1, 2, 5, 10, 2, 1, 1, 3), "assault", _BOTH, Role.HEAVY, _.lazy("Assault squad")),
    ((1, 3, 2, 2, 5,  9, 3, 2, 1, 3), "commandos", _ALLIES, Role.SPECIAL, _.lazy("Commandos")),
    ((1, 3, 2, 1, 4,  9, 4, 2, 1, 3), "pioneers", _AXIS, Role.SPECIAL, _.lazy("Pioneers")),
    ((1, 2, 1, 3, 6,  8, 1, 1, 1, 1), "sniper", _BOTH, Role.SNIPER, _.lazy("Sniper")),
    ((1, 2, 2, 1, 4,  9, 3, 2, 1, 2), "flamethrower", _BOTH, Role.FLAMETHROWER, _.lazy("Flamethrower")),
    ((1, 2, 1, 3, 5, 10, 2, 1, 1, 2), "hmg-team", _BOTH, Role.HMG_TEAM, _.lazy("HMG team")),
    ((1, 2, 1, 2, 6, 10, 3, 2, 1, 2), "grenadiers", _BOTH, Role.GRENADIERS, _.lazy("Grenadiers")),
    ((1, 2, 1, 2, 6,  9, 5, 2, 1, 2), "bazooka", _BOTH, Role.BAZOOKA, _.lazy("Bazooka team")),
    ((1, 3, 1, 2, 5, 10, 2, 1, 1, 2), "paratroopers", _BOTH, Role.PARATROOPER, _.lazy("Paratroopers")),
    ((1, 3, 2, 1, 7,  0, 1, 1, 1, 3), "general", _BOTH, Role.GENERAL, _.lazy("General")),
    ((2, 3, 1, 3, 5,  9, 5, 2, 1, 2), "anti-tank-gun", _BOTH, Role.GUN, _.lazy("Anti-tank gun")),
    ((2, 3, 1, 4, 6,  9, 4, 2, 1, 2), "field-gun", _ALLIES, Role.GUN, _.lazy("Field gun")),
    ((2, 3, 1, 3, 5, 10, 3, 2, 1, 3), "infantry-gun", _AXIS, Role.GUN, _.lazy("Infantry gun")),
    ((1, 5, 0, 5, 6, 10, 4, 2, 1, 2), "heavy-gun", _BOTH, Role.GUN, _.lazy("Heavy gun")),
    ((1, 2, 1, 3, 6,  0, 2, 1, 1, 2), "aa-gun", _BOTH, Role.ANTI_AIRCRAFT, _.lazy("AA gun")),
    ((2, 3, 3, 2, 5, 10, 3, 1, 3, 3), "light-tank", _BOTH, Role.TANK, _.lazy("Light tank")),
    ((3, 4, 2, 2, 5, 10, 4, 2, 4, 3), "medium-tank", _BOTH, Role.TANK, _.lazy("Medium tank")),
    ((1, 4, 3, 3, 5,  9, 5, 2, 2, 3), "tank-destroyer", _ALLIES, Role.TANK, _.lazy("Tank destroyer")),
    ((1, 4, 1, 3, 5, 10, 5, 2, 4, 3), "assault-gun", _AXIS, Role.TANK, _.lazy("Assault gun")),
    ((1, 5, 1, 3, 5, 10, 4, 2, 5, 4), "infantry-tank", _ALLIES, Role.TANK, _.lazy("Infantry tank")),
    ((1, 6, 2, 3, 5,  9, 5, 2, 5, 4), "heavy-tank", _AXIS, Role.TANK, _.lazy("Heavy tank")),
    ((2, 1, 3, 0, 0,  0, 0, 0, 1, 2), "truck", _BOTH, Role.TRANSPORT, _.lazy("Truck")),
    ((3, 2, 2, 2, 6,  0, 2, 1, 2, 2), "half-track", _BOTH, Role.ARMED_TRANSPORT, _.lazy("Half-track")),
    ((1, 2, 3, 2, 7,  0, 1, 1, 2, 2), "scout-car", _BOTH, Role.RECON, _.lazy("Scout car")),
    ((2, 2, 0, 0, 4, 10, 2, 1, 0, 1), "fighter", _BOTH, Role.FIGHTER, _.lazy("Fighter")),
    ((1, 4, 0, 0, 5,  9, 5, 2, 0, 1), "bomber", _BOTH, Role.BOMBER, _.lazy("Bomber")),
)

_EFFECTS: tuple[tuple[int, int, Effect, int, str, Role, Text], ...] = (
    # copies, cost, effect, strength
    (3, 2, Effect.MINES,    2, "mines", Role.SUPPORT, _.lazy("Mines")),
    (2, 3, Effect.STRIKE,   1, "barrage", Role.SUPPORT, _.lazy("Barrage")),
    (3, 1, Effect.ACCURACY, 2, "observer", Role.SUPPORT, _.lazy("Forward observer")),
    (2, 1, Effect.SPEED,    1, "forced-march", Role.SUPPORT, _.lazy("Forced march")),
    (2, 1, Effect.HINDER,   1, "suppression", Role.SUPPORT, _.lazy("Suppressing fire")),
    (2, 1, Effect.REPAIR,   2, "replacements", Role.SUPPORT, _.lazy("Replacements")),
    (2, 0, Effect.SUPPLY,   1, "supplies", Role.SUPPORT, _.lazy("Supplies")),
    (1, 2, Effect.HINDER,   2, "contradictory-orders", Role.CONTRADICTORY_ORDERS, _.lazy("Contradictory Orders")),
    (3, 1, Effect.COVER,    1, "hedge", Role.TERRAIN, _.lazy("Hedgerow")),
    (3, 1, Effect.COVER,    1, "wood", Role.TERRAIN, _.lazy("Wood")),
    (1, 1, Effect.COVER,    1, "hill", Role.TERRAIN, _.lazy("Hill")),
    (2, 1, Effect.COVER,    1, "ruin", Role.TERRAIN, _.lazy("Ruins")),
    (2, 2, Effect.COVER,    1, "building", Role.TERRAIN, _.lazy("Farmhouse")),
    (1, 3, Effect.COVER,    2, "bunker", Role.TERRAIN, _.lazy("Bunker")),
    (1, 1, Effect.OBSTACLE, 0, "wire", Role.WIRE, _.lazy("Barbed wire")),
    (1, 1, Effect.OBSTACLE, 0, "barrier", Role.BARRIER, _.lazy("Barriers")),
)

_EQUIPMENT: tuple[tuple[int, Effect, int, tuple[Type, ...], str, Role, Text], ...] = (
    # cost, effect, strength, fits
    (1, Effect.COVER,       1, (Type.INFANTRY,), "prone", Role.PRONE, _.lazy("Hit the dirt")),
    (1, Effect.COVER,       1, GROUND[:2], "smoke-grenade", Role.SMOKE_GRENADE, _.lazy("Smoke grenade")),
    (1, Effect.ACCURACY,    1, _VEHICLES, "mg", Role.MG, _.lazy("Mounted MG")),
    (2, Effect.FIREPOWER,   1, _VEHICLES, "hmg", Role.HMG, _.lazy("Mounted HMG")),
    (2, Effect.RANGE,       1, (Type.TANK,), "howitzer", Role.HOWITZER, _.lazy("Howitzer")),
    (1, Effect.COVER,       1, _VEHICLES, "smoke-screen", Role.SMOKE_SCREEN, _.lazy("Smoke screen")),
    (1, Effect.PENETRATION, 2, (Type.INFANTRY,), "grenades", Role.INFANTRY_WEAPON, _.lazy("Anti-tank grenades")),
)
# fmt: on


def _unit(numbers: tuple[int, ...], key: str, side: Side | None, role: Role) -> GameCard:
    copies, cost, move, reach, to_hit, kill, penetration, damage, defence, life = numbers
    return GameCard(key, role, cost, "", side, copies, move, reach, to_hit, kill, penetration, damage, defence, life)


STARTER: tuple[GameCard, ...] = (
    *(_unit(*row[:-1]) for row in _UNITS),
    GameCard("c47", Role.C47, 1),
    *(
        GameCard(key, role, cost, copies=copies, effect=effect, strength=strength)
        for copies, cost, effect, strength, key, role, _name in _EFFECTS
    ),
    *(
        GameCard(key, role, cost, effect=effect, strength=strength, fits=fits)
        for cost, effect, strength, fits, key, role, _name in _EQUIPMENT
    ),
)

NAMES: Mapping[str, Text] = {
    "c47": _.lazy("C47 airlift"),
    **{row[1]: row[-1] for row in _UNITS},
    **{row[-3]: row[-1] for row in _EFFECTS},
    **{row[-3]: row[-1] for row in _EQUIPMENT},
}
