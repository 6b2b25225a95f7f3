"""A bombardment as a command asks for it: by a table's battery at a named place, or by its numbers alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.missions.play.forces import find_platoon, suggest_platoons
from bot.games.missions.play.kind import MISSION
from bot.games.missions.rules.table.platoons import MAX_PLATOON_TEAMS, TO_HIT, SeatPlatoon
from bot.games.missions.rules.table.shooting import read_needed, read_numbers
from bot.games.missions.rules.table.state import MissionTable, fielded
from bot.games.missions.rules.turn.bombardment import Bombardment
from bot.games.missions.rules.turn.house import HouseRules
from bot.games.missions.rules.turn.salvo import Bombarded, Caught, Key, Salvo, hit_scores, roll_salvo
from bot.games.missions.rules.turn.saves import Defence
from bot.i18n import Domain
from bot.integers import read_between
from bot.play.game import Game
from bot.play.loose import LooseRoll
from bot.rules.dice.source import Dice
from bot.store.records import Event
from bot.tabletop.rules.naming import Finder, label
from bot.tabletop.rules.reading import Reader, is_coordinate

_ = Domain("artillery")

LOOSE = "fire.bombardment"

Cover = Literal["open", "bulletproof", "armour"]

_SAVED_BY: dict[Cover, tuple[Key, ...]] = {
    "open": ("save",),
    "bulletproof": ("save", "firepower"),
    "armour": ("armour", "anti_tank", "firepower"),
}
_BEAT = TypeAdapter(Bombarded)


def house_of(game: Game) -> HouseRules:
    return game.state_of(MISSION).house if game.kind == MISSION.key else HouseRules()


def read_given(typed: Mapping[Key, str], house: HouseRules) -> dict[Key, int]:
    """Without those that were left empty."""

    def read(key: Key, text: str) -> int:
        if key in ("guns", "teams"):
            return read_between(text, 1, MAX_PLATOON_TEAMS)
        if key in ("ranging", "skill"):
            return read_needed(text, TO_HIT if key == "ranging" else hit_scores(house))
        return read_numbers({key: text})[key]

    given = {key: read(key, text) for key, text in typed.items() if text.strip()}
    if {"save", "armour"} <= given.keys():
        raise Refusal(_.lazy("Give a `save` or an `armour`, but not both."))
    return given


@dataclass(frozen=True, slots=True)
class ByNumbers:
    """A bombardment with no battery and no named target."""

    given: dict[Key, int] = field(default_factory=dict)
    smoke: bool = False
    odds: bool = False
    chosen: Cover | None = None

    @property
    def cover(self) -> Cover | None:
        if self.chosen:
            return self.chosen
        if "save" in self.given:
            return "bulletproof" if "firepower" in self.given else "open"
        return "armour" if {"armour", "anti_tank"} & self.given.keys() else None

    @property
    def missing(self) -> list[Key]:
        wanted: list[Key] = ["ranging"]
        if not self.smoke:
            wanted = ["guns", "ranging", "skill", "teams", *_SAVED_BY[self.cover or "open"]]
        return [key for key in wanted if key not in self.given]

    def worked_out(self, house: HouseRules) -> tuple[Salvo, tuple[Caught, ...]]:
        given = self.given
        hit = given.get("skill", hit_scores(house)["trained"])
        salvo = Salvo(given.get("guns", 1), given["ranging"], hit, house.later_try_to_hit, house.over_six_misses)
        if self.smoke:
            return salvo, ()
        if self.cover == "armour":
            defence = Defence(None, given["armour"], given["anti_tank"], given["firepower"], aspect="top")
        else:
            defence = Defence(given["save"], firepower=given.get("firepower") if self.cover == "bulletproof" else None)
        return salvo, (Caught(defence, given["teams"]),)

    def roll(self, house: HouseRules, dice: Dice) -> LooseRoll[Bombarded]:
        salvo, caught = self.worked_out(house)
        fired = Bombarded(salvo, roll_salvo(salvo, caught, dice), caught, smoke=self.smoke)
        return LooseRoll(LOOSE, fired, {"fired": _BEAT.dump_python(fired, mode="json"), "pins": house.bombardment_pins})


def fired_in(event: Event) -> Bombarded:
    """Raises one of `UNREADABLE`."""
    return _BEAT.validate_python(event.data["fired"])


def asked_in(event: Event) -> ByNumbers:
    """The numbers of a logged roll, to roll them again."""
    fired = fired_in(event)
    given: dict[Key, int | None] = {"guns": fired.salvo.guns, "ranging": fired.salvo.ranging, "skill": fired.salvo.hit}
    for each in fired.caught[:1]:
        defence = each.defence
        given |= {"teams": each.count, "save": defence.save, "armour": defence.armour}
        given |= {"anti_tank": defence.anti_tank, "firepower": defence.firepower}
    return ByNumbers({key: value for key, value in given.items() if value is not None}, fired.smoke)


def replays(event: Event, _previous: Event | None = None) -> bool:
    fired = fired_in(event)
    return tuple((6, face) for _seat, face in fired.rolled()) == event.dice and fired.is_consistent()


def platoons_of(table: MissionTable, seat: int) -> list[SeatPlatoon]:
    """Those that a bombardment may name."""
    return [(seat, each) for each in fielded(table, seat)]


def _reader(table: MissionTable) -> Reader | None:
    shown = MISSION.table(table)
    return Reader(shown, Finder(shown, [*shown.pieces, *shown.features])) if shown else None


def aimed(table: MissionTable, seat: int, move: Bombardment, typed: str) -> Bombardment:
    """At an enemy platoon or, on a map, at a square, a point, a team or a landmark."""
    enemies, reader = platoons_of(table, 1 - seat), _reader(table)
    named = [title for title, _value in suggest_platoons(table, enemies, typed)]
    if reader and typed not in named:
        placed = is_coordinate(typed) or reader.names.exactly(typed)
        if placed or not enemies or (not named and reader.names.search(typed)):
            return replace(move, target=None, at=reader.point(typed))
    if not enemies:
        raise Refusal(
            _.lazy("I know of no enemy platoon on the table. Leave out `shooter` and `at` to roll by numbers alone.")
        )
    if reader is None and not named and is_coordinate(typed):
        raise Refusal(_.lazy("This table has no map, so `at` takes an enemy platoon's name."))
    return replace(move, target=find_platoon(table, enemies, typed)[1].id, at=None)


def suggest_places(table: MissionTable, seat: int, typed: str) -> list[tuple[str, str]]:
    reader = _reader(table)
    if reader and is_coordinate(typed):
        return [(typed, typed)]
    things = reader.names.search(typed) if reader and typed else ()
    places = [label(reader.table, each) for each in things] if reader else []
    return [*suggest_platoons(table, platoons_of(table, 1 - seat), typed), *((each, each) for each in places)]
