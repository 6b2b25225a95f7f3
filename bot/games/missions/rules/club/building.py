"""Builds the mission that a club's design makes: its reserves, and the special rules that it adds or removes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations
from typing import Any

from bot.errors import Refusal
from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.club.design import ClubMission, Design, Holding
from bot.games.missions.rules.club.distances import at_distances
from bot.games.missions.rules.layout import LENGTH, WIDTH, Area, EntryEdge, Feature, Zone
from bot.games.missions.rules.mission import SIDE_NAMES, Mission
from bot.games.missions.rules.procedure import (
    Ambush,
    Arrival,
    Instruction,
    Light,
    OnMap,
    Procedure,
    Reserves,
    Scatter,
    Scoring,
    Share,
    Side,
    Stage,
    Task,
    Who,
)
from bot.games.missions.rules.special import RULES, SpecialRule
from bot.i18n import Domain, Text
from bot.markup import plain, plain_lines, quote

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
class MissionDraft:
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
    def of(cls, base: Mission) -> "MissionDraft":
        own = base.procedure
        reserves = {each.side: each for each in own.reserves}
        return cls(base, [*base.rules], [*own.setup], [*own.start], [*own.reminders], reserves, [*base.layout.features])

    def use(self, rule: SpecialRule, *, on: bool) -> None:
        self.rules = list(dict.fromkeys([*self.rules, rule])) if on else [each for each in self.rules if each != rule]

    def drop(self, test: Callable[[Instruction], bool]) -> None:
        for part in (self.setup, self.start, self.reminders):
            part[:] = [step for step in part if not test(step)]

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


HOLDINGS: dict[Holding, Text] = {
    "base": _.lazy("As in the base mission"),
    "none": _.lazy("No reserves"),
    "normal": special.RESERVES.name,
    "delayed": special.DELAYED_RESERVES.name,
    "scattered": special.SCATTERED_RESERVES.name,
    "delayed-scattered": _.lazy("Delayed and Scattered Reserves"),
}
RESERVE_TITLES = {Side.ATTACKER: _.lazy("The attacker's reserves"), Side.DEFENDER: _.lazy("The defender's reserves")}

_WHO = {Side.ATTACKER: Who.ATTACKER, Side.DEFENDER: Who.DEFENDER}
_BY_OWN_EDGE = _.lazy("Reserves come on by the table edge behind their own zone, as the map shows it.")


def may_change_reserves(base: Mission, side: Side) -> bool:
    """Not those that come by sea, by air or to the rescue."""
    held = base.procedure.reserves_of(side)
    return not base.procedure.airborne and not (held and held.arrival in (Arrival.FLOATING, Arrival.RESCUE))


def count_apart(draft: MissionDraft) -> None:
    """Give each side a step of its own, where one step counts the reserves of both."""
    for at, step in enumerate(draft.setup):
        if step.task is Task.RESERVES and step.by is Who.BOTH:
            draft.setup[at : at + 1] = [_own_step(draft.reserves[side], step) for side in Side]
            return


def _own_step(held: Reserves, shared: Instruction | None = None) -> Instruction:
    if shared and held.share is not Share.AT_LEAST_HALF:
        return steps.reserves(_WHO[held.side], shared.text)
    rule = special.DELAYED_RESERVES if held.arrival is Arrival.DELAYED else special.RESERVES
    text = _.lazy("{side}: at least half the platoons go into {rule}.", side=SIDE_NAMES[held.side], rule=rule.name)
    return steps.reserves(_WHO[held.side], text)


def _own_edge(side: Side, zone: Area) -> EntryEdge:
    """The longest stretch of table edge that the zone touches."""
    touched = [
        *([EntryEdge(side, "top", zone.left, zone.right)] if zone.top == 0 else []),
        *([EntryEdge(side, "bottom", zone.left, zone.right)] if zone.bottom == WIDTH else []),
        *([EntryEdge(side, "left", zone.top, zone.bottom)] if zone.left == 0 else []),
        *([EntryEdge(side, "right", zone.top, zone.bottom)] if zone.right == LENGTH else []),
    ]
    return max(touched, key=lambda edge: (edge.end or 0) - edge.start)


def _edges(base: Mission, side: Side, *, scattered: bool) -> tuple[EntryEdge, ...]:
    zone = next((each.area for each in base.layout.all(Zone) if each.side is side), None)
    own = zone and _own_edge(side, zone)
    if own and not scattered:
        return (own,)
    if own and own == EntryEdge(side, "top" if side is Side.ATTACKER else "bottom", 0, LENGTH):
        return maps.scattered(side)
    raise Refusal(
        _.lazy(
            "{whose} cannot be “{rule}” here: that needs a zone along a whole long edge.",
            whose=RESERVE_TITLES[side],
            rule=special.SCATTERED_RESERVES.name,
        )
    )


def _hold_reserves(draft: MissionDraft, side: Side, holding: Holding) -> None:
    if holding == "base":
        return
    if not may_change_reserves(draft.base, side):
        raise beyond(RESERVE_TITLES[side], draft.base)
    if holding == "none" and side is Side.ATTACKER and special.RANDOM_DEPLOYMENT in draft.rules:
        raise clash(HOLDINGS[holding], special.RANDOM_DEPLOYMENT.name)
    count_apart(draft)
    old = draft.reserves.pop(side, None)
    new = Reserves(
        side,
        Arrival.DELAYED if holding.startswith("delayed") else Arrival.NORMAL,
        scatter=Scatter.SCATTERED if holding.endswith("scattered") else Scatter.NONE,
    )
    if holding != "none" and old and old.scatter is new.scatter:
        new = replace(new, entry=old.entry, planned_entry=old.planned_entry)
    else:
        draft.drop(lambda step: step.on_map is OnMap.ENTRY and step.by is _WHO[side])
        draft.features = [each for each in draft.features if not (isinstance(each, EntryEdge) and each.side is side)]
        if holding != "none":
            scattered = new.scatter is Scatter.SCATTERED
            draft.features += _edges(draft.base, side, scattered=scattered)
            new = replace(new, entry=steps.BY_SCATTERING if scattered else _BY_OWN_EDGE)
    _replace_step(draft, side, None if holding == "none" else new)


def _replace_step(draft: MissionDraft, side: Side, held: Reserves | None) -> None:
    places = [at for at, step in enumerate(draft.setup) if step.task is Task.RESERVES and step.by is _WHO[side]]
    if held:
        draft.reserves[side] = held
    if places:
        draft.setup[places[0] : places[0] + 1] = [_own_step(held)] if held else []
    elif held:
        ambush = [at for at, step in enumerate(draft.setup) if step.task is Task.AMBUSH and step.by is _WHO[side]]
        if ambush:
            draft.setup.insert(ambush[0], _own_step(held))
        else:
            draft.before_deploying(side, _own_step(held))
    if held and side is Side.ATTACKER:
        draft.setup = [steps.ATTACKER_DEPLOYS_REST if each == steps.ATTACKER_DEPLOYS else each for each in draft.setup]


def _name_reserve_rules(draft: MissionDraft) -> None:
    """List just the rules that the reserves now use."""
    held = draft.reserves.values()
    draft.use(special.RESERVES, on=any(each.arrival is Arrival.NORMAL for each in held))
    draft.use(special.DELAYED_RESERVES, on=any(each.arrival is Arrival.DELAYED for each in held))
    draft.use(special.SCATTERED_RESERVES, on=any(each.scatter is Scatter.SCATTERED for each in held))
    draft.use(special.MOBILE_RESERVES, on=any(each.share is Share.MOBILE for each in held))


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


def rules_on_offer(base: Mission) -> list[SpecialRule]:
    return [rule for rule in OPTIONAL if not (rule in _WOVEN_IN and rule in base.rules)]


def _chosen(draft: MissionDraft, design: Design) -> None:
    offered = rules_on_offer(draft.base)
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


def _ambush(draft: MissionDraft, most: int) -> None:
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


def _apply_rules(draft: MissionDraft, design: Design) -> None:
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


def unchanged(base: Mission, name: str) -> Design:
    rules = tuple(sorted(rule.key for rule in rules_on_offer(base) if rule in base.rules))
    ambush = base.procedure.ambush
    return Design(base.key, name, special_rules=rules, ambush=ambush.most if ambush else 1)


def _own(words: str) -> Text:
    """A club's words are the same in every language."""
    return _.lazy("{words}", words=words)


