"""A unit as cells of text. Files, forms, options and saved lists all come through here."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.i18n import Domain, Listed, Text
from bot.markup import clip, plain, quote
from bot.matching import Names
from bot.rules.skirmish.request import MOST_ARMOUR, MOST_TV, Drive
from bot.rules.skirmish.terrain import DRIVES
from bot.rules.skirmish.tests import TARGETS
from bot.rules.squads.finding import REF
from bot.rules.squads.state import MAX_UNITS
from bot.rules.squads.traits import TRAIT_NAMES, TRAITS
from bot.rules.squads.units import MAX_MEN, MAX_NAME, MAX_NOTES, Man, Type, Unit
from bot.rules.squads.weapons import MAX_TEXT, read_weapons, write_weapons
from bot.sheets import Column, Row, split_items

_ = Domain("squads")

COLUMNS = (
    Column("name", _.lazy("Name"), ("model", "unit", "modelo", "unidad", "unitat", "miniatura", "soldado"), True),
    Column("type", _.lazy("Type"), ("kind", "class", "clase", "classe")),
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
    Column("weapons", _.lazy("Weapons"), ("weapon", "arma", "armamento", "armament")),
    Column("bonus", _.lazy("Bonus"), ("weapon bonus", "bono", "bonificador", "modificador")),
    Column("count", _.lazy("Quantity"), ("qty", "copies", "cant")),
)
WRITTEN = tuple(column for column in COLUMNS if column.key not in ("bonus", "count"))
TITLES = {column.key: column.title for column in COLUMNS}
TYPES: dict[Type, Text] = {
    "model": _.lazy("Model"),
    "team": _.lazy("Team"),
    "light": TARGETS["light"],
    "heavy": TARGETS["heavy"],
}
VEHICLE_DRIVES = {drive: title for drive, title in DRIVES.items() if drive != "infantry"}

_Kind = tuple[Type, Drive | None]
_KINDS: dict[_Kind, tuple[str | Text, ...]] = {
    ("model", None): ("model", TYPES["model"], TARGETS["infantry"], "soldier", "soldado", "soldat", "man"),
    ("team", None): ("team", TYPES["team"], "weapons team", "dotación", "dotació"),
    ("light", None): ("light", TYPES["light"], "ligero", "lleuger"),
    ("heavy", None): ("heavy", TYPES["heavy"], "pesado", "pesant", "pesat"),
    ("heavy", "tracked"): ("tank", "tanque", "tanc", "carro", "carro de combate", "carro de combat"),
    ("light", "wheeled"): ("truck", "lorry", "jeep", "car", "camión", "camió", "coche", "cotxe"),
    ("light", "mixed"): ("half-track", "halftrack", "semioruga", "semieruga"),
    ("light", "two-wheel"): ("motorcycle", "motorbike", "moto", "motocicleta"),
}
_KIND_NAMES = Names(_KINDS)
_DRIVE_ALIASES = {
    "two-wheel": ("2 wheels", "2 ruedas", "2 rodes", "motorcycle", "moto"),
    "wheeled": ("wheels", "ruedas", "rodes"),
    "mixed": ("halftrack", "semioruga", "semieruga", "mixto", "mixt"),
    "tracked": ("tracks", "orugas", "erugues", "cadenas", "cadenes"),
}
_DRIVE_NAMES: Names[Drive] = Names(
    {drive: (drive, title, *_DRIVE_ALIASES.get(drive, ())) for drive, title in DRIVES.items()}
)
_USUAL_MEN: dict[Type, int] = {"model": 1, "team": 2, "light": 1, "heavy": 4}
_USUAL_DRIVE: dict[Type, Drive] = {"model": "infantry", "team": "infantry", "light": "wheeled", "heavy": "tracked"}
_AND = re.compile(r" (?:y|e|i|and|&|\+) | ?/ ?")


@dataclass(frozen=True, slots=True)
class Entry:
    """A unit that has no place in a squad yet, so its id means nothing."""

    unit: Unit
    copies: int = 1
    assumed: bool = False
    """Its crew or drive was not given."""


class Typed(Row):
    """Values from a command or a form. Its refusals name the field and no row."""

    def __init__(self, cells: Mapping[str, object]) -> None:
        super().__init__(0, {key: str(value).strip() for key, value in cells.items() if value is not None}, {})

    def refusal(self, key: str | None, problem: Text) -> Refusal:
        return Refusal(_.lazy("{field}: {problem}", field=TITLES[key], problem=problem) if key else problem)


def read_entry(row: Row) -> Entry:
    name = row.text("name", MAX_NAME, required=True)
    if REF.fullmatch(name):
        name = name[1:]
    tv = row.required_integer("tv", 0, MOST_TV)
    armour = row.integer("armour", 0, MOST_ARMOUR, 0)
    men = row.integer("crew", 0, MAX_MEN, 0)
    drive = row.choice("drive", _DRIVE_NAMES, DRIVES, None)
    kind, usual_drive = _kind(row, armour, men, drive)
    if kind == "model" and men > 1:
        raise row.refusal("crew", _.lazy("A model is one man. For more, make its type a team or a vehicle."))
    if drive and (drive == "infantry") != (_USUAL_DRIVE[kind] == "infantry"):
        raise row.refusal(
            "drive",
            _.lazy(
                "“{drive}” does not go with the type “{type}”. Change one of them.",
                drive=DRIVES[drive],
                type=TYPES[kind],
            ),
        )
    drive = drive or usual_drive
    with row.blamed("attributes"):
        traits, notes = _attributes(row.raw("attributes"))
    with row.blamed("weapons"):
        weapons = read_weapons(row.raw("weapons"))
    with row.blamed("bonus"):
        if bonus := read_weapons(row.raw("bonus")):
            if len(bonus) > 1 or bonus[0].name or not bonus[0].bonuses:
                raise Refusal(_.lazy("Give only the first weapon's bonus here, such as `+2` or `2d6`."))
            weapons = (replace(weapons[0], bonuses=bonus[0].bonuses), *weapons[1:]) if weapons else bonus
    if TRAIT_NAMES.find(row.raw("leader")) == "leader" or row.flag("leader"):
        traits.insert(0, "leader")
    unit = Unit(
        1,
        name,
        tv,
        kind,
        (Man(),) * (men or _USUAL_MEN[kind]),
        armour,
        drive or _USUAL_DRIVE[kind],
        tuple(sorted(dict.fromkeys(traits), key=lambda trait: trait != "leader")),
        notes,
        weapons,
    )
    assumed = kind != "model" and (not men or (unit.vehicle and not drive))
    return Entry(unit, row.integer("count", 1, MAX_UNITS, 1), assumed)


def _kind(row: Row, armour: int, men: int, drive: Drive | None) -> _Kind:
    typed = row.raw("type")
    if kind := _KIND_NAMES.find(typed):
        return kind
    kinds = Listed(TYPES.values(), "or")
    if typed:
        raise row.refusal("type", _.lazy("“{typed}” is not a type. Use {types}.", typed=quote(typed), types=kinds))
    if armour or drive not in (None, "infantry"):
        raise row.refusal("type", _.lazy("With armour or a drive, I need its type too: {types}.", types=kinds))
    return ("team" if men > 1 else "model"), None


def _attributes(text: str) -> tuple[list[str], tuple[str, ...]]:
    """Those that the bot acts on, and the rest."""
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
    """What `read_entry` reads back as the same unit, unharmed. In the current language."""
    return {
        "name": unit.name,
        "type": str(TYPES[unit.type]),
        "tv": unit.tv,
        "armour": unit.armour if unit.armour or unit.vehicle else None,
        "crew": None if unit.type == "model" else len(unit.men),
        "drive": str(DRIVES[unit.drive]) if unit.vehicle else None,
        "leader": "x" if "leader" in unit.traits else None,
        "attributes": ", ".join([*(str(TRAITS[trait]) for trait in unit.traits if trait != "leader"), *unit.notes]),
        "weapons": write_weapons(unit.weapons),
    }


def edited(unit: Unit, changes: Mapping[str, object]) -> Unit:
    """The unit with some cells changed. It keeps its damage, as far as that still makes sense."""
    cells = cells_of(unit)
    if "type" in changes and (kind := _KIND_NAMES.find(str(changes["type"]))):
        if kind[0] == "model":
            cells["crew"] = None
        if kind[1] or _USUAL_DRIVE[kind[0]] == "infantry":
            cells["drive"] = None
    new = read_entry(Typed({**cells, **changes})).unit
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
    )


def examples() -> Iterable[Mapping[str, object]]:
    """The rows of an empty list's template. Their numbers only show the format."""
    rifle, gun = _("Rifle"), _("75 mm gun")
    rows: list[dict[str, object]] = [
        {
            "name": _("Sergeant"),
            "tv": 4,
            "leader": "x",
            "attributes": "veteran",
            "weapons": "MP40 +2/+1 (assault weapon)",
        },
        {"name": _("Rifleman"), "tv": 3, "weapons": f"{rifle} +1"},
        {"name": _("Medic"), "tv": 3, "attributes": "medic"},
        {"name": _("MG team"), "tv": 3, "crew": 2, "weapons": "MG42 2d6"},
        {
            "name": _("Tank"),
            "type": "tank",
            "tv": 4,
            "armour": 6,
            "crew": 5,
            "weapons": f"{gun} 2d6 (long barrel); MG34 +2",
        },
    ]
    return [cells_of(read_entry(Typed(row)).unit) for row in rows]
