"""The course of an assault once it has been measured, from tank terror to the side that gives way.

`Melee` is the one account of it. The table plays it with the game's dice, and the odds rehearse it with their own.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from bot.games.missions.rules.table.bounds import Face, Faces
from bot.games.missions.rules.table.platoons import MAX_PLATOON_TEAMS, Stance, Tally, TeamKind
from bot.games.missions.rules.table.profiles import AntiTank, Armour
from bot.games.missions.rules.turn.beats import Beat, Named, NamedTeam, Needed
from bot.games.missions.rules.turn.house import HouseRules
from bot.games.missions.rules.turn.saves import Defence, Harm
from bot.rules.dice.source import Dice

ATTACKER, DEFENDER = 0, 1
"""Of this assault, whatever their seats and their sides in the mission."""
MAX_ROUNDS = 12
"""Ours: an attacker that has not won by then breaks off."""

Reason = Literal["terror", "no-contact", "repelled", "overrun", "nerve", "orders", "helpless", "stalemate"]
"""Why a side gives way."""


@dataclass(frozen=True, slots=True)
class Fighter:
    """A team that is near enough to take part."""

    id: int
    kind: TeamKind
    joins: int = 1
    """The first round in which it can strike or be struck. The attacker strikes in the odd ones."""
    top: int | None = None
    """Its top armour, if it has any."""
    tank_assault: int = 2
    bailed: bool = False
    bogged: bool = False
    fixed: bool = False
    """It cannot be moved, as a heavy gun cannot."""
    bogs_below: int = 0
    """The score that its charge needs, through rough going."""


@dataclass(frozen=True, slots=True)
class Party:
    fighters: tuple[Fighter, ...]
    """In the order of their loss."""
    skill: int
    motivation: int
    """These two are scores on a die."""
    led: bool = False
    """The company commander re-rolls its failed motivation."""
    stance: Stance = "counterattack"


@dataclass(frozen=True)
class Engagement:
    parties: tuple[Party, Party]
    house: HouseRules
    bogging_dice: int = 1
    """A vehicle must pass with each."""

    @cached_property
    def terrifying(self) -> bool:
        """Whether infantry must test to charge tanks."""
        own, enemy = (party.fighters for party in self.parties)
        tanks = any(each.kind is TeamKind.TANK and each.joins == 1 and not each.bailed for each in enemy)
        return self.house.tank_terror and tanks and any(each.kind is TeamKind.INFANTRY for each in own)

    def can_hit(self, striker: Fighter, target: Fighter) -> bool:
        tanks = striker.kind is target.kind is TeamKind.TANK
        return striker.kind is not TeamKind.TRANSPORT and (self.house.tanks_hit_tanks or not tanks)


@dataclass(frozen=True, slots=True)
class Defeat:
    loser: int
    reason: Reason
    rounds: int = 0


@lru_cache(maxsize=1024)
def harm_through_the_top(face: int, top: int, tank_assault: int) -> Harm:
    """As for a shot, but with no firepower test to pass."""
    armour = Defence(armour=top, anti_tank=tank_assault, aspect="top")
    return armour.harm(armour.saving(face), 6)


@dataclass(frozen=True, slots=True)
class Blow:
    """A hit that has found a team. Only armour has a die to save with."""

    target: Fighter
    tank_assault: int
    face: int = 0

    @property
    def harm(self) -> Harm:
        top = self.target.top
        return "destroyed" if top is None else harm_through_the_top(self.face, top, self.tank_assault)


class Melee(ABC):
    """A subclass keeps `destroyed`, `bailed` and `bogged` up to date: for each side, the ids of its teams."""

    def __init__(self, engagement: Engagement, dice: Dice) -> None:
        self.engagement, self.dice = engagement, dice
        self.destroyed = [set[int](), set[int]()]
        self.bailed = [{each.id for each in party.fighters if each.bailed} for party in engagement.parties]
        self.bogged = [{each.id for each in party.fighters if each.bogged} for party in engagement.parties]

    @abstractmethod
    def keeps_nerve(self, side: int, trial: Literal["tank-terror", "counterattack"]) -> bool:
        """A motivation test."""

    @abstractmethod
    def charge(self) -> None:
        """The attacker moves in, with its bogging checks."""

    @abstractmethod
    def take_defensive_fire(self) -> int:
        """Returns the hits on the attacker's teams that have no armour."""

    @abstractmethod
    def land(self, side: int, round_number: int, faces: Sequence[int], blows: Sequence[Blow]) -> None:
        """What this side has rolled befalls the other."""

    def present(self, side: int, round_number: int) -> list[Fighter]:
        fighters, gone = self.engagement.parties[side].fighters, self.destroyed[side]
        return [each for each in fighters if each.joins <= round_number and each.id not in gone]

    def able(self, side: int, round_number: int) -> list[Fighter]:
        stopped = self.bailed[side] | self.bogged[side]
        present = self.present(side, round_number)
        return [each for each in present if each.id not in stopped and each.kind is not TeamKind.TRANSPORT]

    def strikers(self, side: int, round_number: int) -> list[Fighter]:
        targets, can_hit = self.present(1 - side, round_number), self.engagement.can_hit
        return [each for each in self.able(side, round_number) if any(can_hit(each, other) for other in targets)]

    def stranded(self, defeat: Defeat) -> list[Fighter]:
        """The loser's teams that were in the fight and cannot leave it. The winner captures them."""
        stopped = self.bailed[defeat.loser] | self.bogged[defeat.loser]
        return [each for each in self.present(defeat.loser, defeat.rounds) if each.fixed or each.id in stopped]

    def run(self) -> Defeat:
        if self.engagement.terrifying and not self.keeps_nerve(ATTACKER, "tank-terror"):
            return Defeat(ATTACKER, "terror")
        self.charge()
        if not self.strikers(ATTACKER, 1):
            return Defeat(ATTACKER, "no-contact")
        if self._is_repelled():
            return Defeat(ATTACKER, "repelled")
        for round_number in count(1):
            side = (round_number - 1) % 2
            was_hit = self._strike(side, round_number)
            if reason := self._gives_way(1 - side, round_number + 1, was_hit=was_hit):
                return Defeat(1 - side, reason, round_number)
        raise AssertionError

    def _is_repelled(self) -> bool:
        house = self.engagement.house
        vehicles = [each for each in self.able(ATTACKER, MAX_ROUNDS) if each.top is not None]
        hits = self.take_defensive_fire()
        stopped = sum(each.id in self.destroyed[ATTACKER] or each.id in self.bailed[ATTACKER] for each in vehicles)
        return hits >= house.hits_to_repel or stopped >= house.tanks_to_repel or not self.strikers(ATTACKER, 1)

    def _strike(self, side: int, round_number: int) -> bool:
        """Hits are spread evenly, on manned teams first. Those with no team left to fall on are lost."""
        strikers, skill = self.strikers(side, round_number), self.engagement.parties[side].skill
        faces, bailed = self.dice.many(len(strikers)), self.bailed[1 - side]
        targets = sorted(self.present(1 - side, round_number), key=lambda each: each.id in bailed)
        hitters = [each for each, face in zip(strikers, faces, strict=True) if face >= skill]
        taken, blows = Counter[int](), list[Blow]()
        for hitter in sorted(hitters, key=lambda each: each.kind is not TeamKind.TANK):  # Tanks have less choice.
            if open_to_it := [each for each in targets if self.engagement.can_hit(hitter, each)]:
                target = min(open_to_it, key=lambda each: taken[each.id]) if taken else open_to_it[0]
                if target.top is None:
                    targets.remove(target)
                    blows.append(Blow(target, hitter.tank_assault))
                else:
                    taken[target.id] += 1
                    blows.append(Blow(target, hitter.tank_assault, self.dice.roll(6)))
        self.land(side, round_number, faces, blows)
        return bool(blows)

    def _gives_way(self, side: int, round_number: int, *, was_hit: bool) -> Reason | None:
        """Before the round that would be this side's. One that is to break off anyway needs no test."""
        if not self.able(side, round_number):
            return "overrun"
        if round_number > MAX_ROUNDS:
            return "stalemate"
        if self.engagement.parties[side].stance == "break-off":
            return "orders"
        if not self.strikers(side, round_number):
            return "helpless"
        return "nerve" if was_hit and not self.keeps_nerve(side, "counterattack") else None


@dataclass(frozen=True, slots=True)
class TopSave:
    team: NamedTeam
    top: Armour
    tank_assault: AntiTank
    face: Face

    @property
    def harm(self) -> Harm:
        return harm_through_the_top(self.face, self.top, self.tank_assault)


@dataclass(frozen=True, slots=True)
class Fought(Beat):
    """One side's round: a skill test for each of its teams, and then the saves of the armour that it hit."""

    who: Named
    target: Named
    round: Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
    needs: Needed
    faces: Faces
    saves: Annotated[tuple[TopSave, ...], Field(max_length=MAX_PLATOON_TEAMS)] = ()
    felled: Tally = 0
    """Teams with no armour, which a hit destroys."""
    assumed: bool = False
    """Nobody has given the platoon's skill."""
    kind: Literal["fought"] = "fought"

    @property
    def hits(self) -> int:
        return sum(face >= self.needs for face in self.faces)

    def rolled(self) -> Iterator[tuple[int, int]]:
        yield from ((self.who.seat, face) for face in self.faces)
        yield from ((self.target.seat, each.face) for each in self.saves)

    def is_consistent(self) -> bool:
        return self.felled + len(self.saves) <= self.hits
