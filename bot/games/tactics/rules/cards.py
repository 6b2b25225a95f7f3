"""What a card is, in the starter set and in a player's own list."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Flag, StrEnum, auto

MAX_CARDS = 500
NAME_LENGTH = 40


class Side(StrEnum):
    ALLIES = "allies"
    AXIS = "axis"

    @property
    def other(self) -> "Side":
        return Side.AXIS if self is Side.ALLIES else Side.ALLIES


class Type(StrEnum):
    INFANTRY = "infantry"
    ARTILLERY = "artillery"
    TANK = "tank"
    TRANSPORT = "transport"
    AIRCRAFT = "aircraft"
    SUPPORT = "support"
    EQUIPMENT = "equipment"
    """Never in a deck: it is bought for a unit as that deploys, as often as it is paid for."""
    TERRAIN = "terrain"
    """A deck of its own, drawn from only for the bid."""


GROUND = (Type.INFANTRY, Type.ARTILLERY, Type.TANK, Type.TRANSPORT)
"""The units that stay in play. An aircraft makes one attack and is discarded."""


class Stance(Flag):
    NEITHER = 0
    DEFENSIVE = auto()
    OFFENSIVE = auto()
    BOTH = DEFENSIVE | OFFENSIVE


class Role(StrEnum):
    LIGHT = "light"
    COMMAND = "command"
    MEDIC = "medic"
    MORTAR = "mortar"
    MECHANIC = "mechanic"
    HEAVY = "heavy"
    SPECIAL = "special"
    SNIPER = "sniper"
    FLAMETHROWER = "flamethrower"
    HMG_TEAM = "hmg-team"
    GRENADIERS = "grenadiers"
    BAZOOKA = "bazooka"
    PARATROOPER = "paratrooper"
    GENERAL = "general"
    GUN = "gun"
    ANTI_AIRCRAFT = "anti-aircraft"
    TANK = "tank"
    TRANSPORT = "transport"
    ARMED_TRANSPORT = "armed-transport"
    RECON = "recon"
    FIGHTER = "fighter"
    BOMBER = "bomber"
    C47 = "c47"
    SUPPORT = "support"
    CONTRADICTORY_ORDERS = "contradictory-orders"
    PRONE = "prone"
    SMOKE_GRENADE = "smoke-grenade"
    MG = "mg"
    HMG = "hmg"
    HOWITZER = "howitzer"
    SMOKE_SCREEN = "smoke-screen"
    INFANTRY_WEAPON = "infantry-weapon"
    """An HMG, grenades or a bazooka bought for infantry."""
    TERRAIN = "terrain"
    WIRE = "wire"
    BARRIER = "barrier"


_ROLES: tuple[tuple[Type, Stance, tuple[Role, ...]], ...] = (
    (Type.INFANTRY, Stance.DEFENSIVE, (Role.LIGHT, Role.COMMAND, Role.MEDIC, Role.MORTAR, Role.MECHANIC)),
    (Type.INFANTRY, Stance.OFFENSIVE, (Role.HEAVY, Role.SPECIAL, Role.SNIPER, Role.FLAMETHROWER)),
    (Type.INFANTRY, Stance.BOTH, (Role.HMG_TEAM, Role.GRENADIERS, Role.BAZOOKA)),
    (Type.INFANTRY, Stance.NEITHER, (Role.PARATROOPER, Role.GENERAL)),
    (Type.ARTILLERY, Stance.BOTH, (Role.GUN, Role.ANTI_AIRCRAFT)),
    (Type.TANK, Stance.OFFENSIVE, (Role.TANK,)),
    (Type.TRANSPORT, Stance.NEITHER, (Role.TRANSPORT, Role.RECON)),
    (Type.TRANSPORT, Stance.BOTH, (Role.ARMED_TRANSPORT,)),
    (Type.AIRCRAFT, Stance.BOTH, (Role.FIGHTER,)),
    (Type.AIRCRAFT, Stance.OFFENSIVE, (Role.BOMBER,)),
    (Type.AIRCRAFT, Stance.NEITHER, (Role.C47,)),
    (Type.SUPPORT, Stance.NEITHER, (Role.SUPPORT, Role.CONTRADICTORY_ORDERS)),
    (Type.EQUIPMENT, Stance.DEFENSIVE, (Role.PRONE, Role.SMOKE_GRENADE)),
    (Type.EQUIPMENT, Stance.OFFENSIVE, (Role.MG, Role.HMG, Role.HOWITZER, Role.SMOKE_SCREEN)),
    (Type.EQUIPMENT, Stance.BOTH, (Role.INFANTRY_WEAPON,)),
    (Type.TERRAIN, Stance.NEITHER, (Role.TERRAIN, Role.WIRE, Role.BARRIER)),
)
TYPE_OF: Mapping[Role, Type] = {role: kind for kind, _stance, roles in _ROLES for role in roles}
STANCE_OF: Mapping[Role, Stance] = {role: stance for _kind, stance, roles in _ROLES for role in roles}

BANNED = frozenset({Role.CONTRADICTORY_ORDERS, Role.PARATROOPER, Role.GENERAL, Role.C47})
"""The roles that are never in the AI's deck."""
BANNED_TERRAIN = frozenset({Role.WIRE, Role.BARRIER})
"""Never drawn for the AI's bid."""


