"""A volley's numbers: those that a player gives, those that the platoons make sure, and those that are only likely.

A sure number is rolled with. A likely one fills the form, where the player confirms it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.errors import Refusal
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.platoons import (
    MAX_SHOTS,
    MAX_WEAPONS,
    TO_HIT,
    Aimed,
    Platoon,
    SeatPlatoon,
    Team,
    TeamKind,
    Weapon,
    is_pinned,
)
from bot.games.missions.rules.table.shooting import Key, Numbers, Volley
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import sight, volleys
from bot.games.missions.rules.turn.saves import INFANTRY_SAVE, SOFT_SAVE, known_armour
from bot.games.missions.rules.turn.volleys import Overruled, WorkedOut
from bot.i18n import Domain

_ = Domain("fire")

_OF_THE_WEAPON: tuple[Key, ...] = ("anti_tank", "firepower")
_OF_THE_SHOOTER: tuple[Key, ...] = ("shots", *_OF_THE_WEAPON)
_OF_THE_TARGET: tuple[Key, ...] = ("hit", "save", "armour")


def _numbers_of(source: object, keys: Iterable[Key]) -> dict[Key, int]:
    return {key: value for key in keys if (value := getattr(source, key)) is not None}


def _main_kind(platoon: Platoon) -> TeamKind:
    """What most of its teams are, transports aside."""
    kinds = Counter(team.kind for team in platoon.alive if team.kind is not TeamKind.TRANSPORT)
    return max(kinds, key=kinds.__getitem__, default=TeamKind.TRANSPORT)


def _all_marked(platoon: Platoon, marker: str) -> bool:
    on_foot = [team for team in platoon.alive if team.kind in (TeamKind.INFANTRY, TeamKind.GUN)]
    return bool(on_foot) and all(marker in team.markers for team in on_foot)


def _own_numbers(target: Platoon) -> dict[Key, int]:
    """What follows from its teams and its list, whoever fires at it."""
    kind = _main_kind(target)
    low = kind is TeamKind.INFANTRY or (kind is TeamKind.GUN and _all_marked(target, "gone-to-ground"))
    own: dict[Key, int] = {"save": INFANTRY_SAVE if low else SOFT_SAVE, **_numbers_of(target.ratings, ["armour"])}
    return own | ({"hit": TO_HIT[skill]} if (skill := target.ratings.skill) else {})


def firing_teams(platoon: Platoon) -> list[Team]:
    """Those among which its shots are shared. Transports count only where they are all that it has."""
    carriers = _main_kind(platoon) is TeamKind.TRANSPORT
    return [team for team in platoon.manned if carriers or team.kind is not TeamKind.TRANSPORT]


def has_moved(table: MissionTable, shooter: SeatPlatoon | None) -> bool:
    """In this player's turn."""
    if shooter is None or (table.battle and table.battle.active != shooter[0]):
        return False
    return any(volleys.has_moved(table, shooter[0], team) for team in firing_teams(shooter[1]))


@dataclass(frozen=True, slots=True)
class Seen:
    """What the map, the markers and the profiles say of a volley."""

    sure: Numbers = field(default_factory=dict)
    likely: Numbers = field(default_factory=dict)
    bulletproof: bool = False


def seen_at(table: MissionTable, shooter: SeatPlatoon | None, target: SeatPlatoon, long_range: bool | None) -> Seen:
    """Nothing for platoons with no profiles in edition 1, whose players add the modifiers themselves."""
    owner, platoon = target
    if table.edition == 1 and not (platoon.profiles or (shooter and shooter[1].profiles)):
        return Seen()
    said = Overruled(long_range=long_range)
    if shooter is None or shooter[0] == owner:
        score = min(
            volleys.score_to_hit(platoon, each, sight.from_anywhere(table, owner, each))[0] for each in platoon.alive
        )
        score += table.house.long_range_to_hit * bool(long_range)
        numbers: dict[Key, int] = {"hit": min(score, 6)}
        possible, armed = score <= 6, False
        bulletproof = all(sight.in_bulletproof_cover(table, owner, each) for each in platoon.alive)
    else:
        defensive = table.battle is not None and table.battle.active != shooter[0]
        volley = volleys.work_out(table, *shooter, platoon, defensive=defensive, overruled=said, regardless=True)
        numbers, bulletproof = volley.numbers, "bulletproof" in volley.conditions
        possible, armed = not volley.too_hard, bool(shooter[1].profiles)
    skill = platoon.ratings.skill
    keys: list[Key] = ["hit"] if skill and (table.on_map(*target) or numbers.get("hit") != TO_HIT[skill]) else []
    keys += ["armour"] if platoon.profiles else []
    likely = {key: value for key, value in numbers.items() if key in keys or (armed and key in _OF_THE_SHOOTER)}
    sure = {key: value for key, value in likely.items() if key in keys and (possible or key != "hit")}
    return Seen(sure, likely, bulletproof)


