"""A unit as cells of text, and the names of its types. Files, forms, options and saved lists all come through here."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.games.skirmish.rules.catalogue import TARGETS
from bot.games.skirmish.rules.request import MAX_ARMOUR, MAX_TV, Drive
from bot.games.skirmish.rules.squads.finding import REF
from bot.games.skirmish.rules.squads.state import MAX_UNITS
from bot.games.skirmish.rules.squads.typed_weapons import read_typed_weapons, spelled_out, with_usual_dice
from bot.games.skirmish.rules.squads.units import MAX_MEN, MAX_NAME, MAX_NOTES, TRAIT_NAMES, TRAITS, Man, Type, Unit
from bot.games.skirmish.rules.squads.weapons import MAX_TEXT, read_weapons, write_weapons
from bot.games.skirmish.rules.terrain import DRIVES
from bot.i18n import Domain, Listed, Text
from bot.markup import clip, plain, quote
from bot.matching import Names, fold
from bot.sheets import Column, Row, Sheet, read_list, split_items

_ = Domain("lists")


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


COLUMNS = (
    Column("name", _.lazy("Name"), ("model", "unit", "modelo", "unidad", "unitat", "miniatura", "soldado"), True),
    Column(
        "type", _.lazy("Type"), ("kind", "class", "clase", "classe", "unit type", "tipo de unidad", "tipus d'unitat")
    ),
    Column("tv", _.lazy("TV"), ("tactical value", "valor táctico", "valor tàctic", "v.t.", "t.v."), True),
    Column("armour", _.lazy("Armour"), ("armor", "av", "vb", "v.b.", "valor de blindaje", "valor de blindatge")),
    Column(
        "crew",
        _.lazy("Crew"),
        ("men", "models", "size", "tripulantes", "tripulants", "hombres", "homes", "dotación", "modelos"),
    ),
    Column("drive", _.lazy("Drive"), ("movement type", "locomoción", "locomoció")),
    Column("leader", _.lazy("Leader"), ("jefe", "cap", "mando")),
    Column(
        "attributes",
        _.lazy("Attributes"),
        (
            "attribute",
            "traits",
            "skills",
            "mods",
            "atributo",
            "atribut",
            "habilidades",
            "habilitats",
            "características",
        ),
    ),
    Column("weapons", _.lazy("Weapons"), ("weapon", "arma", "armamento", "armament", "arma principal", "main weapon")),
    Column("bonus", _.lazy("Bonus"), ("weapon bonus", "bono", "bonificador", "modificador")),
    Column("count", _.lazy("Quantity"), ("qty", "copies", "cant")),
)
WRITTEN = tuple(column for column in COLUMNS if column.key not in ("bonus", "count"))
TITLES = {column.key: column.title for column in COLUMNS}
SQUAD_FILE = "units"
"""The name, less its extension, of a kept file that `read_squad` accepted."""
_AND = re.compile(r" (?:y|e|i|and|&|\+) | ?/ ?")


@dataclass(frozen=True, slots=True)
class ListedUnit:
    """A unit read from a list. It gets its real id when it is added to a squad."""

    unit: Unit
    copies: int = 1
    assumed: bool = False
    """Its crew or drive was not given."""
    remarks: tuple[Text, ...] = ()
    """On what else was assumed or left out, for the reply."""


class Typed(Row):
    """Values from a command or a form. Its refusals name the field and no row."""

    def __init__(self, cells: Mapping[str, object]) -> None:
        given = {key: str(value).strip() for key, value in cells.items() if value is not None}
        super().__init__(0, given, {key: key for key in given})

    def refusal(self, key: str | None, problem: Text) -> Refusal:
        return Refusal(_.lazy("{field}: {problem}", field=TITLES[key], problem=problem) if key else problem)


def read_new_units(row: Row) -> ListedUnit:
    """A row as a player writes it: its name may say how many, and its weapons take many forms."""
    row, remarks = row.counted("name", "count"), list[Text]()
    for key in ("weapons", "bonus"):
        with row.blamed(key):
            text, unused = spelled_out(row.raw(key))
        row = row.with_cells(**{key: text})
        remarks += unused
    listed = read_listed_unit(row)
    weapons, on_weapons = with_usual_dice(listed.unit.weapons)
    remarks += [*on_weapons, *(row.remarks() if isinstance(row, Typed) else ())]
    return replace(listed, unit=replace(listed.unit, weapons=weapons), remarks=tuple(remarks))


def read_squad(data: bytes, tab: str | None = None) -> tuple[Sheet, list[ListedUnit]]:
    """A CSV or xlsx file. Call it off the event loop."""
    return read_list(data, COLUMNS, MAX_UNITS, read_new_units, tab)


def reopen_squad(filename: str, data: bytes) -> list[ListedUnit]:
    """A file that was kept as it was handed in, read by the rules that accepted it."""
    if filename.startswith(SQUAD_FILE):
        return read_squad(data)[1]
    return read_list(
        data, COLUMNS, MAX_UNITS, lambda row: read_listed_unit(row.counted("name", "count")), accepted=True
    )[1]


def read_listed_unit(row: Row) -> ListedUnit:
    """A row as it is saved: a name is only a name, and nothing is added to its weapons."""
    name = row.text("name", MAX_NAME, required=True)
    if REF.fullmatch(name):
        name = name[1:]
    tv = row.required_integer("tv", 0, MAX_TV)
    armour = row.integer("armour", 0, MAX_ARMOUR, 0)
    men = row.integer("crew", 0, MAX_MEN, 0)
    drive = row.choice("drive", DRIVE_NAMES, DRIVES, None)
    named = _type_of(row, armour, men, drive)
    unit_type, men = named.type, men or named.men
    if unit_type == "model" and men > 1:
        raise row.refusal("crew", _.lazy("A model is one man. For more, make its type a team or a vehicle."))
    if drive and (drive == "infantry") != (USUAL_DRIVE[unit_type] == "infantry"):
        raise row.refusal(
            "drive",
            _.lazy(
                "“{drive}” does not go with the type “{type}”. Change one of them.",
                drive=DRIVES[drive],
                type=TYPES[unit_type],
            ),
        )
    drive = drive or named.drive
    with row.blamed("attributes"):
        traits, notes = _attributes(row.raw("attributes"))
    with row.blamed("weapons"):
        weapons = read_weapons(row.raw("weapons"))
    with row.blamed("bonus"):
        if bonus := read_weapons(row.raw("bonus")):
            if len(bonus) > 1 or bonus[0].name or not bonus[0].bonuses:
                raise Refusal(_.lazy("Give only the first weapon's bonus here, such as `2d6` or a flat `+2`."))
            if weapons and weapons[0].bonuses not in ((), bonus[0].bonuses):
                raise Refusal(_.lazy("The first weapon already has another bonus. Keep one of the two."))
            both = tuple(dict.fromkeys(trait for arm in (*weapons[:1], *bonus) for trait in arm.traits))
            weapons = (replace(bonus[0], name=weapons[0].name, traits=both), *weapons[1:]) if weapons else bonus
    if TRAIT_NAMES.find(row.raw("leader")) == "leader" or row.flag("leader"):
        traits.insert(0, "leader")
    if named.trait and (armour or named.trait != "soft-vehicle"):
        traits.append(named.trait)
    usual_men = max(USUAL_MEN[unit_type], 1 + len(weapons) if unit_type in VEHICLES else 0)
    unit = Unit(
        1,
        name,
        tv,
        unit_type,
        (Man(),) * (men or usual_men),
        armour,
        drive or USUAL_DRIVE[unit_type],
        tuple(sorted(dict.fromkeys(traits), key=lambda trait: trait != "leader")),
        notes,
        weapons,
    )
    assumed = unit_type != "model" and (not men or (unit.vehicle and not drive))
    return ListedUnit(unit, row.integer("count", 1, MAX_UNITS, 1), assumed)


def _type_of(row: Row, armour: int, men: int, drive: Drive | None) -> UnitType:
    typed = row.raw("type")
    if unit_type := type_named(typed):
        return unit_type
    if typed:
        raise row.refusal(
            "type",
            _.lazy("“{typed}” is not a type. Use {types}.", typed=quote(typed), types=Listed(OFFERED.values(), "or")),
        )
    if armour or drive not in (None, "infantry"):
        raise row.refusal(
            "type",
            _.lazy("With armour or a drive, I need its type too: {types}.", types=Listed(VEHICLES.values(), "or")),
        )
    return UnitType("team" if men > 1 else "model")


def _attributes(text: str) -> tuple[list[str], tuple[str, ...]]:
    """The attributes that the bot acts on, and the others, which are kept as notes."""
    if len(text) > MAX_TEXT:
        raise Refusal(_.lazy("That is over {limit} characters. Shorten it.", limit=MAX_TEXT))
    traits, notes = [], []
    for item in split_items(text):
        for parts in ([item], _AND.split(item), item.split()):
            if len(found := list(filter(None, map(TRAIT_NAMES.find, parts)))) == len(parts):
                traits += found
                break
        else:
            notes.append(clip(item, MAX_NAME))
    if len(notes) > MAX_NOTES:
        raise Refusal(
            _.lazy(
                "I keep up to {limit} attributes that no test uses, and here are more: {notes}.",
                limit=MAX_NOTES,
                notes=Listed(map(plain, notes[: MAX_NOTES + 1])),
            )
        )
    return traits, tuple(notes)


def cells_of(unit: Unit) -> dict[str, object]:
    """What `read_listed_unit` reads back as the same unit, unharmed. In the current language."""
    return {
        "name": unit.name,
        "type": str(TYPES[unit.type]),
        "tv": unit.tv,
        "armour": unit.armour if unit.armour or unit.vehicle else None,
        "crew": None if unit.type == "model" else len(unit.men),
        "drive": str(DRIVES[unit.drive]) if unit.vehicle else None,
        "leader": "x" if "leader" in unit.traits else None,
        "attributes": _written(unit, without=("leader",)),
        "weapons": write_weapons(unit.weapons),
    }


def _written(unit: Unit, without: tuple[str, ...]) -> str:
    return ", ".join([*(str(TRAITS[trait]) for trait in unit.traits if trait not in without), *unit.notes])


def edited(unit: Unit, changes: Mapping[str, object]) -> Unit:
    """The unit with some cells changed. It keeps its markers, less any damage that its new type cannot have."""
    cells = cells_of(unit)
    if "type" in changes and (unit_type := type_named(str(changes["type"]))):
        if unit_type.type == "model":
            cells["crew"] = None
        if unit_type.drive or USUAL_DRIVE[unit_type.type] == "infantry":
            cells["drive"] = None
        if unit_type.drive and not unit_type.trait:  # A truck that becomes a half-track is not a soft one.
            cells["attributes"] = _written(unit, without=("leader", "soft-vehicle"))
    row: Row = Typed({**cells, **changes})
    if "weapons" in changes:
        with row.blamed("weapons"):
            row = row.with_cells(weapons=write_weapons(read_typed_weapons(row.raw("weapons"))[0]))
    new = read_listed_unit(row).unit
    return replace(
        new,
        id=unit.id,
        men=(*unit.men, *new.men)[: len(new.men)],
        tyres=min(unit.tyres, new.most_tyres) if new.has_tyres else 0,
        tracks=unit.tracks if new.has_tracks else 0,
        immobilised=unit.immobilised and new.vehicle,
        fled=unit.fled,
        hidden=unit.hidden,
        near_leader=unit.near_leader,
        aboard=None if new.vehicle else unit.aboard,
        prone=unit.prone and new.type == unit.type,
        empty=_same_weapons(unit, unit.empty, new),
        spent=_same_weapons(unit, unit.spent, new),
    )


def _same_weapons(old: Unit, places: tuple[int, ...], new: Unit) -> tuple[int, ...]:
    """Where the weapons at these places are on the new list, by name."""
    if not (old.weapons or new.weapons):
        return places
    names = [arm.name for place, arm in enumerate(old.weapons) if place in places]
    found = []
    for place, arm in enumerate(new.weapons):
        if arm.name in names:
            names.remove(arm.name)
            found.append(place)
    return tuple(found)


def examples() -> Iterable[Mapping[str, object]]:
    """The rows of an empty list's template. Their numbers only show the format."""
    rifle, gun = _("Rifle"), _("75 mm gun")
    rows: list[dict[str, object]] = [
        {
            "name": _("Sergeant"),
            "tv": 4,
            "leader": "x",
            "attributes": "veteran",
            "weapons": "MP40 2d6/1d6 (assault weapon)",
        },
        {"name": _("Rifleman"), "tv": 3, "weapons": f"{rifle} 2d6/1d6/1d6/1d6"},
        {"name": _("Medic"), "tv": 3, "attributes": "medic"},
        {"name": _("MG team"), "tv": 3, "crew": 2, "weapons": "MG42 2d6"},
        {
            "name": _("Tank"),
            "type": "tank",
            "tv": 4,
            "armour": 6,
            "crew": 5,
            "weapons": f"{gun} 2d6 (long barrel); MG34 2d6",
        },
    ]
    return [cells_of(read_listed_unit(Typed(row)).unit) for row in rows]
