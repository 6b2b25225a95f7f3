"""Changing a side's reserves: their step, their edge on the map and their rules."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.club.design import Holding
from bot.games.missions.rules.club.draft import Draft, beyond, clash
from bot.games.missions.rules.layout import LENGTH, WIDTH, Area, EntryEdge, Zone
from bot.games.missions.rules.mission import SIDE_NAMES, Mission
from bot.games.missions.rules.procedure import Arrival, Instruction, OnMap, Reserves, Scatter, Share, Side, Task, Who
from bot.i18n import Domain, Text

_ = Domain("club")

HOLDINGS: dict[Holding, Text] = {
    "base": _.lazy("As in the base mission"),
    "none": _.lazy("No reserves"),
    "normal": special.RESERVES.name,
    "delayed": special.DELAYED_RESERVES.name,
    "scattered": special.SCATTERED_RESERVES.name,
    "delayed-scattered": _.lazy("Delayed and Scattered Reserves"),
}
TITLES = {Side.ATTACKER: _.lazy("The attacker's reserves"), Side.DEFENDER: _.lazy("The defender's reserves")}

_WHO = {Side.ATTACKER: Who.ATTACKER, Side.DEFENDER: Who.DEFENDER}
_BY_OWN_EDGE = _.lazy("Reserves come on by the table edge behind their own zone, as the map shows it.")


def may_change(base: Mission, side: Side) -> bool:
    """Not those that come by sea, by air or to the rescue."""
    held = base.procedure.reserves_of(side)
    return not base.procedure.airborne and not (held and held.arrival in (Arrival.FLOATING, Arrival.RESCUE))


def count_apart(draft: Draft) -> None:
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
            whose=TITLES[side],
            rule=special.SCATTERED_RESERVES.name,
        )
    )


def hold(draft: Draft, side: Side, holding: Holding) -> None:
    if holding == "base":
        return
    if not may_change(draft.base, side):
        raise beyond(TITLES[side], draft.base)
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


def _replace_step(draft: Draft, side: Side, held: Reserves | None) -> None:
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


def name_the_rules(draft: Draft) -> None:
    """List just the rules that the reserves now use."""
    held = draft.reserves.values()
    draft.use(special.RESERVES, on=any(each.arrival is Arrival.NORMAL for each in held))
    draft.use(special.DELAYED_RESERVES, on=any(each.arrival is Arrival.DELAYED for each in held))
    draft.use(special.SCATTERED_RESERVES, on=any(each.scatter is Scatter.SCATTERED for each in held))
    draft.use(special.MOBILE_RESERVES, on=any(each.share is Share.MOBILE for each in held))
