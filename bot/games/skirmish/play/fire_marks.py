"""What a run of a turn leaves on the map for its players to see: lines of fire, blasts, and where men fled from.

They are added once the run is over, so that a game which nobody looks at does not pay for them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.games.skirmish.rules.map.pieces import base_of, piece_id, table_of
from bot.games.skirmish.rules.map.sight import first_seen
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import glimpses
from bot.games.skirmish.rules.turn.beats import Beat, Blasted, Tested
from bot.games.skirmish.rules.turn.needs import round_of
from bot.tabletop.rules.model import Piece, Point, Trail

_HAND_TO_HAND = ("melee", "tank-assault")


def with_fire_marked(skirmish: Skirmish, beats: Sequence[Beat]) -> Skirmish:
    """`skirmish` is as these beats left it."""
    if not (table := skirmish.tabletop):
        return skirmish
    trails: list[Trail] = []
    latest = skirmish
    for beat in beats:
        if isinstance(beat, Tested) and not beat.result.waiting:
            latest = beat.before
            trails += [*(() if beat.test.blast else _strikes(beat)), *_flights(beat)]
        elif isinstance(beat, Blasted) and beat.landed:
            firer = base_of(latest, beat.unit) or base_of(skirmish, beat.unit)
            path = (firer.at, beat.landed) if firer else (beat.landed,)
            side, radius = skirmish.side_of(beat.unit), table.from_cm(beat.radius_cm)
            trails.append(Trail(piece_id(beat.unit), side, path, "blast", radius=radius))
    on_table = [trail for trail in trails if all(map(table.holds, trail.path))]
    return replace(skirmish, tabletop=table.with_trails(on_table)) if on_table else skirmish


def _strikes(beat: Tested) -> Iterator[Trail]:
    """A shot is a hit if it had any effect. A melee is a hit on each unit that it harmed."""
    skirmish, test = beat.before, beat.test.request.test
    units = [unit for each in beat.test.units if (unit := skirmish.unit(each))]
    if test not in ("hit", *_HAND_TO_HAND) or len(units) != 2:
        return
    if not ((one := base_of(skirmish, units[0])) and (other := base_of(skirmish, units[1]))):
        return
    if test == "hit":
        path = one.at, _where_seen(skirmish, units[0], other)
        yield Trail(one.id, one.seat, path, "hit" if beat.result.effects else "missed", target=other.id)
        return
    harmed = {effect.on for effect in beat.result.effects}
    for who, by, victim in (("enemy", one, other), ("unit", other, one)):
        if who in harmed:
            yield Trail(by.id, by.seat, (by.at, victim.at), "hit", target=victim.id)


def _where_seen(skirmish: Skirmish, shooter: Unit, target: Piece) -> Point:
    """Held fire can catch a unit on its way to a place that is out of sight."""
    walked = round_of(skirmish).walked
    if not walked or walked[-1] != target.at:
        return target.at
    chances = (target.at, *glimpses(skirmish, walked))
    return chances[first_seen(skirmish, shooter, chances) or 0]


def _flights(beat: Tested) -> Iterator[Trail]:
    for change in beat.changes:
        unit = change.unit
        if change.what == "fled" and not unit.aboard and (was := table_of(beat.before).piece(piece_id(unit))):
            yield Trail(was.id, beat.before.side_of(unit), (was.at,), "removed")
