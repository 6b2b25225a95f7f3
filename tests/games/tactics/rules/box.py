"""Cards with fixed numbers, so that tuning the starter set changes no test."""

from bot.games.tactics.rules.cards import Effect, GameCard, Role, Type


def unit(key, role, cost, move=1, damage=1, penetration=1, defence=1, **more):
    stats = {"move": move, "damage": damage, "penetration": penetration, "defence": defence}
    return GameCard(key, role, cost, key.title(), to_hit=6 if damage else 0, **stats, **more)


def support(key, effect, cost, strength=1, role=Role.SUPPORT, **more):
    return GameCard(key, role, cost, key.title(), effect=effect, strength=strength, **more)


RIFLES = unit("rifles", Role.LIGHT, 1, copies=4)
COMMAND = unit("command", Role.COMMAND, 2)
MEDIC = unit("medic", Role.MEDIC, 1, damage=0)
MECHANIC = unit("mechanic", Role.MECHANIC, 1, damage=0)
SNIPER = unit("sniper", Role.SNIPER, 2)
GUN = unit("gun", Role.GUN, 3, damage=2, penetration=4, copies=3)
BIG_GUN = unit("siege", Role.GUN, 4, move=0, damage=2, penetration=5)
FLAK = unit("flak", Role.ANTI_AIRCRAFT, 2)
TANKETTE = unit("tankette", Role.TANK, 3, move=3, penetration=3, defence=3, copies=3)
TIGER = unit("tiger", Role.TANK, 6, move=2, damage=3, penetration=5, defence=5, copies=2)
TRUCK = unit("truck", Role.TRANSPORT, 1, move=3, damage=0, copies=2)
HALF_TRACK = unit("halftrack", Role.ARMED_TRANSPORT, 2, move=2, copies=2)
SCOUT = unit("scout", Role.RECON, 2, move=4)
FIGHTER = unit("fighter", Role.FIGHTER, 2, move=0, copies=2)
BOMBER = unit("bomber", Role.BOMBER, 4, move=0, damage=2)
GENERAL = unit("general", Role.GENERAL, 1)
MINES = support("mines", Effect.MINES, 2, copies=3)
BARRAGE = support("barrage", Effect.STRIKE, 3, copies=2)
OBSERVER = support("observer", Effect.ACCURACY, 1, copies=2)
MARCH = support("march", Effect.SPEED, 1)
JAMMING = support("jamming", Effect.HINDER, 1)
SPARES = support("spares", Effect.REPAIR, 1, copies=2)
SUPPLIES = support("supplies", Effect.SUPPLY, 0, 2)
RUSE = support("ruse", None, 1)
PRONE = support("prone", Effect.COVER, 1, role=Role.PRONE, fits=(Type.INFANTRY,))
SMOKE = support("smoke", Effect.COVER, 1, role=Role.SMOKE_GRENADE, fits=(Type.TANK,))
MG = support("mg", Effect.FIREPOWER, 1, role=Role.MG, fits=(Type.TANK, Type.TRANSPORT))
WOOD = support("wood", Effect.COVER, 1, role=Role.TERRAIN, copies=5)
HOUSE = support("house", Effect.COVER, 3, role=Role.TERRAIN)
WIRE = support("wire", Effect.OBSTACLE, 1, role=Role.WIRE)

BOX = tuple(card for card in list(globals().values()) if isinstance(card, GameCard))
