"""A card's side, role and effect, from the words that players put in their own lists."""

import re
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from bot.games.tactics.rules import terms
from bot.games.tactics.rules.cards import BANNED, BANNED_TERRAIN, EFFECTS, TYPE_OF, Effect, Role, Side, Type
from bot.games.tactics.rules.lookup import TYPE_NAMES
from bot.i18n import Domain, Listed, Text
from bot.markup import quote
from bot.matching import Names, fold
from bot.sheets import Row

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


def _split(names: str) -> list[str]:
    return names.split(", ") if names else []


TYPES = Words(TYPE_NAMES)
SIDES = Words(
    {
        "both": (BOTH, *_split("any, all, todos, tots, ambdós, los dos, neutral, común, comunes, comú, common")),
        "allies": (
            terms.SIDES[Side.ALLIES],
            *_split(
                "allied, aliada, usa, us, eeuu, ee uu, eua, united states, estados unidos, estats units, american, "
                "americà, estadounidense, uk, britain, british, británico, reino unido, regne unit, inglés, ingleses, "
                "anglès, anglesos, urss, ussr, soviet, soviético, russia, russian, rusia, ruso, rus, russos"
            ),
        ),
        "axis": (
            terms.SIDES[Side.AXIS],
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
    return Words({role: (role, terms.ROLES[role], *_split(_ROLE_ALIASES.get(role, ""))) for role in roles})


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
_EFFECTS = Words({effect: (effect, title) for effect, title in terms.EFFECTS.items()})
_MINES = Words({Effect.MINES: (terms.EFFECTS[Effect.MINES], "minefield")})


def _known(row: Row, key: str, found: K | None, titles: Iterable[Text]) -> K | None:
    """Returns what was found, and refuses a cell that has text but matched nothing."""
    if found is None and row.raw(key):
        values = {"value": quote(row.raw(key)), "options": Listed(titles, "or")}
        raise row.refusal(key, _.lazy("“{value}” does not fit here. Write {options}.", **values))
    return found


def side_of(row: Row) -> Side | None:
    side = _known(row, "side", SIDES.find(row.raw("side")), [*terms.SIDES.values(), BOTH])
    return Side(side) if side and side != "both" else None


def role_of(row: Row, name: str, *, armed: bool) -> tuple[Role, bool]:
    """The role, and whether it was only read from the card's name."""
    typed, said = row.raw("type"), row.raw("role")
    if banned := _BANNED.find(name) or _C47.within(name):
        return banned, False  # The sheet bans these by name.
    kind = TYPES.find(typed)
    if not kind and (role := _ROLES.find(typed)):
        if not said:
            return role, False
        kind = TYPE_OF[role]
    kind = _known(row, "type", kind, terms.TYPES.values()) or TYPES.find(said)
    if kind is None:
        role = _known(row, "role", _ROLES.find(said), terms.ROLES.values()) or _ROLES.find(name)
        if role is None:
            raise row.refusal(None, _.lazy("Give this card a type or a role, as the template from `/solo cards` does."))
        return role, not said
    words = _ROLES_OF[kind]
    titles = [terms.ROLES[role] for role in Role if TYPE_OF[role] is kind and role not in BANNED]
    if said and TYPES.find(said) is not kind:
        role = words.within(said)
        if role is None and kind in _ANY_ROLE and not _ROLES.find(said):
            role = _PLAIN[kind]
            if not _EFFECTS.find(said):
                row.remark(
                    "role", _.lazy("I took “{value}” as a plain “{role}”.", value=quote(said), role=terms.ROLES[role])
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
    titles = [terms.EFFECTS[each] for each in EFFECTS[kind]]
    return _known(row, "effect", effect if effect in EFFECTS[kind] else None, titles)


def implied_effect(row: Row, name: str, *, armed: bool) -> Effect | None:
    """Infers a support card's missing effect. The rules sheet singles out mines and cards that do damage at once."""
    if row.cells.get("effect"):
        return None
    if (effect := _EFFECTS.find(row.raw("role"))) in EFFECTS[Type.SUPPORT]:
        return effect
    return _MINES.within(name) or (Effect.STRIKE if armed else None)
