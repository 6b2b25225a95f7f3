"""A player's own card list: read from a spreadsheet, written to one, and kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from bot.i18n import Domain, Listed
from bot.markup import quote
from bot.matching import Names, fold
from bot.rules.solo import terms
from bot.rules.solo.cards import (
    BANNED,
    BANNED_TERRAIN,
    EFFECTS,
    GROUND,
    LIMITS,
    MOST_CARDS,
    NAME_LENGTH,
    TYPE_OF,
    Effect,
    GameCard,
    Role,
    Side,
    Type,
)
from bot.rules.solo.lookup import TYPE_WORDS
from bot.rules.solo.starter import STARTER
from bot.sheets import Column, Row, Sheet, read_sheet
from bot.store import Store

_ = Domain("solo")

COLUMNS = (
    Column("name", _.lazy("Name"), ("card", "card name", "carta", "unit", "unidad", "unitat"), required=True),
    Column("side", _.lazy("Side"), ("army", "faction", "ejército", "exèrcit", "facción")),
    Column("type", _.lazy("Type")),
    Column("role", _.lazy("Role"), ("class", "clase", "classe", "subtipo", "subtipus", "función", "funció")),
    Column("copies", _.lazy("Copies"), ("quantity", "qty", "cantidad", "quantitat")),
    Column("cost", _.lazy("Cost"), ("ap", "pa", "costo"), required=True),
    Column("move", _.lazy("Move"), ("movement", "mov")),
    Column("range", _.lazy("Range"), ("rango",)),
    Column("to_hit", _.lazy("To hit"), ("hit", "impactar", "acierto", "encert")),
    Column("kill", _.lazy("Kill"), ("crítico", "crític", "destruir")),
    Column("penetration", _.lazy("Penetration"), ("pen",)),
    Column("damage", _.lazy("Damage")),
    Column("defence", _.lazy("Defence"), ("defense", "armour", "armor", "blindaje", "blindatge", "def")),
    Column("life", _.lazy("Life"), ("hp", "vidas", "vides")),
    Column("effect", _.lazy("Effect")),
    Column("strength", _.lazy("Strength"), ("power", "potencia")),
    Column("fits", _.lazy("Fits")),
)
_STATS = ("move", "range", "to_hit", "kill", "penetration", "damage", "defence", "life")

_BOTH = _.lazy("Both")
_SIDE_TITLES = {"both": _BOTH, **{side.value: title for side, title in terms.SIDES.items()}}
_SIDES = Names(
    {
        "both": (_BOTH, "any", "all", "todos", "tots", "ambdós", "los dos", "neutral"),
        "allies": (terms.SIDES[Side.ALLIES], "allied", "aliado", "aliat", "usa", "us", "eeuu", "ee uu", "uk", "urss"),
        "axis": (terms.SIDES[Side.AXIS], "germany", "german", "alemania", "alemán", "alemanya", "alemany"),
    }
)
_EFFECTS = Names({effect: (effect, title) for effect, title in terms.EFFECTS.items()})
_ROLE_ALIASES: Mapping[Role, tuple[str, ...]] = {
    Role.LIGHT: ("ligera", "lleugera"),
    Role.HEAVY: ("pesada", "pesant"),
    Role.COMMAND: ("mando", "comandament"),
    Role.SPECIAL: ("especial",),
    Role.HMG_TEAM: ("hmg",),
    Role.GRENADIERS: ("grenades", "granadas", "granades"),
    Role.BAZOOKA: ("bazuca",),
    Role.PARATROOPER: ("paratroopers", "paracaidistas", "paracaigudistes"),
    Role.GUN: ("artillery", "artillería", "anti-tank", "antitanque", "antitanc", "at"),
    Role.ANTI_AIRCRAFT: ("aa", "antiaéreo", "antiaeri"),
    Role.TRANSPORT: ("transporte",),
    Role.C47: ("c-47",),
    Role.INFANTRY_WEAPON: ("grenades", "granadas", "granades", "bazooka", "bazuca"),
    Role.WIRE: ("barbed wire", "alambrada", "alambre de espino", "filferro"),
    Role.BARRIER: ("barrera",),
}


def _role_names(roles: Sequence[Role]) -> Names[Role]:
    return Names({role: (role, terms.ROLES[role], *_ROLE_ALIASES.get(role, ())) for role in roles})


_ROLES = _role_names(list(Role))
_ROLES_OF = {kind: _role_names([role for role in Role if TYPE_OF[role] is kind]) for kind in Type}
_BANNED = _role_names(sorted(BANNED | BANNED_TERRAIN))
_USUAL_ROLE = {
    Type.ARTILLERY: Role.GUN,
    Type.TANK: Role.TANK,
    Type.TRANSPORT: Role.TRANSPORT,
    Type.SUPPORT: Role.SUPPORT,
    Type.TERRAIN: Role.TERRAIN,
}
_MODELS = {card.role: card for card in reversed(STARTER)}
_STORED = TypeAdapter(tuple[GameCard, ...])


@dataclass(frozen=True, slots=True)
class Imported:
    cards: tuple[GameCard, ...]
    borrowed: tuple[GameCard, ...]
    """Those with empty cells, which took the values of a starter card."""
    sheet: Sheet


def read_cards(data: bytes, tab: str | None = None) -> Imported:
    """The whole list, or a `Refusal` that names the first bad row. Call it off the event loop."""
    sheet = read_sheet(data, COLUMNS, MOST_CARDS, tab)
    cards: list[GameCard] = []
    borrowed = []
    seen: dict[str, list[tuple[int, int]]] = {}
    for row in sheet.rows:
        card, gaps = _card(row, f"n{len(cards) + 1}")
        namesakes = seen.setdefault(fold(card.name) or card.name, [])
        clash = next((each for each in namesakes if _confusable(cards[each[0]], card)), None)
        if clash:
            cards[clash[0]] = _merged(cards[clash[0]], card, row, clash[1])
            continue
        namesakes.append((len(cards), row.number))
        cards.append(card)
        borrowed += [card] * gaps
    return Imported(tuple(cards), tuple(borrowed), sheet)


def _confusable(first: GameCard, second: GameCard) -> bool:
    same_side = any(first.serves(side) and second.serves(side) for side in Side)
    return same_side and (first.type is Type.EQUIPMENT) == (second.type is Type.EQUIPMENT)


def _merged(first: GameCard, again: GameCard, row: Row, first_row: int) -> GameCard:
    """A row that repeats another is more copies of it."""
    if replace(again, key=first.key, name=first.name, copies=first.copies) != first:
        problem = _.lazy(
            "Row {row} has a different card called “{name}”. Rename one of them.", row=first_row, name=quote(again.name)
        )
        raise row.refusal("name", problem)
    if first.copies + again.copies > (most := LIMITS["copies"][1]):
        raise row.refusal(None, _.lazy("That makes over {most} copies of “{name}”.", most=most, name=quote(again.name)))
    return replace(first, copies=first.copies + again.copies)


def _card(row: Row, key: str) -> tuple[GameCard, bool]:
    """The card, and whether it borrowed any value."""
    name = row.text("name", NAME_LENGTH, required=True)
    role = _role(row, name)
    kind, model = TYPE_OF[role], _MODELS[role]
    side = row.choice("side", _SIDES, _SIDE_TITLES, "both")
    values: dict[str, Any] = {}
    if kind in (*GROUND, Type.AIRCRAFT):
        values = {stat: _stat(row, stat) for stat in _STATS}
    elif kind is not Type.SUPPORT or row.raw("effect"):
        values = {"effect": _effect(row, kind), "strength": row.integer("strength", *LIMITS["strength"], None)}
    if kind is Type.EQUIPMENT:
        values["fits"] = _fits(row)
    filled = {field: getattr(model, field) if value is None else value for field, value in values.items()}
    card = GameCard(
        key,
        role,
        row.required_integer("cost", *LIMITS["cost"]),
        name,
        None if side == "both" else Side(side),
        row.integer("copies", *LIMITS["copies"], 1),
        **filled,
    )
    if card.armed and not card.to_hit:
        raise row.refusal("to_hit", _.lazy("A card that deals damage needs a to-hit number from 1 to 10."))
    return card, None in values.values()


def _stat(row: Row, stat: str) -> int | None:
    cell = row.cells.get(stat, "")
    if cell and not row.raw(stat):
        return LIMITS[stat][0]  # A dash is how a card prints "none".
    if stat in ("to_hit", "kill") and cell[:-1].strip() and cell.endswith("+"):
        row = replace(row, cells={**row.cells, stat: cell[:-1]})
    return row.integer(stat, *LIMITS[stat], None)


def _role(row: Row, name: str) -> Role:
    if banned := _BANNED.find(name):
        return banned  # The sheet bans these by name.
    if not row.raw("role") and not TYPE_WORDS.find(row.raw("type")) and (role := _ROLES.find(row.raw("type"))):
        return role
    kind = row.choice("type", TYPE_WORDS, terms.TYPES, None)
    if role := row.choice("role", _ROLES_OF[kind] if kind else _ROLES, terms.ROLES, None):
        return role
    if kind is None:
        raise row.refusal(None, _.lazy("Give this card a type or a role, as the template from `/solo cards` does."))
    if kind is Type.TRANSPORT and _stat(row, "damage"):
        return Role.ARMED_TRANSPORT
    if role := _ROLES_OF[kind].find(name) or _USUAL_ROLE.get(kind):
        return role
    roles = Listed((terms.ROLES[role] for role in Role if TYPE_OF[role] is kind and role not in BANNED), "or")
    raise row.refusal("role", _.lazy("The AI needs this card's role: {roles}.", roles=roles))


def _effect(row: Row, kind: Type) -> Effect | None:
    effect = row.choice("effect", _EFFECTS, terms.EFFECTS, None)
    if effect is not None and effect not in EFFECTS[kind]:
        effects = Listed((terms.EFFECTS[each] for each in EFFECTS[kind]), "or")
        raise row.refusal("effect", _.lazy("A card of this type can have the effect {effects}.", effects=effects))
    return effect


def _fits(row: Row) -> tuple[Type, ...] | None:
    kinds = {TYPE_WORDS.find(item) for item in row.items("fits")}
    if not kinds <= set(GROUND):
        types = Listed((terms.TYPES[kind] for kind in GROUND), "or")
        raise row.refusal("fits", _.lazy("Equipment fits {types}. Separate several with commas.", types=types))
    return tuple(kind for kind in GROUND if kind in kinds) or None


def as_rows(cards: Sequence[GameCard]) -> list[dict[str, object]]:
    """For `write_csv` and `write_xlsx`."""
    return [
        {
            "name": terms.title_of(card),
            "side": terms.SIDES[card.side] if card.side else _BOTH,
            "type": terms.TYPES[card.type],
            "role": terms.ROLES[card.role],
            "copies": card.copies,
            "cost": card.cost,
            **{stat: getattr(card, stat) for stat in _STATS if card.ground or card.type is Type.AIRCRAFT},
            **({"effect": terms.EFFECTS[card.effect], "strength": card.strength} if card.effect else {}),
            "fits": ", ".join(str(terms.TYPES[kind]) for kind in card.fits),
        }
        for card in cards
    ]


_DOCUMENT = ("cards", "solo")


async def own_cards(store: Store, user_id: int) -> tuple[GameCard, ...] | None:
    stored = await store.documents.get(user_id, *_DOCUMENT)
    return None if stored is None else _STORED.validate_python(stored)


async def keep_cards(store: Store, user_id: int, cards: tuple[GameCard, ...], now: datetime) -> None:
    await store.documents.put(user_id, *_DOCUMENT, _STORED.dump_python(cards, mode="json", exclude_defaults=True), now)


async def drop_cards(store: Store, user_id: int) -> None:
    await store.documents.remove(user_id, *_DOCUMENT)
