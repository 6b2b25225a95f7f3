"""A step's beats in words, for its record and the log."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.play.turn_log import TurnEntry
from bot.games.missions.present.table.lines import told
from bot.games.missions.present.turn import deploying, morale, move_lines, salvos, volleys
from bot.games.missions.present.turn.assault_lines import ASSAULT_LINES
from bot.games.missions.present.turn.words import Told
from bot.games.missions.rules.turn.beats import Beat, Changed, Suffered, Tested
from bot.games.missions.rules.turn.deploy import ObjectivePlaced, Placed
from bot.games.missions.rules.turn.moving import NobodyMoved, PlatoonMoved
from bot.games.missions.rules.turn.preliminary import Shelled
from bot.games.missions.rules.turn.salvo import Bombarded
from bot.games.missions.rules.turn.volley_dice import Shot
from bot.i18n import Domain
from bot.store.records import Event

_ = Domain("phases")

BEAT_LINES: dict[type[Beat], Callable[[Any], Told]] = {
    **ASSAULT_LINES,
    PlatoonMoved: move_lines.platoon_moved,
    NobodyMoved: move_lines.nobody_moved,
    Shot: volleys.shot_told,
    Bombarded: salvos.told,
    Shelled: salvos.shelled,
    Placed: deploying.placed,
    ObjectivePlaced: deploying.objective_placed,
}
"""For each beat but those of `beats.py`, which are folded with their like."""


def _likeness(beat: Beat) -> object:
    if isinstance(beat, Tested):
        return beat.trial
    return beat.who if isinstance(beat, Suffered | Changed) else None


def _worded(beats: Sequence[Beat]) -> Iterator[Told]:
    for likeness, run in groupby(beats, _likeness):
        alike: list[Any] = list(run)
        if likeness is None:
            yield from (BEAT_LINES[type(each)](each) for each in alike)
        else:
            yield morale.tested(alike) if isinstance(alike[0], Tested) else morale.suffered(alike)


def step_lines(event: Event, *, details: bool = False) -> list[str]:
    """Raises one of `UNREADABLE`."""
    lines = list[str]()
    for each in _worded(TurnEntry.read(event.data).beats):
        lines += [*each.lines, *(f"-# {line}" for line in each.details if details)]
    lines += told(MissionEntry.read(event.data)).splitlines()
    return lines or [_("Nothing was due at the start of the turn.") if event.action.endswith(".start") else "—"]


def describe_step(event: Event) -> str:
    return "\n".join(step_lines(event))
