"""What happens in a step of a turn. The log stores each beat, so its JSON is permanent."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.rules import Seat
from bot.games.missions.rules.table.bounds import Faces
from bot.games.missions.rules.table.platoons import MAX_PLATOON_NAME, MAX_PLATOON_TEAMS, Number, Platoon, Tally, Team

Label = Annotated[str, Field(max_length=MAX_PLATOON_NAME + 4)]
Needed = Annotated[int, Field(ge=1, le=12)]
"""A score on a die, which modifiers can take past 6."""


class Beat:
    """Each subclass is a frozen dataclass with a literal `kind`. It keeps a player's words only under `label`."""

    __slots__ = ()

    def rolled(self) -> Iterator[tuple[int, int]]:
        """The seat and face of each of its dice, in the order in which they were rolled."""
        return iter(())

    def is_consistent(self) -> bool:
        """Whether what it says follows from its dice."""
        return True


@dataclass(frozen=True, slots=True)
class Named:
    """A platoon, as it was called at the time."""

    seat: Seat
    id: Number
    label: Label

    @classmethod
    def of(cls, seat: int, platoon: Platoon) -> "Named":
        return cls(seat, platoon.id, platoon.name)


@dataclass(frozen=True, slots=True)
class NamedTeam:
    id: Number
    label: Label


NamedTeams = Annotated[tuple[NamedTeam, ...], Field(max_length=MAX_PLATOON_TEAMS)]


def named_teams(teams: Iterable[Team]) -> NamedTeams:
    return tuple(NamedTeam(team.id, team.name) for team in teams)


Trial = Literal[
    "company-morale", "platoon-morale", "rally", "remount", "unbog", "second-bail-out",
    "bogging", "dig-in", "tank-terror", "counterattack",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Tested(Beat):
    """One die for the platoon, or one for each of `teams`."""

    trial: Trial
    who: Named
    needs: Needed
    faces: Faces
    teams: NamedTeams = ()
    rerolls: Faces = ()
    """With the company commander: one for each die that failed, in their order."""
    assumed: bool = False
    """Nobody has given the platoon's rating."""
    kind: Literal["tested"] = "tested"

    @property
    def results(self) -> list[bool]:
        again = iter(self.rerolls)
        return [face >= self.needs or next(again, 0) >= self.needs for face in self.faces]

    @property
    def passed(self) -> bool:
        return all(self.results)

    def rolled(self) -> Iterator[tuple[int, int]]:
        return ((self.who.seat, face) for face in (*self.faces, *self.rerolls))

    def is_consistent(self) -> bool:
        failures = sum(face < self.needs for face in self.faces)
        return len(self.faces) == max(len(self.teams), 1) and len(self.rerolls) in (0, failures)


@dataclass(frozen=True, slots=True)
class Suffered(Beat):
    who: Named
    destroyed: NamedTeams = ()
    bailed: NamedTeams = ()
    left: Tally = 0
    """Its teams that are not destroyed."""
    kind: Literal["suffered"] = "suffered"


@dataclass(frozen=True, slots=True)
class Changed(Beat):
    """What befalls a whole platoon with no die of its own."""

    what: Literal["pinned", "fled"]
    who: Named
    teams: Tally = 0
    """How many it befalls."""
    kind: Literal["changed"] = "changed"
