"""What a player can say of a volley in place of the bot, and where that favours them against what the bot knows."""

from collections.abc import Iterator

from bot.games.missions.rules.table.shooting import LONG_RANGE, Key
from bot.games.missions.rules.turn.volleys import Condition, Overruled, WorkedOut
from bot.i18n import Domain, Text
from bot.markup import plain

_ = Domain("fire")

NAMES: dict[Key, Text] = {
    "shots": _.lazy("Shots"),
    "hit": _.lazy("To hit"),
    "save": _.lazy("Save"),
    "armour": _.lazy("Armour"),
    "anti_tank": _.lazy("Anti-tank"),
    "firepower": _.lazy("Firepower"),
}
CONDITIONS: dict[Condition, Text] = {
    "long_range": _.lazy("Over {distance}", distance=LONG_RANGE),
    "concealed": _.lazy("Concealed"),
    "gone_to_ground": _.lazy("Gone to ground"),
    "bulletproof": _.lazy("In bulletproof cover"),
    "side": _.lazy("Side armour"),
}
_BETTER_WHEN_HIGHER: tuple[Key, ...] = ("shots", "save", "anti_tank")
_SHELTERS: tuple[Condition, ...] = ("long_range", "concealed", "gone_to_ground", "bulletproof")
_CANNOT_HIT = 7


def stated(key: Key, value: object) -> str:
    return f"{NAMES[key]} {_written(key, value)}"


def _written(key: Key, value: object) -> str:
    return f"{value}" + "+" * (key in ("hit", "save", "firepower"))


def _score(own: WorkedOut, shots: int | None) -> int:
    """The easiest at which so many of its shots, or else all that it has, could be fired."""
    if shots is None and any(why == "too-hard" for _team, why in own.idle):
        return _CANNOT_HIT
    scores = sorted(each.hit for each in own.bursts for _shot in range(each.shots))
    return scores[:shots][-1]


def _known(own: WorkedOut, said: Overruled) -> dict[Key, int]:
    """The best for the shooter that the profiles, the ratings and the map allow. What they lack is left out."""
    known: dict[Key, int] = {"hit": _score(own, said.shots)} if own.target.ratings.skill else {}
    defences = [one for each in own.bursts for one in each.defences if one]
    if saves := [each.save for each in defences if each.save]:
        known["save"] = max(saves)
    if all(map(own.target.profile_of, own.target.alive)):
        sides = [] if own.range is not None else [each.armour.side for each in own.target.profiles if each.armour]
        if armours := [each.armour for each in defences if each.armour is not None]:
            known["armour"] = min(armours + sides)
    if all(own.shooter.profile_of(team) for team in own.shooter.alive if team.id in own.firing):
        weapons = [each for profile in own.shooter.profiles for each in profile.weapons if each.kind != "artillery"]
        known["shots"] = own.shots
        known["anti_tank"] = max(each.anti_tank for each in weapons)
        known["firepower"] = min(each.firepower for each in weapons)
    return known


def better_than(name: str, what: Text | str, given: object, own: object) -> Text:
    text = _.lazy("**{name}** · {what}: given as {given}, where I make it {own}.")
    return text.format(name=plain(name), what=what, given=given, own=own)


def favours(own: WorkedOut, said: Overruled) -> Iterator[Text]:
    """`own` is the volley with none of the numbers that are `said`."""
    if not own.bursts:
        return
    for key, value in _known(own, said).items():
        given = getattr(said, key)
        if given is not None and (given > value if key in _BETTER_WHEN_HIGHER else given < value):
            yield better_than(own.shooter.name, NAMES[key], _written(key, given), _written(key, value))
    target = plain(own.target.name)
    for each in (each for each in _SHELTERS if each in own.conditions and getattr(said, each) is False):
        yield _.lazy("That leaves out what protects **{name}**: {what}.", name=target, what=CONDITIONS[each])
    if said.side and own.at_armour and own.range is not None and "side" not in own.conditions:
        yield _.lazy("On the map, **{name}** does not show its side armour to every team that fires.", name=target)
