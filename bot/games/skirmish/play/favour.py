"""Which corrections to a kept turn need nobody's yes. All that is not listed here could favour its sender.

Even harm to one's own man could: it may clear a line of fire, or deny a declared shot its target.
"""

from dataclasses import replace

from bot.games.skirmish.rules.map.pieces import base_of, bases
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import present, round_of
from bot.tabletop.play.kind import freely_named


def is_harmless(before: Skirmish, after: Skirmish, side: int) -> bool:
    """Whether the side has only renamed or revealed its own, changed the photo, or set up what it still may."""
    return _played_for(after, before, side) == _played_for(before, before, side)


def _played_for(skirmish: Skirmish, before: Skirmish, side: int) -> object:
    """The skirmish without whatever this side may change alone since `before`."""
    was, unbound = before.squads[side], round_of(before).undecided == side
    squad, table = skirmish.squads[side], skirmish.tabletop
    own = [
        replace(unit, name="", notes=(), hidden=unit.hidden or bool((old := was.by_id.get(unit.id)) and old.hidden))
        for unit in squad.units
        if unit.id in was.by_id or not (unbound or not was.units)
    ]
    may_deploy = unbound or not present(before, side)
    spots = {
        unit.id: replace(base, name="")
        for unit, base in bases(skirmish)
        if not (may_deploy and unit.id in squad.by_id and not base_of(before, unit))
    }
    if table:
        others = tuple(filter(freely_named, table.pieces))
        table = replace(table, pieces=others, background="", trails=(), unseen=(0, 0))
    rest = replace(skirmish, squads=before.squads, next_id=before.next_id, tabletop=table)
    return rest, skirmish.squads[1 - side], replace(squad, name="", units=()), own, spots
