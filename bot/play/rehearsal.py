"""A game that is played in memory, so that `sitrep doctor` has real cards to try on Discord."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.play.changes import advance, dice_for
from bot.play.game import Actor, Game, Step
from bot.play.kinds import Kind
from bot.rules.dice.source import Dice
from bot.store.records import Event

_SEED = bytes(32)


class Rehearsal:
    """It goes the same way every time. It is never stored, so the controls of its cards find no game."""

    def __init__(self, actor: Actor, kind: Kind[Any], begin: Callable[[Dice], Step[Any]]) -> None:
        self.actor = actor
        self.game = replace(Game.fresh(actor), seed=_SEED)
        self.events: list[Event] = []
        self.record(lambda _game, dice: replace(begin(dice), undoable=False))
        self.game = replace(self.game, kind=kind.key)

    def record(self, action: Callable[[Game, Dice], Step[Any]]) -> Event:
        dice = dice_for(self.game, self.actor)
        self.game, event = advance(self.game, self.actor, action(self.game, dice), dice)
        self.events.append(event)
        return event
