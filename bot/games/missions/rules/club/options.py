"""The special rules that a club may add or remove, and what each does to a mission's procedure."""

from dataclasses import replace
from itertools import combinations

from bot.errors import Refusal
from bot.games.missions.rules import special, steps
from bot.games.missions.rules.club.design import Design
from bot.games.missions.rules.club.draft import Draft, beyond, clash
from bot.games.missions.rules.club.reserves import HOLDINGS, count_apart
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.procedure import Ambush, Light, Scoring, Side, Stage, Task
from bot.games.missions.rules.special import RULES, SpecialRule
from bot.i18n import Domain
from bot.markup import quote

_ = Domain("club")

_AMBUSHES = (special.AMBUSH, special.IMMEDIATE_AMBUSH)
_WOVEN_IN = (special.DARKNESS, special.DAWN, special.INTERDICTION)
"""A mission that has one of these speaks of it in its own steps, so it can be added but not removed."""
OPTIONAL = (
    *_AMBUSHES,
    special.PREPARED_POSITIONS,
    special.MEETING_ENGAGEMENT,
    special.NIGHT_ATTACK,
    *_WOVEN_IN,
    special.PRELIMINARY_BOMBARDMENT,
    special.INTENSE_BATTLE,
    special.NO_RETREAT_NO_SURRENDER,
    special.TOTAL_AIR_SUPERIORITY,
)
_EXCLUSIVE = (
    (*_AMBUSHES, special.AMBUSCADE),
    (special.DARKNESS, special.DAWN, special.NIGHT_ATTACK),
    (special.AMPHIBIOUS_ASSAULT, special.NIGHT_ATTACK),
    (special.AMPHIBIOUS_ASSAULT, special.INTENSE_BATTLE),
)
"""A mission has at most one from each."""


def on_offer(base: Mission) -> list[SpecialRule]:
    return [rule for rule in OPTIONAL if not (rule in _WOVEN_IN and rule in base.rules)]


def _chosen(draft: Draft, design: Design) -> None:
    offered = on_offer(draft.base)
    for key in design.special_rules:
        if key not in RULES:
            raise Refusal(_.lazy("There is no special rule “{key}”. `/mission rule` lists them.", key=quote(key)))
        if RULES[key] not in offered:
            raise beyond(RULES[key].name, draft.base)
    for rule in offered:
        draft.use(rule, on=rule.key in design.special_rules)
    for first, second in (pair for group in _EXCLUSIVE for pair in combinations(group, 2)):
        if first in draft.rules and second in draft.rules:
            raise clash(first.name, second.name)


def _ambush(draft: Draft, most: int) -> None:
    base = draft.base
    had, has = ([rule for rule in _AMBUSHES if rule in rules] for rules in (base.rules, draft.rules))
    if had == has and (not has or (base.procedure.ambush or Ambush()).most == most):
        return
    draft.drop(lambda step: step.task in (Task.AMBUSH, Task.PLACE_AMBUSH))
    draft.changes["ambush"] = Ambush(most) if has else None
    if not has:
        return
    text = _.lazy_ngettext(
        "{n} defending platoon that is not in reserve may wait in {rule}.",
        "Up to {n} defending platoons that are not in reserve may wait in {rule}.",
        most,
        rule=has[0].name,
    )
    count_apart(draft)
    draft.before_deploying(Side.DEFENDER, steps.ambush(text))
    if special.IMMEDIATE_AMBUSH in has:
        draft.start.insert(0, steps.SPRING_AMBUSH)


def apply(draft: Draft, design: Design) -> None:
    """After the reserves are settled."""
    _chosen(draft, design)
    _ambush(draft, design.ambush)
    added, removed = set(draft.rules) - set(draft.base.rules), set(draft.base.rules) - set(draft.rules)
    dropped_in = draft.base.procedure.landing or draft.base.procedure.airborne
    own_steps = {
        special.PREPARED_POSITIONS: steps.DEFENDER_DUG_IN if dropped_in else steps.DUG_IN,
        special.MEETING_ENGAGEMENT: steps.MEETING_ENGAGEMENT,
        special.NIGHT_ATTACK: steps.NIGHT_ATTACK,
        special.PRELIMINARY_BOMBARDMENT: steps.BOMBARDMENT,
    }
    draft.drop(lambda step: any(step == own_steps.get(rule) for rule in removed))
    for step in (step for rule, step in own_steps.items() if rule in added):
        if step.stage is Stage.PLATOONS:
            draft.setup.append(step)
        elif step.task is Task.REMIND:
            draft.reminders.append(step)
        else:
            draft.before_the_first_turn(step)
    for rule, light in ((special.DARKNESS, Light.DARKNESS), (special.DAWN, Light.DAWN)):
        if rule in added:
            draft.changes["light"] = light
    if special.INTENSE_BATTLE in added | removed:
        draft.changes["scoring"] = Scoring.INTENSE if special.INTENSE_BATTLE in added else Scoring.LOSSES
    if special.INTERDICTION in draft.rules:
        if Side.DEFENDER not in draft.reserves:
            raise clash(special.INTERDICTION.name, HOLDINGS["none"])
        draft.reserves[Side.DEFENDER] = replace(draft.reserves[Side.DEFENDER], interdicted=True)