class Effect(StrEnum):
    """What equipment, a support card or terrain does, by its `strength`."""

    ACCURACY = "accuracy"
    """The to-hit number falls: the unit's, or for a support card that of all friendly units this turn."""
    FIREPOWER = "firepower"
    """More damage."""
    PENETRATION = "penetration"
    RANGE = "range"
    SPEED = "speed"
    """More move: the unit's, or for a support card that of all friendly units this turn."""
    COVER = "cover"
    """Shots at the unit need higher numbers."""
    MINES = "mines"
    """Damage at once to an enemy unit that has come into one's own half."""
    STRIKE = "strike"
    """Damage at once to any enemy unit, or to the HQ."""
    HINDER = "hinder"
    """An enemy unit neither moves nor fires for that many turns."""
    REPAIR = "repair"
    """A friendly unit regains life."""
    SUPPLY = "supply"
    """AP at once."""
    OBSTACLE = "obstacle"
    """Nothing may enter the square."""


EFFECTS: Mapping[Type, tuple[Effect, ...]] = {
    Type.EQUIPMENT: (Effect.ACCURACY, Effect.FIREPOWER, Effect.PENETRATION, Effect.RANGE, Effect.SPEED, Effect.COVER),
    Type.SUPPORT: (
        Effect.MINES,
        Effect.STRIKE,
        Effect.ACCURACY,
        Effect.SPEED,
        Effect.HINDER,
        Effect.REPAIR,
        Effect.SUPPLY,
    ),
    Type.TERRAIN: (Effect.COVER, Effect.OBSTACLE),
}

LIMITS: Mapping[str, tuple[int, int]] = {
    "copies": (1, 20),
    "cost": (0, 30),
    "move": (0, 15),
    "range": (0, 15),
    "to_hit": (0, 10),
    "kill": (0, 10),
    "penetration": (0, 30),
    "damage": (0, 30),
    "defence": (0, 30),
    "life": (1, 30),
    "strength": (0, 10),
}
_IMPROVES: Mapping[Effect | None, str] = {
    Effect.ACCURACY: "to_hit",
    Effect.FIREPOWER: "damage",
    Effect.PENETRATION: "penetration",
    Effect.RANGE: "range",
    Effect.SPEED: "move",
}


@dataclass(frozen=True, slots=True)
class GameCard:
    key: str
    """Unique in its list, and short enough for a button."""
    role: Role
    cost: int
    name: str = ""
    """A player's own text. A starter card has none: its name is translated by its key."""
    side: Side | None = None
    """None for a card that both sides have."""
    copies: int = 1
    move: int = 0
    range: int = 0
    to_hit: int = 0
    """The d10 that deals `damage`, or 0 for a card that does not shoot."""
    kill: int = 0
    """The d10 that destroys a unit outright, or 0 for never."""
    penetration: int = 0
    damage: int = 0
    defence: int = 0
    life: int = 1
    effect: Effect | None = None
    """One of its type's `EFFECTS`, or None for a card whose text only a player at a table can apply."""
    strength: int = 0
    fits: tuple[Type, ...] = ()
    """For equipment, the types of unit that may buy it."""

    def __post_init__(self) -> None:
        for field, (least, most) in LIMITS.items():
            if not least <= getattr(self, field) <= most:
                raise ValueError(f"{field} must be from {least} to {most}")
        if not (0 < len(self.key) <= 32 and self.key.isascii() and self.key.replace("-", "").isalnum()):
            raise ValueError("a key is 1 to 32 letters, digits and hyphens")
        if len(self.name) > NAME_LENGTH:
            raise ValueError("the name is too long")
        if self.effect is not None and self.effect not in EFFECTS.get(self.type, ()):
            raise ValueError(f"a card of type {self.type} cannot have the effect {self.effect}")
        if len(self.fits) > len(GROUND) or not set(self.fits) <= set(GROUND):
            raise ValueError("equipment fits ground units only")

    @property
    def type(self) -> Type:
        return TYPE_OF[self.role]

    @property
    def stance(self) -> Stance:
        return STANCE_OF[self.role]

    @property
    def ground(self) -> bool:
        return TYPE_OF[self.role] in GROUND

    @property
    def armed(self) -> bool:
        return self.damage > 0

    @property
    def threatens(self) -> bool:
        """Whether the unit counts for the attitude's modifier, as unarmed transports and recon vehicles do not."""
        return self.role is not Role.RECON and (self.armed or self.type is not Type.TRANSPORT)

    @property
    def harms_at_once(self) -> bool:
        return self.effect in (Effect.MINES, Effect.STRIKE)

    def serves(self, side: Side) -> bool:
        return self.side is None or self.side is side

    def equipped(self, pieces: Iterable["GameCard"]) -> "GameCard":
        """This unit's numbers with its equipment. Cover is not one of them."""
        card = self
        for piece in pieces:
            if (field := _IMPROVES.get(piece.effect)) and (value := getattr(card, field)):
                value = max(value - piece.strength, 1) if field == "to_hit" else value + piece.strength
                card = replace(card, **{field: min(value, LIMITS[field][1])})  # type: ignore[arg-type]
        return card

    def carries(self, other: "GameCard") -> bool:
        """A transport takes one infantry unit or tows one gun."""
        return self.role in (Role.TRANSPORT, Role.ARMED_TRANSPORT) and other.type in (Type.INFANTRY, Type.ARTILLERY)

    def mends(self, other: "GameCard") -> bool:
        """A medic heals infantry and gun crews, and a mechanic repairs vehicles."""
        if self.role is Role.MEDIC:
            return other.type in (Type.INFANTRY, Type.ARTILLERY)
        return self.role is Role.MECHANIC and other.type in (Type.TANK, Type.TRANSPORT)
