"""Finding the cards that a player names."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.errors import Refusal
from bot.games.tactics.rules.cards import BANNED, GameCard, Side, Type
from bot.games.tactics.rules.deck import HAND
from bot.games.tactics.rules.terms import ROLES, TYPES, card_name, title_of
from bot.i18n import Domain, Listed, Text
from bot.markup import quote
from bot.matching import Names

_ = Domain("solo")

LONGEST = 600
_SEPARATOR = re.compile(r"[,;\n]")
_AND = re.compile(r"(.+) (?:and|y|e|i|&|\+) (.+)", re.IGNORECASE)
_TIMES = re.compile(r"([1-9])(?: ?[x×])? +(.+)|(.+) [x×] ?([1-9])", re.IGNORECASE)

TYPE_NAMES: Mapping[Type, tuple[str | Text, ...]] = {
    kind: (kind, TYPES[kind], *more)
    for kind, more in {
        Type.INFANTRY: ("infanterías", "infanteries", "inf"),
        Type.ARTILLERY: ("artillerías", "artilleries"),
        Type.TANK: ("tanks", "tanques", "tancs", "carro", "carros"),
        Type.TRANSPORT: ("transports", "transportes", "vehicle", "vehículo"),
        Type.AIRCRAFT: ("plane", "planes", "aviones", "avions", "aviación", "aviació"),
        Type.SUPPORT: ("apoyos", "carta de apoyo", "carta de suport"),
        Type.EQUIPMENT: ("equipo adicional", "equipament", "equip addicional", "equipamiento"),
        Type.TERRAIN: ("terrenos", "terrenys"),
    }.items()
}
_TYPE_WORDS = Names(TYPE_NAMES)


def parts(typed: str) -> list[str]:
    if len(typed) > LONGEST:
        raise Refusal(_.lazy("That is over {most} characters. Shorten it.", most=LONGEST))
    return [part.strip() for part in _SEPARATOR.split(typed) if part.strip()]


def playable(cards: Iterable[GameCard]) -> list[GameCard]:
    """The cards that can be in a deck."""
    return [card for card in cards if card.type not in (Type.EQUIPMENT, Type.TERRAIN)]


def names_of(cards: Iterable[GameCard]) -> Names[GameCard]:
    return Names({card: (title_of(card),) for card in cards})


def find_cards(cards: Sequence[GameCard], typed: str) -> list[GameCard]:
    """`Rifles, 2x Truck and Mines`: each by its whole name in any language, or by a part that fits one card only."""
    names = names_of(cards)
    found: list[GameCard] = []
    left = parts(typed)
    if left and not cards:
        raise Refusal(_.lazy("This game's list has no such cards."))
    while left:
        part = left.pop(0)
        if left and (with_comma := names.find(f"{part} {left[0]}")) and not names.find(part):
            found.append(with_comma)
            del left[0]
        elif names.search(part):
            found.append(_one(names, part))
        elif pair := _AND.fullmatch(part):
            left[:0] = pair.groups()
        elif times := _TIMES.fullmatch(part):
            found += [_one(names, times[2] or times[3])] * int(times[1] or times[4])
        else:
            found.append(_one(names, part))
    return found


def _one(names: Names[GameCard], typed: str) -> GameCard:
    def unknown(nearest: GameCard) -> Text:
        return _.lazy(
            "No card that fits here is called “{typed}”. Did you mean “{nearest}”? Separate the names with commas. "
            "`/solo cards` imports your own cards for new games.",
            typed=quote(typed),
            nearest=quote(card_name(nearest)),
        )

    def ambiguous(fitting: Sequence[GameCard]) -> Text:
        options = Listed((quote(card_name(card)) for card in fitting[:4]), "or")
        return _.lazy("“{typed}” could be {options}. Write more of the name.", typed=quote(typed), options=options)

    advice = _.lazy("Separate the names with commas. `/solo cards` imports your own cards for new games.")
    return names.read(typed, unknown, ambiguous, whole_words=False, advice=advice)


def named_hand(cards: Iterable[GameCard], typed: str) -> tuple[GameCard, ...]:
    hand = find_cards(playable(cards), typed)
    if not 0 < len(hand) <= HAND:
        raise Refusal(_.lazy("The AI turns up five cards, and you named {count}.", count=len(hand)))
    if banned := next((card for card in hand if card.role in BANNED), None):
        raise Refusal(
            _.lazy(
                "“{card}” never goes in the AI's deck. Take it out and turn up another.", card=quote(card_name(banned))
            )
        )
    return tuple(hand)


def leave_out(cards: Sequence[GameCard], typed: str) -> tuple[GameCard, ...]:
    """The list without the cards, roles and whole types named."""
    if not typed:
        return tuple(cards)
    roles = Names({role: (title,) for role, title in ROLES.items()})
    names = names_of(cards)
    gone: set[GameCard] = set()
    for part in dict.fromkeys(parts(typed)):
        if kind := _TYPE_WORDS.find(part):
            gone.update(card for card in cards if card.type is kind)
        elif (role := roles.find(part)) and not names.find(part):
            gone.update(card for card in cards if card.role is role)
        else:
            title = title_of(_one(names, part))
            gone.update(card for card in cards if title_of(card) == title)
    return tuple(card for card in cards if card not in gone)


def sides_with_units(cards: Sequence[GameCard]) -> list[Side]:
    """The sides that the AI could play with this list."""
    return [
        side for side in Side if any(card.ground and card.role not in BANNED and card.serves(side) for card in cards)
    ]
