"""A unit: a single model, a team, or a vehicle and its crew, and the attributes that the bot acts on."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from bot.games.skirmish.rules.catalogue import MODIFIER_NAMES
from bot.games.skirmish.rules.request import MAX_ARMOUR, Drive, Target, Tv, Weapon
from bot.games.skirmish.rules.terrain import TYRES_TO_STOP
from bot.i18n import Domain, Text
from bot.markup import tidy
from bot.matching import Names

_ = Domain("squads")

_DECLARED: dict[str, tuple[Text, tuple[str, ...]]] = {
    "leader": (_.lazy("leader"), ("squad leader", "líder de pelotón", "jefe", "cap", "líder d'escamot")),
    "medic": (_.lazy("medic"), ("sanitario", "sanitari", "enfermero", "infermer")),
    "radio": (_.lazy("radio operator"), ("radioman", "radioperador", "radiooperador")),
    "veteran": (_.lazy("veteran"), ()),
    "experienced": (_.lazy("experienced"), ()),
    "marksman": (_.lazy("marksman"), ("sniper", "sharpshooter", "francotirador", "franctirador")),
    "expert": (_.lazy("melee expert"), ("close combat expert", "experto", "experto cuerpo a cuerpo")),
    "strong": (_.lazy("strong"), ()),
    "eagle-eye": (_.lazy("eagle eye"), ("ull d'àguila",)),
    "camouflage": (_.lazy("camouflage"), ("camouflaged", "camuflado", "camuflat")),
    "binoculars": (_.lazy("binoculars"), ("binoculares", "binocles")),
    "trained": (_.lazy("trained rider"), ("entrenado", "entrenat")),
    "commissar": (_.lazy("commissar"), ("political commissar", "comisario político", "comissari polític")),
    "political-officer": (_.lazy("political officer"), ()),
    "bad-reputation": (_.lazy("bad reputation"), ("mala fama",)),
    "schurzen": (_.lazy("schürzen"), ("shurtzen", "schuerzen", "side skirts", "faldones", "faldons")),
    "extra-armour": (_.lazy("extra armour"), ("extra armor",)),
    "stabiliser": (_.lazy("gyrostabiliser"), ("stabilizer", "gyrostabilizer", "estabilizador", "estabilitzador")),
    "closed-up": (_.lazy("closed up"), ("buttoned up", "cerrado", "tancat")),
    "soft-vehicle": (
        _.lazy("unarmoured"),
        ("unarmored", "soft-skinned", "vehículo no blindado", "vehicle no blindat", "unarmoured vehicle"),
    ),
    "gun": (_.lazy("gun"), ("cannon",)),
    "anti-tank": (_.lazy("anti-tank"), ("antitank", "at", "anticarro", "contracarro")),
    "long-barrel": (_.lazy("long barrel"), ()),
    "extra-long-barrel": (_.lazy("extra-long barrel"), ("cañón extra largo",)),
    "low-velocity": (_.lazy("low muzzle velocity"), ()),
    "hard-hitting": (_.lazy("hard-hitting"), ()),
    "no-hiding": (_.lazy("nowhere to hide"), ("no place to hide", "sin escondite")),
    "devastating": (_.lazy("devastating"), ()),
    "assault-weapon": (_.lazy("assault weapon"), ("assault", "asalto", "assalt")),
    "two-pistols": (_.lazy("two pistols"), ()),
    "blade": (_.lazy("sharp"), ("blade", "afilada", "esmolada")),
    "close-weapon": (_.lazy("close combat"), ("melee",)),
    "heavy-shell": (_.lazy("heavy shell"), ()),
    "heavy-mortar": (_.lazy("heavy mortar"), ()),
    "sawn-off": (_.lazy("sawn-off"), ("escopeta recortada", "escopeta retallada")),
}

TRAITS = {key: title for key, (title, _aliases) in _DECLARED.items()}
TRAIT_NAMES = Names(
    {key: (key, title, MODIFIER_NAMES.get(key, key), *aliases) for key, (title, aliases) in _DECLARED.items()}
)
GUNS = frozenset({"gun", "long-barrel", "extra-long-barrel", "low-velocity"})
"""A weapon with any of these is not an infantry weapon, whoever fires it."""


MAX_NAME = 40
MAX_MEN = 10
MAX_WEAPONS = 6
MAX_RANGES = 4
MAX_NOTES = 6
MAX_TYRES = 3
MAX_TRACKS = 2

Type = Literal["model", "team", "light", "heavy"]
Role = Literal["model", "man", "driver", "gunner", "crewman"]


def _known(traits: tuple[str, ...]) -> tuple[str, ...]:
    if not set(traits) <= TRAITS.keys():
        raise ValueError("unknown attribute")
    return tuple(dict.fromkeys(traits))


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(tidy)]
Traits = Annotated[tuple[str, ...], AfterValidator(_known)]
Id = Annotated[int, Field(ge=1, le=10**6)]
Arms = Annotated[tuple[Annotated[int, Field(ge=0, lt=MAX_WEAPONS)], ...], Field(max_length=MAX_WEAPONS)]
"""Indexes in a unit's `weapons`."""


