"""Editing a force's profiles at a table: the edits that wait to be sent together, and their entry in the log."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from bot.games.missions.play.kind import Progress, logged
from bot.games.missions.play.moves import apply
from bot.games.missions.rules.forces.editing import Edit, Fitting, Refit, public_edits
from bot.games.missions.rules.map.deployment import deploys
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.forces import check_may_change
from bot.games.missions.rules.table.platoons import Platoon
from bot.games.missions.rules.table.prompt import has_reached
from bot.games.missions.rules.table.state import MissionTable, is_hidden
from bot.i18n import Domain
from bot.play.game import Step
from bot.rules.dice.source import ScriptedDice
from bot.store.records import Json

_ = Domain("profiles")

REFITTED = f"mission.{Refit.name}"

_EDITS: TypeAdapter[list[Edit]] = TypeAdapter(Annotated[list[Edit], Field(max_length=MAX_PLATOONS)])


def reference(platoon: Platoon) -> str:
    """Names a platoon in a control or a draft, and no other that takes its id when the force is written anew."""
    made_of = f"{platoon.name}{[team.id for team in platoon.teams]}"
    return f"{platoon.id}.{zlib.crc32(made_of.encode()):x}"


def is_watched(table: MissionTable, seat: int) -> bool:
    """Whether the opponent has begun to play against this force's numbers, and so must hear of a change."""
    deploying = not is_hidden(table, seat) and any(has_reached(table, each, deploys) for each in (0, 1))
    return not table.solo and (table.battle is not None or deploying)


@dataclass(frozen=True, slots=True)
class Unsent:
    """An edit of a watched force. It lapses if its platoon changes meanwhile, as it does once the edit is allowed."""

    reference: str
    before: Fitting
    after: Fitting


def unsent(roster: Sequence[Platoon], edited: Sequence[Platoon]) -> list[Unsent]:
    pairs = ((each, Fitting.of(each), Fitting.of(other)) for each, other in zip(roster, edited, strict=True))
    return [Unsent(reference(platoon), before, after) for platoon, before, after in pairs if before != after]


def with_unsent(roster: Sequence[Platoon], edits: Sequence[Unsent]) -> list[Platoon]:
    waiting = {(each.reference, each.before): each.after for each in edits}
    return [after.on(each) if (after := waiting.get((reference(each), Fitting.of(each)))) else each for each in roster]


def telling_edits(step: Step[Progress], before: MissionTable, seat: int) -> Step[Progress]:
    """With the numbers that it changes in its entry, for the opponent to read."""
    edits = _EDITS.dump_python([*public_edits(before, step.state, seat)], mode="json", exclude_defaults=True)
    return replace(step, data={**step.data, "seat": seat, "edits": edits})


def warning_of_swap(step: Step[Progress], before: MissionTable, seat: int) -> Step[Progress]:
    """The set-up has no corrections, so a new list that changes a watched force's profiles is warned of, and told."""
    swaps = before.forces[seat].roster and any(each.exchanges for each in public_edits(before, step.state, seat))
    if before.battle or not (swaps and is_watched(before, seat)):
        return step
    objection = _.lazy("That changes a force's profiles after deployment has begun.")
    return replace(telling_edits(step, before, seat), objections=[*step.objections, objection])


def edits_in(data: Json) -> list[Edit]:
    return _EDITS.validate_python(data.get("edits", ()))


def refit_step(table: MissionTable, seat: int, edited: Sequence[Platoon]) -> Step[Progress]:
    """It is no move, so in the battle it is a correction."""
    check_may_change(table)
    move = Refit([each.after for each in unsent(table.forces[seat].roster, edited)])
    after, _report = apply(table, seat, move, ScriptedDice(()))
    return telling_edits(replace(logged(move.name, table, after, ()), aside=True), table, seat)
