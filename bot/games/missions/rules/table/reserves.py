"""Counting a force against its mission's limits, and bringing its reserves on."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.rules import Seat
from bot.errors import Refusal
from bot.games.missions.rules.procedure import Ambush, Arrival, Procedure, Reserves, Scatter, Share, Side
from bot.games.missions.rules.table.bounds import MAX_PLATOONS, Faces, Gliders, Platoons, Turn
from bot.games.missions.rules.table.platoons import Location
from bot.games.missions.rules.table.roles import CompanyType
from bot.i18n import Domain
from bot.rules.dice.source import Dice

_ = Domain("battle")

ARMOUR_LIMITS = {CompanyType.MECHANISED: 2, CompanyType.INFANTRY: 1, CompanyType.FORTIFIED: 0}
SURE_DICE = 3
"""With this many reserve dice, a platoon arrives whatever they show."""
_FIRST_TURN = {Arrival.NORMAL: 1, Arrival.DELAYED: 3}


@dataclass(frozen=True, slots=True)
class ForceNumbers:
    """What a player says of their force. A number left as None is worked out from the mission."""

    platoons: int
    reserves: int | None = None
    ambush: int | None = None
    vehicles: int = 0
    """Platoons with vehicles, under Mobile Reserves."""
    armoured: int = 0
    """Armoured platoons that start on the table."""
    gliders: tuple[int, ...] = ()
    """The gliders of each coup-de-main platoon."""
    company: CompanyType | None = None
    posts: tuple[tuple[int, Location], ...] = ()
    """Where each named platoon starts, by its id."""


@dataclass(frozen=True, slots=True)
class Count:
    seat: Seat
    platoons: Platoons
    reserves: Platoons
    ambush: Platoons = 0
    gliders: Gliders = ()
    armour_over: Platoons | None = None
    """The armoured limit, if the force breaks it."""
    no_flank: bool = False
    """Nothing was held back for a flank attack."""
    kind: Literal["count"] = "count"

    def __post_init__(self) -> None:
        if self.deployed < 0:
            raise ValueError("more platoons are held back than the force has")

    @property
    def deployed(self) -> int:
        return self.platoons - self.reserves - self.ambush - len(self.gliders)


@dataclass(frozen=True, slots=True)
class Arrivals:
    turn: Turn
    arrival: Arrival
    arrived: Platoons
    left: Platoons | None
    """None if nobody said how many were waiting."""
    faces: Faces = ()
    target: Literal[5, 6] = 5
    scatter: Scatter = Scatter.NONE
    entries: Faces = ()
    """A die for where each platoon comes on."""
    seat: Seat | None = None
    kind: Literal["arrivals"] = "arrivals"

    @property
    def guaranteed(self) -> bool:
        """A platoon arrived although no die brought it."""
        return bool(self.arrived and self.faces) and max(self.faces) < self.target


def allowed_in_reserve(share: Share, said: ForceNumbers) -> range:
    platoons = said.platoons - len(said.gliders)
    match share:
        case Share.AT_LEAST_HALF:
            return range((platoons + 1) // 2, platoons + 1)
        case Share.UP_TO_HALF:
            return range(platoons // 2 + 1)
        case Share.MOBILE:
            return range(max(said.vehicles - 1, 0), platoons + 1)
        case Share.UNFORTIFIED:
            return range(platoons)
        case Share.CONVOY:
            rest = max(platoons - (3 if platoons >= 7 else 2), 0)
            return range(rest, rest + 1)


def _held(reserves: Reserves | None, said: ForceNumbers) -> int:
    if reserves is None:
        return 0
    allowed = allowed_in_reserve(reserves.share, said)
    if said.reserves is None:
        return min(1, allowed[-1]) if reserves.share is Share.UP_TO_HALF else allowed[0]
    if said.reserves not in allowed:
        raise Refusal(
            _.lazy(
                "This mission lets that force hold from {fewest} to {most} platoons in reserve, not {held}. "
                "Count it again.",
                fewest=allowed[0],
                most=allowed[-1],
                held=said.reserves,
            )
        )
    return said.reserves


def _in_ambush(limits: Ambush | None, said: ForceNumbers, free: int) -> int:
    if limits is None:
        return 0
    wanted = limits.fewest if said.ambush is None else said.ambush
    if not limits.fewest <= wanted <= limits.most:
        raise Refusal(
            _.lazy(
                "This mission allows from {fewest} to {most} platoons in ambush, not {held}. Count it again.",
                fewest=limits.fewest,
                most=limits.most,
                held=wanted,
            )
        )
    if wanted > free:
        raise Refusal(_.lazy("An ambush comes out of the platoons that are not in reserve, and too few are left."))
    return wanted


def count(procedure: Procedure, side: Side, seat: int, said: ForceNumbers) -> Count:
    """Check a force against the mission. The armoured limit only warns."""
    if not 1 <= said.platoons <= MAX_PLATOONS:
        raise Refusal(_.lazy("A force has from 1 to {most} platoons. Count it again.", most=MAX_PLATOONS))
    if max(said.vehicles, said.armoured, len(said.gliders)) > said.platoons:
        raise Refusal(_.lazy("That is more platoons of one kind than the whole force has. Count it again."))
    reserves, defending = procedure.reserves_of(side), side is Side.DEFENDER
    held = _held(reserves, said)
    ambush = _in_ambush(procedure.ambush if defending else None, said, said.platoons - held)
    limit = ARMOUR_LIMITS.get(said.company) if defending and procedure.armour_limit and said.company else None
    over = limit if limit is not None and said.armoured > limit else None
    no_flank = reserves is not None and reserves.share is Share.UP_TO_HALF and not held
    return Count(seat, said.platoons, held, ambush, said.gliders, over, no_flank)


def dice_due(arrival: Arrival, turn: int) -> int:
    return max(turn - _FIRST_TURN[arrival] + 1, 0) if arrival in _FIRST_TURN else 0


def bring_on(reserves: Reserves, turn: int, waiting: int | None, dice: Dice, seat: int | None = None) -> Arrivals:
    """One turn's arrivals. A floating reserve has none: it comes with the landing craft."""
    faces = tuple(dice.many(dice_due(reserves.arrival, turn)))
    target: Literal[5, 6] = 6 if reserves.interdicted else 5
    if reserves.arrival is Arrival.RESCUE:
        earned = 2 if (waiting or 0) >= 4 else 1
    else:
        earned = max(sum(face >= target for face in faces), int(len(faces) >= SURE_DICE))
    arrived = min(earned, MAX_PLATOONS if waiting is None else waiting)
    entries = () if reserves.scatter is Scatter.NONE else tuple(dice.many(arrived))
    left = None if waiting is None else waiting - arrived
    return Arrivals(turn, reserves.arrival, arrived, left, faces, target, reserves.scatter, entries, seat)