@dataclass(frozen=True, slots=True)
class Arm:
    """A weapon on a list."""

    name: Name
    bonuses: Annotated[tuple[Weapon, ...], Field(max_length=MAX_RANGES)] = ()
    """One for each range. The first is used unless another is named."""
    traits: Traits = ()
    first_band: Annotated[int, Field(ge=0, lt=MAX_RANGES)] = 0
    """The range band of its first bonus, from 0. It has no shot in a nearer one."""
    ends: bool = False
    """Its list says that it has no shot beyond its last bonus."""


@dataclass(frozen=True, slots=True)
class Man:
    shaken: bool = False
    wounded: bool = False
    out: bool = False


@dataclass(frozen=True)
class Unit:
    id: Id
    name: Name
    tv: Tv
    type: Type = "model"
    men: Annotated[tuple[Man, ...], Field(min_length=1, max_length=MAX_MEN)] = (Man(),)
    """In a vehicle: the driver, then a gunner for each weapon, then the rest."""
    armour: Annotated[int, Field(ge=0, le=MAX_ARMOUR)] = 0
    drive: Drive = "infantry"
    traits: Traits = ()
    notes: Annotated[tuple[Name, ...], Field(max_length=MAX_NOTES)] = ()
    """Attributes that no test uses."""
    weapons: Annotated[tuple[Arm, ...], Field(max_length=MAX_WEAPONS)] = ()
    tyres: Annotated[int, Field(ge=0, le=MAX_TYRES)] = 0
    tracks: Annotated[int, Field(ge=0, le=MAX_TRACKS)] = 0
    immobilised: bool = False
    """Set by an "immobilised" result. `immobile` also counts flat tyres and broken tracks."""
    fled: bool = False
    hidden: bool = False
    near_leader: bool = False
    aboard: Id | None = None
    prone: bool = False
    empty: Arms = ()
    """The weapons that need a reload."""
    spent: Arms = ()
    """The weapons that are used up."""

    def __post_init__(self) -> None:
        if self.vehicle == (self.drive == "infantry") or (self.type == "model" and len(self.men) > 1):
            raise ValueError("a unit's type, drive and men do not agree")

    @property
    def ref(self) -> str:
        return f"#{self.id}"

    @cached_property
    def vehicle(self) -> bool:
        return self.type in ("light", "heavy")

    @property
    def target(self) -> Target:
        return "light" if self.type == "light" else "heavy" if self.type == "heavy" else "infantry"

    @property
    def armoured(self) -> bool:
        soft = self.drive in ("infantry", "two-wheel") or "soft-vehicle" in self.traits
        return not soft and (self.type == "heavy" or self.armour > 0)

    @property
    def standing(self) -> list[int]:
        """The indexes in `men` of those who are not out of action."""
        return [place for place, man in enumerate(self.men) if not man.out]

    @cached_property
    def active(self) -> bool:
        return not self.fled and bool(self.standing)

    @cached_property
    def shaken(self) -> bool:
        return any(man.shaken and not man.out for man in self.men)

    @property
    def wounded(self) -> bool:
        return any(man.wounded and not man.out for man in self.men)

    @property
    def harmed(self) -> bool:
        """Whether it carries any marker of damage or flight."""
        return any(man != Man() for man in self.men) or bool(self.fled or self.tyres or self.tracks or self.immobilised)

    @property
    def has_tyres(self) -> bool:
        return self.drive in TYRES_TO_STOP

    @property
    def has_tracks(self) -> bool:
        return self.drive in ("mixed", "tracked")

    @property
    def most_tyres(self) -> int:
        """The flat tyres that immobilise it."""
        return TYRES_TO_STOP.get(self.drive, MAX_TYRES)

    @property
    def immobile(self) -> bool:
        return self.immobilised or self.tyres >= self.most_tyres or self.tracks >= MAX_TRACKS

    @property
    def can_move(self) -> bool:
        return not (self.vehicle and (self.immobile or self.tracks or self.men[0].out))

    def role(self, place: int) -> Role:
        if not self.vehicle:
            return "man" if self.type == "team" else "model"
        return "driver" if place == 0 else "gunner" if place <= len(self.weapons) else "crewman"

    def gunner(self, arm: Arm) -> Man | None:
        """The crewman who fires a vehicle's weapon, if it has one of its own."""
        place = next((at for at, each in enumerate(self.weapons) if each is arm), self.weapons.index(arm)) + 1
        return self.men[place] if self.vehicle and place < len(self.men) else None

    def with_man(self, place: int, man: Man) -> "Unit":
        return replace(self, men=(*self.men[:place], man, *self.men[place + 1 :]))
