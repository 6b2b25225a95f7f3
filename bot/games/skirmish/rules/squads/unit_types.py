"""What a list may call a unit's type and drive, and what each name implies."""

import re
from dataclasses import dataclass, replace

from bot.games.skirmish.rules.catalogue import TARGETS
from bot.games.skirmish.rules.request import Drive
from bot.games.skirmish.rules.squads.traits import TRAIT_NAMES
from bot.games.skirmish.rules.squads.units import Type
from bot.games.skirmish.rules.terrain import DRIVES
from bot.i18n import Domain, Text
from bot.matching import Names, fold

_ = Domain("squads")


@dataclass(frozen=True, slots=True)
class UnitType:
    """What a word in a list's type column implies. `men` is 0 if it does not say."""

    type: Type
    drive: Drive | None = None
    trait: str = ""
    men: int = 0


TYPES: dict[Type, Text] = {
    "model": _.lazy("Model"),
    "team": _.lazy("Team"),
    "light": TARGETS["light"],
    "heavy": TARGETS["heavy"],
}
VEHICLES: dict[str, Text] = {
    "motorcycle": _.lazy("Motorcycle"),
    "truck": _.lazy("Truck or car"),
    "half-track": _.lazy("Half-track"),
    "tank": _.lazy("Tank"),
    "light": TYPES["light"],
    "heavy": TYPES["heavy"],
}
OFFERED = {"model": TYPES["model"], "team": TYPES["team"], **VEHICLES}
VEHICLE_DRIVES = {drive: title for drive, title in DRIVES.items() if drive != "infantry"}
USUAL_MEN: dict[Type, int] = {"model": 1, "team": 2, "light": 1, "heavy": 4}
USUAL_DRIVE: dict[Type, Drive] = {"model": "infantry", "team": "infantry", "light": "wheeled", "heavy": "tracked"}

_ALIASES = {
    UnitType("model"): (
        "model",
        "infantry, infantería, soldier, soldado, soldat, man, individual, miniatura, trooper, tropa, private, "
        "rifleman, fusilero, fuseller, grenadier, granadero, granader, corporal, cabo, caporal, "
        "sergeant, sargento, sergent, nco, suboficial, lieutenant, teniente, tinent, officer, oficial",
    ),
    UnitType("team"): ("team", "dotación, dotació"),
    UnitType("light"): ("light", "ligero, lleuger"),
    UnitType("heavy"): (
        "heavy",
        "pesado, pesant, pesat, armoured vehicle, armored vehicle, vehículo blindado, vehicle blindat",
    ),
    UnitType("heavy", "tracked"): (
        "tank",
        "carro, carro de combate, carro de combat, medium tank, heavy tank, tanque medio, tanque pesado, "
        "carro medio, carro pesado, tanc mitjà, tanc pesant",
    ),
    UnitType("light", "wheeled", "soft-vehicle"): (
        "truck",
        "lorry, jeep, car, camión, camió, camioneta, coche, cotxe, todoterreno, tot terreny",
    ),
    UnitType("light", "mixed"): ("half-track", "halftrack"),
    UnitType("light", "two-wheel"): (
        "motorcycle",
        "motorbike, moto, sidecar, motorcycle with sidecar, moto con sidecar, motocicleta con sidecar, "
        "moto amb sidecar, motocicleta amb sidecar",
    ),
}
_TYPE_NAMES = Names({each: (key, OFFERED[key], *more.split(", ")) for each, (key, more) in _ALIASES.items()})
_ROLES = ("leader", "medic", "radio", "marksman", "commissar", "political-officer")
_TEAM = re.compile(r"^equipo?\b|\bteam$")
_MEN = re.compile(r"\(([1-9])(?: (?:men|hombres|homes))?\)$")

_DRIVE_ALIASES = {
    "two-wheel": ("2 wheels", "2 ruedas", "2 rodes", "motorcycle", "moto"),
    "wheeled": ("wheels", "ruedas", "rodes"),
    "mixed": ("halftrack", "semioruga", "semieruga", "mixto", "mixt"),
    "tracked": ("tracks", "orugas", "oruga", "erugues", "eruga", "cadenas", "cadenes"),
}
DRIVE_NAMES: Names[Drive] = Names(
    {drive: (drive, title, *_DRIVE_ALIASES.get(drive, ())) for drive, title in DRIVES.items()}
)


def type_named(typed: str) -> UnitType | None:
    """Read a type (`team`), a sort of vehicle (`tank`) or a man's job (`medic`). `Team (3)` has three men."""
    name = _MEN.sub("", typed)
    found, trait = _TYPE_NAMES.find(name), TRAIT_NAMES.find(name)
    if trait == "soft-vehicle":
        found = UnitType("light", trait=trait)
    elif trait and trait in _ROLES:
        found = UnitType("model", trait=trait)
    elif _TEAM.search(fold(name)):
        found = UnitType("team")
    return replace(found, men=int(men[1])) if found and (men := _MEN.search(typed)) else found
