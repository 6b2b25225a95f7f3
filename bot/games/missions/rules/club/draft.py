"""A mission while it is being changed, when its parts need not yet agree."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from bot.errors import Refusal
from bot.games.missions.rules.layout import Feature
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.procedure import Instruction, Procedure, Reserves, Side, Stage, Task
from bot.games.missions.rules.special import SpecialRule
from bot.i18n import Domain, Text

_ = Domain("club")


def clash(first: Text, second: Text) -> Refusal:
    return Refusal(_.lazy("“{first}” does not go with “{second}”. Leave one of them out.", first=first, second=second))


def beyond(what: Text, base: Mission) -> Refusal:
    return Refusal(
        _.lazy(
            "“{what}” cannot be changed in a mission that is based on {base}. Start from another.",
            what=what,
            base=base.name,
        )
    )


@dataclass
class Draft:
    base: Mission
    rules: list[SpecialRule]
    setup: list[Instruction]
    start: list[Instruction]
    reminders: list[Instruction]
    reserves: dict[Side, Reserves]
    features: list[Feature]
    changes: dict[str, Any] = field(default_factory=dict)
    """To the procedure's other fields."""

    @classmethod
    def of(cls, base: Mission) -> "Draft":
        steps = base.procedure
        reserves = {each.side: each for each in steps.reserves}
        return cls(
            base, [*base.rules], [*steps.setup], [*steps.start], [*steps.reminders], reserves, [*base.layout.features]
        )

    def use(self, rule: SpecialRule, *, on: bool) -> None:
        self.rules = list(dict.fromkeys([*self.rules, rule])) if on else [each for each in self.rules if each != rule]

    def drop(self, test: Callable[[Instruction], bool]) -> None:
        for steps in (self.setup, self.start, self.reminders):
            steps[:] = [step for step in steps if not test(step)]

    def before_deploying(self, side: Side, step: Instruction) -> None:
        """Before the side's first platoon goes down, and with any other count that comes then."""
        deploying = (at for at, each in enumerate(self.setup) if each.stage is Stage.PLATOONS and side in each.by.sides)
        self.setup.insert(next(deploying, len(self.setup)), step)

    def before_the_first_turn(self, step: Instruction) -> None:
        self.start.insert(next(at for at, each in enumerate(self.start) if each.task is Task.FIRST_TURN), step)

    def procedure(self) -> Procedure:
        return replace(
            self.base.procedure,
            setup=tuple(self.setup),
            start=tuple(self.start),
            reminders=tuple(self.reminders),
            reserves=tuple(self.reserves.values()),
            armour_limit=self.base.procedure.armour_limit and Side.DEFENDER in self.reserves,
            **self.changes,
        )
