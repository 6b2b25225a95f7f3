"""Why a unit was given its order."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Id
from bot.i18n import Domain, Text
from bot.markup import plain

_ = Domain("planner")

Why = Literal[
    "fire", "shot", "together", "advance", "assault", "blast", "objective", "enter", "close-in", "cover", "safety",
    "position", "hold", "watch", "rally", "tend", "reload", "stand", "hide", "spot", "ram", "aid", "duck",
    "overwatch", "wait",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Reason:
    why: Why
    other: Id | None = None
    """Its target or patient."""
    chance: Annotated[int, Field(ge=0, le=100)] = 0
    """In percent, as things stood when it was planned."""


_WORDS: dict[Why, Text] = {
    "fire": _.lazy("Can fire at {other}."),
    "shot": _.lazy("Has a {chance}% chance to hit {other} from here."),
    "together": _.lazy("Adds to the fire on {other}, with a {chance}% chance to hit."),
    "advance": _.lazy("Can fire at {other} on the move."),
    "assault": _.lazy("Is near enough to charge {other}."),
    "blast": _.lazy("Can catch {other} in the blast."),
    "objective": _.lazy("Gets nearer to the objective."),
    "enter": _.lazy("Can reach the objective this turn."),
    "close-in": _.lazy("Closes with the enemy."),
    "cover": _.lazy("Will have cover there."),
    "safety": _.lazy("Will be less exposed there."),
    "position": _.lazy("Takes up a new position."),
    "hold": _.lazy("Holds the objective."),
    "watch": _.lazy("Waits for an enemy to show himself."),
    "overwatch": _.lazy("Lets the enemy act first, to fire in reaction."),
    "rally": _.lazy("Is shaken, and cannot fight until rallied."),
    "tend": _.lazy("Has a {chance}% chance to treat the wound of {other}."),
    "reload": _.lazy("Has an empty weapon."),
    "stand": _.lazy("Cannot run while prone."),
    "hide": _.lazy("Is harder to hit when hidden."),
    "spot": _.lazy("Locates {other} for the others to fire at."),
    "ram": _.lazy("Is near enough to ram {other}."),
    "aid": _.lazy("Goes to treat {other}."),
    "duck": _.lazy("Keeps his head down on the objective."),
    "wait": _.lazy("Has nothing useful to do this turn."),
}


def worded(skirmish: Skirmish, reason: Reason) -> Text:
    """A short sentence to follow the unit's name or its order."""
    other = skirmish.unit(reason.other)
    return _WORDS[reason.why].format(other=plain(other.name) if other else _.lazy("another unit"), chance=reason.chance)
