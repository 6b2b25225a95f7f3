"""A step of a turn as one entry of the log, from which its record, luck and `verify` all work."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, TypeAdapter

from bot.engine.rules import Seat
from bot.games.missions.play.kind import TURN_STEP, MissionEntry
from bot.games.missions.play.moves import apply
from bot.games.missions.play.seating import own_seats
from bot.games.missions.rules.table.bounds import MAX_TURNS
from bot.games.missions.rules.table.game import objections_to
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.assault import Advanced, Charged, GaveWay
from bot.games.missions.rules.turn.assault_rounds import Fought
from bot.games.missions.rules.turn.beats import Beat, Changed, Suffered, Tested
from bot.games.missions.rules.turn.deploy import ObjectivePlaced, Placed
from bot.games.missions.rules.turn.moving import NobodyMoved, PlatoonMoved
from bot.games.missions.rules.turn.phases import TurnMove
from bot.games.missions.rules.turn.preliminary import Shelled
from bot.games.missions.rules.turn.salvo import Bombarded
from bot.games.missions.rules.turn.volley_dice import Shot
from bot.play.declarations import Shares
from bot.play.game import Actor, Step
from bot.rules.dice.source import Dice
from bot.store.records import Event, Json

MAX_BEATS = 500

AnyBeat = Annotated[
    Tested
    | Bombarded
    | Shelled
    | Placed
    | ObjectivePlaced
    | PlatoonMoved
    | NobodyMoved
    | Shot
    | Charged
    | Fought
    | GaveWay
    | Advanced
    | Suffered
    | Changed,
    Field(discriminator="kind"),
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class TurnEntry:
    """An entry's data holds this and a `MissionEntry`, side by side."""

    seat: Seat
    turn: Annotated[int, Field(ge=0, le=MAX_TURNS)]
    """0 before the battle."""
    beats: Annotated[tuple[AnyBeat, ...], Field(max_length=MAX_BEATS)]

    @classmethod
    def read(cls, data: Json) -> "TurnEntry":
        return _ENTRY.validate_python(data)


_ENTRY = TypeAdapter(TurnEntry)


def is_turn_step(event: Event) -> bool:
    return event.action.partition(".")[0] == TURN_STEP


def playing_seat(table: MissionTable, actor: Actor) -> int:
    """Of one of the table's players. Whoever runs both sides plays the one whose turn it is."""
    own = own_seats(table, actor)
    return table.battle.active if table.battle and table.battle.active in own else own[0]


def turn_step(table: MissionTable, seat: int, move: TurnMove, dice: Dice) -> Step[Sequence[Beat]]:
    """A move that is no step of the turn leaves the other player's panel working."""
    after, report = apply(table, seat, move, dice)
    told = {"seat": seat, "turn": table.battle.turn if table.battle else 0, "beats": report.beats}
    data = _ENTRY.dump_python(_ENTRY.validate_python(told), mode="json") | MissionEntry.at(after, report.reports).data()
    objections = objections_to(table, seat, move)
    return Step(
        f"{TURN_STEP}.{move.name}", report.beats, data, after, aside=not move.phase, move=True, objections=objections
    )


def shares(event: Event, _previous: Event | None) -> Shares:
    users = MissionEntry.read(event.data).users
    rolled = (each for beat in TurnEntry.read(event.data).beats for each in beat.rolled())
    return Shares([(users[seat] or event.user_id, 6, face) for seat, face in rolled])


def replays(event: Event, _previous: Event | None = None) -> bool:
    """Whether its beats hold exactly its dice, and say what those give."""
    beats = TurnEntry.read(event.data).beats
    told = tuple((6, face) for beat in beats for _seat, face in beat.rolled())
    return told == event.dice and all(beat.is_consistent() for beat in beats)
