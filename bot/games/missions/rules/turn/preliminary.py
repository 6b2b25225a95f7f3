"""The defender's saves against the Preliminary Bombardment, rolled from a named force."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle, islice
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.engine.rules import MoveNotOpen, WrongSeat
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table.bounds import MAX_TEAMS
from bot.games.missions.rules.table.forces import is_secret
from bot.games.missions.rules.table.platoons import Platoon, Role, Team, TeamKind, in_line
from bot.games.missions.rules.table.reports import BOMBARDMENT_HITS, Roll
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import harm, saves
from bot.games.missions.rules.turn.beats import Beat, Named, NamedTeams, Suffered, named_teams
from bot.games.missions.rules.turn.phases import Played, TurnMove
from bot.games.missions.rules.turn.saves import Defence, Strike
from bot.games.missions.rules.turn.surprise import shaken
from bot.rules.dice.source import Dice

ANTI_TANK = 6


@dataclass(frozen=True, slots=True)
class Shelled(Beat):
    """One platoon's share of the hits, which may be none."""

    who: Named
    strikes: Annotated[tuple[Strike, ...], Field(max_length=MAX_TEAMS)] = ()
    wrecked: NamedTeams = ()
    """Unarmoured vehicles, which have no save."""
    kind: Literal["shelled"] = "shelled"

    def rolled(self) -> Iterator[tuple[int, int]]:
        return saves.dice_of(self.strikes, 1 - self.who.seat)

    def is_consistent(self) -> bool:
        return all(map(Strike.is_consistent, self.strikes))


def exposed(table: MissionTable) -> list[Platoon]:
    return [each for each in table.force_of(Side.DEFENDER).roster if each.role is Role.PLATOON and each.in_action]


def _hits(table: MissionTable) -> int:
    rolls = (each for each in table.news if isinstance(each, Roll) and each.purpose == "bombardment")
    return sum(face >= BOMBARDMENT_HITS for roll in rolls for face in roll.faces)


def _defence(platoon: Platoon, team: Team) -> Defence | None:
    """Ours: the pack gives it no firepower, so there is no such test. None for a team with no save."""
    if team.kind is TeamKind.TRANSPORT and not saves.is_armoured(platoon, team):
        return None
    return saves.defence_of(platoon, team, ANTI_TANK, None, aspect="top")


def can_be_rolled(table: MissionTable) -> bool:
    """Whether the saves are due, nobody has begun them by hand, and the bot has every number and may show it."""
    if not (table.saves_due and _hits(table) and (platoons := exposed(table))):
        return False
    seat = table.seat_of(Side.DEFENDER)
    defences = (_defence(each, team) for each in platoons for team in each.alive)
    return not (
        any(each.volleys or each.alive != each.teams or is_secret(table, seat, each) for each in platoons)
        or any(each and each.armoured and each.armour is None for each in defences)
    )


def _shared_out(platoons: Sequence[Platoon], hits: int) -> list[Team]:
    """As a defender would: one a team, the safest first, and in turn among the platoons."""

    def risk(platoon: Platoon, team: Team) -> Fraction:
        return saves.chance_of(defence, "destroyed") if (defence := _defence(platoon, team)) else Fraction(1)

    ranked = [(risk(each, team), place, team) for each in platoons for place, team in enumerate(in_line(each))]
    return list(islice(cycle(team for _risk, _place, team in sorted(ranked, key=lambda each: each[:2])), hits))


def _shell(table: MissionTable, seat: int, platoon: Platoon, hit: Sequence[Team], dice: Dice) -> Played:
    defences = [(team, _defence(platoon, team)) for team in hit if team in platoon.alive]
    strikes = saves.roll_saves([(team, defence) for team, defence in defences if defence], dice)
    wrecked = list(dict.fromkeys(team for team, defence in defences if defence is None))
    dead = {each.team.id for each in strikes if each.harm == "destroyed"} | {team.id for team in wrecked}
    platoon = replace(shaken(platoon), volleys=1)
    lost, who = [team for team in platoon.alive if team.id in dead], Named.of(seat, platoon)
    beats: list[Beat] = [Shelled(who, strikes, named_teams(wrecked))]
    beats += [Suffered(who, named_teams(lost), left=len(platoon.alive) - len(lost))] if lost else []
    return harm.struck(table, seat, platoon, lost, ()), beats


@dataclass(frozen=True, slots=True)
class PreliminarySaves(TurnMove):
    """The set-up still waits for the defender's word that the saves are done."""

    name: ClassVar[str] = "preliminary-saves"
    phase: ClassVar[None] = None

    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        if not can_be_rolled(table):
            raise MoveNotOpen
        if seat != table.seat_of(Side.DEFENDER):
            raise WrongSeat([1 - seat])
        platoons, beats = exposed(table), list[Beat]()
        hit = _shared_out(platoons, _hits(table))
        for platoon in platoons:
            table, more = _shell(table, seat, platoon, hit, dice)
            beats += more
        return table, beats


def suggestions(table: MissionTable, seat: int) -> Sequence[TurnMove]:
    return [PreliminarySaves()] if can_be_rolled(table) and seat == table.seat_of(Side.DEFENDER) else []