def as_worked_out(table: MissionTable, shooter: SeatPlatoon, target: Platoon, *, regardless: bool = False) -> WorkedOut:
    """What a typed volley is held to. At night it has the best visibility that its platoon could have."""
    defensive = table.battle is not None and table.battle.active != shooter[0]
    sees = 6 if volleys.rolls_visibility(table, shooter[1]) and not defensive else None
    return volleys.work_out(table, *shooter, target, defensive=defensive, visibility=sees, regardless=regardless)


def _shots_now(weapon: Weapon, shooter: Platoon, *, moved: bool) -> tuple[int, bool]:
    """The weapon's shots with the teams as they are, and whether that is sure."""
    teams = firing_teams(shooter)
    full = max(1, min(round(weapon.shots * len(teams) / weapon.teams), MAX_SHOTS))
    alike = len({team.kind for team in shooter.teams} - {TeamKind.TRANSPORT}) <= 1
    even = bool(teams) and alike and weapon.shots % weapon.teams == 0
    if moved or any(map(is_pinned, teams)):
        # A vehicle's machine guns lose nothing by moving, and a weapon with one shot is harder to hit with instead.
        return max(1, min(full, len(teams))), even and full > len(teams) and all(map(is_pinned, teams))
    return full, not weapon.slowed and (even or len(teams) == weapon.teams)


@dataclass(frozen=True)
class Aim:
    """A volley as far as it is known."""

    given: Numbers
    shooter: SeatPlatoon | None = None
    target: SeatPlatoon | None = None
    at_armour: bool | None = None
    """As the player chose in a panel."""
    from_a_form: bool = False
    """What it does not give was left empty on purpose."""
    moved: bool = False
    """The shooter `has_moved`."""
    guessing: bool = False
    """Likely numbers will do, as for a form or the odds."""
    seen: Seen = Seen()

    @property
    def armoured(self) -> bool:
        if self.at_armour is not None:
            return self.at_armour
        if "save" in self.given or "armour" in self.given or not self.target:
            return "save" not in self.given and bool({"armour", "anti_tank"} & self.given.keys())
        return (
            "armour" in self.seen.sure
            or known_armour(self.target[1]) is not None
            or _main_kind(self.target[1]) is TeamKind.TANK
        )

    @property
    def sheltered(self) -> bool:
        return self.seen.bulletproof or (self.target is not None and _all_marked(self.target[1], "dug-in"))

    @property
    def wanted(self) -> tuple[Key, ...]:
        if self.armoured:
            return "shots", "hit", "armour", "anti_tank", "firepower"
        bulletproof = "firepower" in self.given or (self.sheltered and not self.from_a_form)
        return ("shots", "hit", "save", "firepower") if bulletproof else ("shots", "hit", "save")

    def _of_the_target(self, target: Platoon) -> dict[Key, int]:
        """Modifiers belong to one shooter, and may have changed since its last volley."""
        by = self.shooter[1].id if self.shooter else None
        own = {key: value for key, value in _own_numbers(target).items() if key not in self.seen.likely}
        own |= self.seen.sure
        last = next((_numbers_of(each, _OF_THE_TARGET) for each in target.aimed if each.by == by), {})
        if not self.guessing:
            return {key: value for key, value in own.items() if key not in last}
        armour: dict[Key, int] = {} if (known := known_armour(target)) is None else {"armour": known}
        return own | armour | _numbers_of(target.ratings, ("hit", "save")) | last

    def _weapons(self, shooter: Platoon) -> list[Weapon]:
        """Those that it has used on such a target, with the ratings that are given."""
        return [
            each
            for each in shooter.weapons
            if (each.anti_tank is not None) == self.armoured
            and all(getattr(each, key) == self.given[key] for key in _OF_THE_WEAPON if key in self.given)
        ]

    def _of_the_shooter(self, shooter: Platoon) -> dict[Key, int]:
        """What every weapon that it could mean agrees on. The likeliest is the one used last."""
        readings = list[dict[Key, int]]()
        for weapon in (weapons := self._weapons(shooter)):
            shots, sure = _shots_now(weapon, shooter, moved=self.moved)
            given = self.given.get("shots", shots)
            # A gun may fire fewer shots at armour. Any other count is another weapon's.
            if given == shots or (self.armoured and given < shots):
                readings.append(
                    _numbers_of(weapon, _OF_THE_WEAPON) | ({"shots": shots} if sure or self.guessing else {})
                )
        if not self.guessing:
            return _agreed(readings)
        if readings:
            return readings[-1]
        return _numbers_of(weapons[-1], _OF_THE_WEAPON) if weapons else _numbers_of(shooter.ratings, _OF_THE_SHOOTER)

    @cached_property
    def recalled(self) -> dict[Key, int]:
        """What was not given, from the platoons."""
        known = self._of_the_target(self.target[1]) if self.target else {}
        known |= self._of_the_shooter(self.shooter[1]) if self.shooter else {}
        known |= self.seen.likely if self.guessing else {}
        return {key: known[key] for key in self.wanted if key in known and key not in self.given}

    @property
    def numbers(self) -> dict[Key, int]:
        return {**self.recalled, **self.given}

    @property
    def complete(self) -> bool:
        return all(key in self.numbers for key in self.wanted)


