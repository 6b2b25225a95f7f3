"""A player's own card list: read from a spreadsheet in the words that players use, written to one, and kept."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.tactics.rules import names
from bot.games.tactics.rules.cards import (
    BANNED,
    BANNED_TERRAIN,
    EFFECTS,
    GROUND,
    LIMITS,
    MAX_CARDS,
    NAME_LENGTH,
    TYPE_OF,
    Effect,
    GameCard,
    Role,
    Side,
    Type,
)
from bot.games.tactics.rules.names import TYPE_NAMES
from bot.games.tactics.rules.starter import STARTER
from bot.i18n import Domain, Listed, Text
from bot.markup import quote
from bot.matching import Names, fold
from bot.play import quotas
from bot.sheets import Column, Row, Sheet, read_list
from bot.store import Store

_ = Domain("solo")
K = TypeVar("K", bound=Hashable)

BOTH = _.lazy("Both")
_ENDING = re.compile(r"(?<=\w{3})[aeo]?s?\b")


def _stem(text: str) -> str:
    return _ENDING.sub("", fold(text))


class Words(Names[K]):
    """Looks up values by name in any language, ignoring gender and number."""

    def __init__(self, names: Mapping[K, Iterable[str | Text]]) -> None:
        super().__init__(names, _stem)


def _split(aliases: str) -> list[str]:
    return aliases.split(", ") if aliases else []


_TYPES = Words(TYPE_NAMES)
_SIDES = Words(
    {
        "both": (BOTH, *_split("any, all, todos, tots, ambdós, los dos, neutral, común, comunes, comú, common")),
        "allies": (
            names.SIDES[Side.ALLIES],
            *_split(
                "allied, aliada, usa, us, eeuu, ee uu, eua, united states, estados unidos, estats units, american, "
                "americà, estadounidense, uk, britain, british, británico, reino unido, regne unit, inglés, ingleses, "
                "anglès, anglesos, urss, ussr, soviet, soviético, russia, russian, rusia, ruso, rus, russos"
            ),
        ),
        "axis": (
            names.SIDES[Side.AXIS],
            *_split(
                "germany, german, alemania, alemán, alemanya, italy, italia, italian, italià, japan, japanese, japón, "
                "japó, japoneses, japonesos"
            ),
        ),
    }
)
_ROLE_ALIASES: Mapping[Role, str] = {
    Role.LIGHT: "ligera, lleugera, riflemen, fusileros, fusellers",
    Role.HEAVY: "pesada, pesant",
    Role.COMMAND: "mando, comandament",
    Role.SPECIAL: "especial",
    Role.HMG_TEAM: "hmg",
    Role.GRENADIERS: "grenades, granadas",
    Role.GUN: "anti-tank, antitanque, anticarro, antitanc, at, howitzer, obús, obuses, obusos",
    Role.ANTI_AIRCRAFT: "aa, flak",
    Role.ARMED_TRANSPORT: "transporte con armas, transport amb armes",
    Role.RECON: "reconnaissance",
    Role.C47: "c-47",
    Role.HOWITZER: "obús, obuses, obusos",
    Role.INFANTRY_WEAPON: "grenades, granadas, bazooka, bazuca",
    Role.WIRE: "barbed wire, alambrada, alambre de espino, filferro, filat",
}


def _roles(roles: Iterable[Role]) -> Words[Role]:
    return Words({role: (role, names.ROLES[role], *_split(_ROLE_ALIASES.get(role, ""))) for role in roles})


_ROLES = _roles(Role)
_ROLES_OF = {kind: _roles(role for role in Role if TYPE_OF[role] is kind) for kind in Type}
_BANNED = _roles(sorted(BANNED | BANNED_TERRAIN))
_C47 = _roles([Role.C47])
_PLAIN = {
    Type.ARTILLERY: Role.GUN,
    Type.TANK: Role.TANK,
    Type.TRANSPORT: Role.TRANSPORT,
    Type.SUPPORT: Role.SUPPORT,
    Type.TERRAIN: Role.TERRAIN,
}
_ANY_ROLE = (Type.TANK, Type.SUPPORT, Type.TERRAIN)
"""The AI tells no kinds of these apart, so a role such as "medium tank" or "building" is only a description."""
_EFFECTS = Words({effect: (effect, title) for effect, title in names.EFFECTS.items()})
_MINES = Words({Effect.MINES: (names.EFFECTS[Effect.MINES], "minefield")})


def _known(row: Row, key: str, found: K | None, titles: Iterable[Text]) -> K | None:
    """Returns what was found, and refuses a cell that has text but matched nothing."""
    if found is None and row.raw(key):
        values = {"value": quote(row.raw(key)), "options": Listed(titles, "or")}
        raise row.refusal(key, _.lazy("“{value}” does not fit here. Write {options}.", **values))
    return found


def side_of(row: Row) -> Side | None:
    side = _known(row, "side", _SIDES.find(row.raw("side")), [*names.SIDES.values(), BOTH])
    return Side(side) if side and side != "both" else None


def role_of(row: Row, name: str, *, armed: bool) -> tuple[Role, bool]:
    """The role, and whether it was only read from the card's name."""
    typed, said = row.raw("type"), row.raw("role")
    if banned := _BANNED.find(name) or _C47.within(name):
        return banned, False  # The sheet bans these by name.
    kind = _TYPES.find(typed)
    if not kind and (role := _ROLES.find(typed)):
        if not said:
            return role, False
        kind = TYPE_OF[role]
    kind = _known(row, "type", kind, names.TYPES.values()) or _TYPES.find(said)
    if kind is None:
        role = _known(row, "role", _ROLES.find(said), names.ROLES.values()) or _ROLES.find(name)
        if role is None:
            raise row.refusal(None, _.lazy("Give this card a type or a role, as the template from `/solo cards` does."))
        return role, not said
    words = _ROLES_OF[kind]
    titles = [names.ROLES[role] for role in Role if TYPE_OF[role] is kind and role not in BANNED]
    if said and _TYPES.find(said) is not kind:
        role = words.within(said)
        if role is None and kind in _ANY_ROLE and not _ROLES.find(said):
            role = _PLAIN[kind]
            if not _EFFECTS.find(said):
                row.remark(
                    "role", _.lazy("I took “{value}” as a plain “{role}”.", value=quote(said), role=names.ROLES[role])
                )
        if role := _known(row, "role", role, titles):
            return role, False
    # The template gives a plain tank, support or terrain card its type as its role, and that is final.
    role = None if said and kind in _ANY_ROLE else words.within(name)
    if role and role is not _PLAIN.get(kind):
        return role, True
    if kind is Type.TRANSPORT and armed:
        return Role.ARMED_TRANSPORT, False
    if kind in _PLAIN:
        return _PLAIN[kind], False
    raise row.refusal("role", _.lazy("The AI needs this card's role: {roles}.", roles=Listed(titles, "or")))