@lru_cache(maxsize=256)
def built(club: ClubMission) -> Mission:
    """Raises a `Refusal` that names whatever contradicts itself."""
    design = club.design
    if design.based_on not in MISSIONS:
        raise Refusal(
            _.lazy("It is based on “{key}”, which is not one of the pack's missions.", key=quote(design.based_on))
        )
    draft = MissionDraft.of(base := at_distances(design.based_on, dict(design.distances)))
    for side in Side:
        _hold_reserves(draft, side, design.holding(side))
    _name_reserve_rules(draft)
    _apply_rules(draft, design)
    description = base.layout.description
    if design.reserves != ("base", "base"):
        description = _.lazy("{description} This version has other reserves: see its set-up.", description=description)
    return replace(
        base,
        number=club.number,
        name=_own(design.name),
        aliases=(),
        story=_own(plain(design.story)) if design.story else base.story,
        attacker_orders=_own(plain_lines(design.attacker_orders)) if design.attacker_orders else base.attacker_orders,
        defender_orders=_own(plain_lines(design.defender_orders)) if design.defender_orders else base.defender_orders,
        rules=tuple(draft.rules),
        procedure=draft.procedure(),
        layout=replace(base.layout, description=description, features=tuple(draft.features)),
        club=club,
    )


def check_buildable(club: ClubMission) -> ClubMission:
    """For one that is read back from a game, where a contradiction means a damaged file."""
    try:
        built(club)
    except Refusal as refusal:
        raise ValueError("the club's mission contradicts itself") from refusal
    return club