def _agreed(readings: Sequence[Numbers]) -> dict[Key, int]:
    first = readings[0] if readings else {}
    return {key: value for key, value in first.items() if all(each.get(key) == value for each in readings)}


def check_aim(aim: Aim) -> Aim:
    if "save" in aim.given and {"armour", "anti_tank"} & aim.given.keys():
        raise Refusal(_.lazy("Give `save` for infantry and guns, or else `armour` and `anti_tank`, but not both."))
    if "anti_tank" in aim.given and not aim.armoured:
        raise Refusal(_.lazy("That target has no armour that I know of. Add `armour`, or leave `anti_tank` out."))
    return aim


def weapon_of(shooter: Platoon, volley: Volley | Weapon) -> Weapon | None:
    """The one with this volley's ratings."""
    rated = (volley.anti_tank, volley.firepower)
    return next((each for each in shooter.weapons if (each.anti_tank, each.firepower) == rated), None)


def remembering_weapon(shooter: Platoon, volley: Volley, *, moved: bool) -> Platoon:
    """A slowed volley does not replace one at the full rate."""
    teams = firing_teams(shooter)
    slowed = moved or not teams or any(map(is_pinned, teams))
    return _keeping(shooter, Weapon(volley.shots, max(len(teams), 1), volley.anti_tank, volley.firepower, slowed))


def _keeping(shooter: Platoon, weapon: Weapon) -> Platoon:
    last = weapon_of(shooter, weapon)
    weapons = (
        *(each for each in shooter.weapons if each != last),
        last if last and weapon.slowed and not last.slowed else weapon,
    )
    return replace(shooter.rated(dict.fromkeys(_OF_THE_SHOOTER)), weapons=weapons[-MAX_WEAPONS:])


def remembering_aim(target: Platoon, by: int | None, given: Numbers) -> Platoon:
    """The next volley with no named shooter may be another's, so its score to hit is not kept."""
    own = _own_numbers(target)
    hit, save, armour = (None if given.get(key) == own.get(key) else given.get(key) for key in _OF_THE_TARGET)
    last = Aimed(by, hit if by else None, save, armour)
    aimed = (*(each for each in target.aimed if each.by != by), *([] if last == Aimed(by) else [last]))
    return replace(target.rated({"hit": None, "save": None}), aimed=aimed[-MAX_PLATOONS:])


def remembering_numbers(table: MissionTable, volley: WorkedOut) -> MissionTable:
    """Platoons with no profiles keep what was given for them, so that it is not asked again."""
    seat, numbers = volley.seat, volley.numbers
    if numbers and not volley.shooter.profiles:
        rates = {why for each in volley.bursts for why in each.rate}
        shots = max(1, min(volley.shots // (table.house.double_shots if "double" in rates else 1), MAX_SHOTS))
        slowed = bool(rates - {"double"})
        weapon = Weapon(shots, len(volley.firing), numbers.get("anti_tank"), numbers.get("firepower"), slowed)
        table = table.with_platoons(seat, _keeping(table.platoon(seat, volley.shooter.id), weapon))
    if numbers and not volley.target.profiles and (armour := volley.overruled.armour) is not None:
        target = table.platoon(1 - seat, volley.target.id)
        table = table.with_platoons(1 - seat, remembering_aim(target, volley.shooter.id, {"armour": armour}))
    return table