def effect_of(row: Row, kind: Type) -> Effect | None:
    effect = _EFFECTS.find(row.raw("effect"))
    titles = [names.EFFECTS[each] for each in EFFECTS[kind]]
    return _known(row, "effect", effect if effect in EFFECTS[kind] else None, titles)


def implied_effect(row: Row, name: str, *, armed: bool) -> Effect | None:
    """Infers a support card's missing effect. The rules sheet singles out mines and cards that do damage at once."""
    if row.cells.get("effect"):
        return None
    if (effect := _EFFECTS.find(row.raw("role"))) in EFFECTS[Type.SUPPORT]:
        return effect
    return _MINES.within(name) or (Effect.STRIKE if armed else None)


COLUMNS = (
    Column(
        "name",
        _.lazy("Name"),
        ("card", "card name", "carta", "nombre de la carta", "nom de la carta", "unit", "unidad", "unitat"),
        required=True,
    ),
    Column("side", _.lazy("Side"), ("army", "faction", "ejército", "exèrcit", "facción", "facció", "nation", "país")),
    Column("type", _.lazy("Type"), ("card type", "tipo de carta", "tipus de carta")),
    Column("role", _.lazy("Role"), ("class", "clase", "classe", "subtipo", "subtipus", "función", "funció")),
    Column("copies", _.lazy("Copies"), ("quantity", "qty", "cantidad", "quantitat")),
    Column(
        "cost",
        _.lazy("Cost"),
        ("ap", "pa", "costo", "deployment cost", "coste de despliegue", "cost de desplegament"),
        required=True,
    ),
    Column("move", _.lazy("Move"), ("movement", "mov")),
    Column("range", _.lazy("Range"), ("rango", "distancia")),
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
_AP = re.compile(r"(?<=[0-9]) ?(?:ap|pa)$", re.IGNORECASE)
_MODELS = {card.role: card for card in reversed(STARTER)}
_STORED = TypeAdapter(tuple[GameCard, ...])


@dataclass(frozen=True, slots=True)
class Imported:
    cards: tuple[GameCard, ...]
    borrowed: tuple[GameCard, ...]
    """The cards whose empty cells were filled from a starter card."""
    inferred: tuple[GameCard, ...]
    """The cards whose role or effect was worked out from their name or damage."""
    sheet: Sheet


def read_cards(data: bytes, tab: str | None = None) -> Imported:
    """The whole list, or a `Refusal` that names the bad rows. Call it off the event loop."""
    reader = _ListReader()
    sheet, _nothing = read_list(data, COLUMNS, MAX_CARDS, reader.read, tab)
    if not reader.cards:
        raise Refusal(_.lazy("That list has no cards. Give at least one row a cost and 1 copy or more."))
    return Imported(tuple(reader.cards), tuple(reader.borrowed), tuple(reader.inferred), sheet)


class _ListReader:
    def __init__(self) -> None:
        self.cards: list[GameCard] = []
        self.borrowed: list[GameCard] = []
        self.inferred: list[GameCard] = []
        self._seen: dict[str, list[tuple[int, int]]] = {}
        """For each name, its cards' places and rows."""
        self._side = self._type = ""

    def read(self, row: Row) -> None:
        """A row with nothing but a side or a type is a heading, which fills that cell for the cards below it."""
        first, *rest = filter(None, row.cells.values())
        if not rest and _SIDES.find(first):
            self._side = first
        elif not rest and _TYPES.find(first):
            self._type = first
        elif _copies(counted := row.counted("name", "copies")):
            typed = row.raw("type") or ("" if row.raw("role") else self._type)
            self._add(counted.with_cells(side=row.raw("side") or self._side, type=typed))
            return
        else:
            row.remark("copies", _.lazy("With 0 copies, I left the card out."))
        row.use_all()

    def _add(self, row: Row) -> None:
        card, gaps, implied = _card(row, f"n{len(self.cards) + 1}")
        namesakes = self._seen.setdefault(fold(card.name) or card.name, [])
        for place, number in namesakes:
            if _confusable(self.cards[place], card):
                self.cards[place] = _merged(self.cards[place], card, row, number)
                return
        namesakes.append((len(self.cards), row.number))
        self.cards.append(card)
        self.borrowed += [card] * gaps
        self.inferred += [card] * implied


def _confusable(first: GameCard, second: GameCard) -> bool:
    same_side = any(first.serves(side) and second.serves(side) for side in Side)
    return same_side and (first.type is Type.EQUIPMENT) == (second.type is Type.EQUIPMENT)


def _merged(first: GameCard, again: GameCard, row: Row, first_row: int) -> GameCard:
    """Merges repeated rows into one card with more copies."""
    if replace(again, key=first.key, name=first.name, copies=first.copies) != first:
        problem = _.lazy(
            "Row {row} has a different card called “{name}”. Rename one of them.", row=first_row, name=quote(again.name)
        )
        raise row.refusal("name", problem)
    if first.copies + again.copies > (most := LIMITS["copies"][1]):
        raise row.refusal(None, _.lazy("That makes over {most} copies of “{name}”.", most=most, name=quote(again.name)))
    return replace(first, copies=first.copies + again.copies)


def _card(row: Row, key: str) -> tuple[GameCard, bool, bool]:
    """The card, whether it borrowed any value, and whether its role or effect was inferred."""
    name = row.text("name", NAME_LENGTH, required=True)
    damage = _stat(row, "damage")
    role, inferred = role_of(row, name, armed=bool(damage))
    kind, model = TYPE_OF[role], _MODELS[role]
    values: dict[str, Any] = {}
    if kind in (*GROUND, Type.AIRCRAFT):
        values = {stat: _stat(row, stat) for stat in _STATS}
    else:
        effect, strength = effect_of(row, kind), row.integer("strength", *LIMITS["strength"], None)
        if kind is Type.SUPPORT and not effect and (effect := implied_effect(row, name, armed=bool(damage))):
            inferred = True
        if strength is None and damage and effect in (Effect.MINES, Effect.STRIKE):
            strength = row.required_integer("damage", *LIMITS["strength"])
        elif damage != strength:
            row.leave_out("damage")
        if effect or kind is not Type.SUPPORT:
            values = {"effect": effect, "strength": strength}
        else:
            row.leave_out("strength")
    if kind is Type.EQUIPMENT:
        values["fits"] = _fits(row)
    filled = {field: getattr(model, field) if value is None else value for field, value in values.items()}
    cost = row.with_cells(cost=_AP.sub("", row.raw("cost"))).required_integer("cost", *LIMITS["cost"])
    card = GameCard(key, role, cost, name, side_of(row), _copies(row), **filled)
    if card.armed and not card.to_hit:
        raise row.refusal("to_hit", _.lazy("A card that deals damage needs a to-hit number from 1 to 10."))
    return card, None in values.values(), inferred


def _copies(row: Row) -> int:
    return row.integer("copies", 0, LIMITS["copies"][1], 1)


def _stat(row: Row, stat: str) -> int | None:
    cell = row.cells.get(stat, "")
    if cell and not row.raw(stat):
        return LIMITS[stat][0]  # A dash is how a card prints "none".
    if stat in ("to_hit", "kill") and cell[:-1].strip() and cell.endswith("+"):
        row = row.with_cells(**{stat: cell[:-1]})
    return row.integer(stat, *LIMITS[stat], None)


def _fits(row: Row) -> tuple[Type, ...] | None:
    kinds = {_TYPES.find(item) for item in row.items("fits")}
    if not kinds <= set(GROUND):
        types = Listed((names.TYPES[kind] for kind in GROUND), "or")
        raise row.refusal("fits", _.lazy("Equipment fits {types}. Separate several with commas.", types=types))
    return tuple(kind for kind in GROUND if kind in kinds) or None


def as_rows(cards: Sequence[GameCard]) -> list[dict[str, object]]:
    """For `write_csv` and `write_xlsx`."""
    return [
        {
            "name": names.title_of(card),
            "side": names.SIDES[card.side] if card.side else BOTH,
            "type": names.TYPES[card.type],
            "role": names.ROLES[card.role],
            "copies": card.copies,
            "cost": card.cost,
            **{stat: getattr(card, stat) for stat in _STATS if card.ground or card.type is Type.AIRCRAFT},
            **({"effect": "—"} if card.type is Type.SUPPORT else {}),
            **({"effect": names.EFFECTS[card.effect], "strength": card.strength} if card.effect else {}),
            "fits": ", ".join(str(names.TYPES[kind]) for kind in card.fits),
        }
        for card in cards
    ]


_DOCUMENT = ("cards", "solo")


async def own_cards(store: Store, user_id: int) -> tuple[GameCard, ...] | None:
    stored = await store.documents.get(user_id, *_DOCUMENT)
    return None if stored is None else _STORED.validate_python(stored)


async def keep_cards(store: Store, user_id: int, cards: tuple[GameCard, ...], now: datetime) -> None:
    await quotas.keep(store, user_id, *_DOCUMENT, _STORED.dump_python(cards, mode="json", exclude_defaults=True), now)


async def drop_cards(store: Store, user_id: int) -> None:
    await store.documents.remove(user_id, *_DOCUMENT)
