"""What cards and their parts are called, and finding the cards that a player names."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.errors import Refusal
from bot.games.tactics.rules.cards import BANNED, Effect, GameCard, Role, Side, Type
from bot.games.tactics.rules.deck import HAND
from bot.games.tactics.rules.starter import NAMES
from bot.i18n import Domain, Listed, Text
from bot.markup import quote
from bot.matching import Names

_ = Domain("solo")

SIDES: Mapping[Side, Text] = {Side.ALLIES: _.lazy("Allies"), Side.AXIS: _.lazy("Axis")}

TYPES: Mapping[Type, Text] = {
    Type.INFANTRY: _.lazy("Infantry"),
    Type.ARTILLERY: _.lazy("Artillery"),
    Type.TANK: _.lazy("Tank"),
    Type.TRANSPORT: _.lazy("Transport"),
    Type.AIRCRAFT: _.lazy("Aircraft"),
    Type.SUPPORT: _.lazy("Support"),
    Type.EQUIPMENT: _.lazy("Equipment"),
    Type.TERRAIN: _.lazy("Terrain"),
}

ROLES: Mapping[Role, Text] = {
    Role.LIGHT: _.lazy("Light infantry"),
    Role.COMMAND: _.lazy("Command Group"),
    Role.MEDIC: _.lazy("Medic"),
    Role.MORTAR: _.lazy("Mortar"),
    Role.MECHANIC: _.lazy("Mechanic"),
    Role.HEAVY: _.lazy("Heavy infantry"),
    Role.SPECIAL: _.lazy("Special unit"),
    Role.SNIPER: _.lazy("Sniper"),
    Role.FLAMETHROWER: _.lazy("Flamethrower"),
    Role.HMG_TEAM: _.lazy("HMG team"),
    Role.GRENADIERS: _.lazy("Grenadiers"),
    Role.BAZOOKA: _.lazy("Bazooka"),
    Role.PARATROOPER: _.lazy("Paratrooper"),
    Role.GENERAL: _.lazy("General"),
    Role.GUN: _.lazy("Gun"),
    Role.ANTI_AIRCRAFT: _.lazy("Anti-aircraft"),
    Role.TANK: _.lazy("Tank"),
    Role.TRANSPORT: _.lazy("Unarmed transport"),
    Role.ARMED_TRANSPORT: _.lazy("Armed transport"),
    Role.RECON: _.lazy("Recon"),
    Role.FIGHTER: _.lazy("Fighter"),
    Role.BOMBER: _.lazy("Bomber"),
    Role.C47: _.lazy("C47"),
    Role.SUPPORT: _.lazy("Support"),
    Role.CONTRADICTORY_ORDERS: _.lazy("Contradictory Orders"),
    Role.PRONE: _.lazy("Hit the dirt"),
    Role.SMOKE_GRENADE: _.lazy("Smoke grenade"),
    Role.MG: _.lazy("MG"),
    Role.HMG: _.lazy("HMG"),
    Role.HOWITZER: _.lazy("Howitzer"),
    Role.SMOKE_SCREEN: _.lazy("Smoke screen"),
    Role.INFANTRY_WEAPON: _.lazy("Infantry weapon"),
    Role.TERRAIN: _.lazy("Terrain"),
    Role.WIRE: _.lazy("Wire"),
    Role.BARRIER: _.lazy("Barriers"),
}

EFFECTS: Mapping[Effect, Text] = {
    Effect.ACCURACY: _.lazy("Accuracy"),
    Effect.FIREPOWER: _.lazy("Firepower"),
    Effect.PENETRATION: _.lazy("Penetration"),
    Effect.RANGE: _.lazy("Range"),
    Effect.SPEED: _.lazy("Speed"),
    Effect.COVER: _.lazy("Cover"),
    Effect.MINES: _.lazy("Mines"),
    Effect.STRIKE: _.lazy("Strike"),
    Effect.HINDER: _.lazy("Hinder"),
    Effect.REPAIR: _.lazy("Repair"),
    Effect.SUPPLY: _.lazy("Supply"),
    Effect.OBSTACLE: _.lazy("Obstacle"),
}


def title_of(card: GameCard) -> str | Text:
    """A card whose name was erased with its owner's data goes by its role."""
    return card.name or NAMES.get(card.key) or ROLES[card.role]


def card_name(card: GameCard) -> str:
    """In the current language. It may be a player's text: pass it through `plain` for Markdown."""
    return str(title_of(card))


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
