"""A side's shooting as one move, and the targets that the bot proposes for it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from pydantic import Field

from bot.errors import Refusal
from bot.games.missions.rules.table import aiming, fire_objections
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.forces import is_secret
from bot.games.missions.rules.table.platoons import MAX_PLATOON_TEAMS, Number, Phase, Platoon, is_pinned
from bot.games.missions.rules.table.shooting import LONG_RANGE
from bot.games.missions.rules.table.state import MissionTable, fielded
from bot.games.missions.rules.turn import bombardment, morale, volley_dice, volleys
from bot.games.missions.rules.turn.beats import Beat, Named
from bot.games.missions.rules.turn.bombardment import Bombardment
from bot.games.missions.rules.turn.phases import Played, TurnMove
from bot.games.missions.rules.turn.saves import FACES
from bot.games.missions.rules.turn.volley_dice import Shot
from bot.games.missions.rules.turn.volley_odds import Odds, odds_of
from bot.games.missions.rules.turn.volleys import AS_WORKED_OUT, Overruled, WorkedOut
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.rules.caching import cached_by_identity, cached_for_each_state
from bot.rules.dice.source import Dice

_ = Domain("fire")

_ARMOUR_WORTH, _BAIL_OUT_WORTH = 2, 1 / 3
"""As against a team that is destroyed."""
_WORTH_SHOWING_ITSELF = 0.1
"""For less, a platoon that has gone to ground stays there."""


@dataclass(frozen=True, slots=True)
class FireOrder:
    shooter: Number
    target: Number
    overruled: Overruled = AS_WORKED_OUT
    teams: Annotated[tuple[Number, ...], Field(max_length=MAX_PLATOON_TEAMS)] = ()
    """With none, all that can fire."""
    anyway: bool = False
    """For a special rule: its teams fire whatever ours have against it."""


def _named(table: MissionTable, owner: int, platoon_id: int) -> Platoon:
    platoon = table.platoon(owner, platoon_id)
    if is_secret(table, owner, platoon):
        raise Refusal(
            _.lazy("That platoon is still secret, and a volley would name it. Put it on the map, or leave it out.")
        )
    if not platoon.in_action:
        raise Refusal(_.lazy("That platoon is no longer on the table, or is not yours to pick."))
    return platoon


def worked_out(table: MissionTable, seat: int, order: FireOrder, visibility: int | None = None) -> WorkedOut:
    return _work_out(table, seat, order, visibility)


@cached_for_each_state(16, 256)
def _work_out(table: MissionTable, seat: int, order: FireOrder, visibility: int | None) -> WorkedOut:
    """A plan, its card and its picture all ask for the same volleys."""
    shooter, target = _named(table, seat, order.shooter), _named(table, 1 - seat, order.target)
    return volleys.work_out(
        table,
        seat,
        shooter,
        target,
        overruled=order.overruled,
        teams=order.teams,
        visibility=visibility,
        regardless=order.anyway,
    )


def _in_the_dark(table: MissionTable, seat: int, order: FireOrder) -> bool:
    return volleys.rolls_visibility(table, table.platoon(seat, order.shooter)) and not order.anyway


def cases_of(table: MissionTable, seat: int, order: FireOrder) -> list[WorkedOut]:
    """What it may turn out to be, each as likely as the others. The last sees furthest."""
    return [worked_out(table, seat, order, face) for face in (FACES if _in_the_dark(table, seat, order) else [None])]


def insisting(table: MissionTable, seat: int, order: FireOrder) -> FireOrder:
    """With `anyway` exactly if none of its teams could fire without."""
    order = replace(order, anyway=False)
    return replace(order, anyway=not cases_of(table, seat, order)[-1].bursts)


def _unnumbered(table: MissionTable, seat: int, order: FireOrder) -> WorkedOut:
    """With the bot's own numbers in place of the player's."""
    bare = replace(order, overruled=order.overruled.with_numbers({}))
    return worked_out(table, seat, insisting(table, seat, bare))


def _if_unlawful(table: MissionTable, seat: int, order: FireOrder) -> WorkedOut | None:
    """What our rules make of it, if no team could fire but for a special rule or a score of the player's own."""
    if order.overruled.hit and table.platoon(1 - seat, order.target).ratings.skill and not order.anyway:
        order = insisting(table, seat, replace(order, overruled=replace(order.overruled, hit=None)))
    return cases_of(table, seat, replace(order, anyway=False))[-1] if order.anyway else None


def _check(table: MissionTable, seat: int, order: FireOrder) -> None:
    volley = worked_out(table, seat, order)
    name, target = plain(volley.shooter.name), plain(volley.target.name)
    if volley.missing:
        raise Refusal(
            _.lazy("I lack some numbers for **{name}**. Pick that platoon, and press **Change numbers**.", name=name)
        )
    if not volley.bursts:
        raise Refusal(
            _.lazy("No team of **{name}** can fire at **{target}**. Pick another target.", name=name, target=target)
        )


def _still_stands(table: MissionTable, seat: int, order: Bombardment | FireOrder) -> bool:
    """Whether earlier fire has left its shooter, and something to fire at."""
    if isinstance(order, FireOrder):
        return table.platoon(seat, order.shooter).in_action and table.platoon(1 - seat, order.target).in_action
    try:
        bombardment.worked_out(table, seat, order)
    except Refusal:
        return False
    return True


def _fire(table: MissionTable, seat: int, order: FireOrder, dice: Dice) -> Played:
    """It is worked out again, at the teams that earlier fire has left."""
    volley = worked_out(table, seat, order, dice.many(1)[0] if _in_the_dark(table, seat, order) else None)
    if volley.missing:
        volley = replace(volley, bursts=(), missing=())
    table, beats = volley_dice.fire(table, volley, dice)
    return aiming.remembering_numbers(table, volley), beats


@dataclass(frozen=True, slots=True)
class Fire(TurnMove):
    """The bombardments fall first, and platoon morale is tested once, after everything."""

    name: ClassVar[str] = "fire"
    phase: ClassVar[Phase] = "shooting"

    volleys: Annotated[tuple[FireOrder, ...], Field(max_length=MAX_PLATOONS)] = ()
    bombardments: Annotated[tuple[Bombardment, ...], Field(max_length=MAX_PLATOONS)] = ()
    more: bool = False
    """Other platoons have yet to fire in this step."""

    @property
    def orders(self) -> tuple[Bombardment | FireOrder, ...]:
        return *self.bombardments, *self.volleys

    def order_of(self, shooter: int) -> Bombardment | FireOrder | None:
        return next((each for each in self.orders if each.shooter == shooter), None)

    def with_order(self, shooter: int, order: Bombardment | FireOrder | None) -> "Fire":
        """In place of whatever that platoon was to fire."""
        others = (each for each in self.orders if each.shooter != shooter)
        orders = sorted([*others, *([order] if order else [])], key=lambda each: each.shooter)
        return replace(
            self,
            volleys=tuple(each for each in orders if isinstance(each, FireOrder)),
            bombardments=tuple(each for each in orders if isinstance(each, Bombardment)),
        )

    def left_after(self, table: MissionTable, seat: int, shooter: int) -> "Fire":
        """The rest of the plan, on the table that this platoon's fire has left."""
        plan = self.with_order(shooter, None)
        for order in plan.orders:
            stands = _still_stands(table, seat, order)
            if not stands or (isinstance(order, FireOrder) and not worked_out(table, seat, order).bursts):
                plan = plan.with_order(order.shooter, None)
        return plan

    def _as_things_stand(self, table: MissionTable, seat: int) -> tuple[FireOrder, ...]:
        """A volley that needs no special rule gets none."""
        return tuple(insisting(table, seat, each) if each.anyway else each for each in self.volleys)

    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        if len({each.shooter for each in self.orders}) < len(self.orders):
            raise Refusal(_.lazy("A platoon has one place in a plan. To split its fire, fire one part first."))
        for each in self.bombardments:
            bombardment.worked_out(table, seat, each)
        orders = self._as_things_stand(table, seat)
        for order in orders:
            _check(table, seat, order)
        beats = list[Beat]()
        for planned in replace(self, volleys=orders).orders:
            if not _still_stands(table, seat, planned):
                beats += _called_off(table, seat, planned.shooter, planned.target)
                continue
            if isinstance(planned, FireOrder):
                table, fired = _fire(table, seat, planned, dice)
            else:
                table, fired = bombardment.bombard(table, seat, planned, dice)
            beats += fired
        table, tests = morale.after_step(table, dice)
        return table, [*beats, *tests]

    def objections(self, table: MissionTable, seat: int) -> Sequence[Text]:
        found = [text for each in self.bombardments for text in each.objections(table, seat)]
        for order in self._as_things_stand(table, seat):
            lawful = _if_unlawful(table, seat, order)
            volley = worked_out(table, seat, order)
            own = _unnumbered(table, seat, order) if order.overruled.said else volley
            found += fire_objections.to_worked_out(volley, own, lawful)
        return found

    def ends_phase(self, after: MissionTable, seat: int) -> bool:
        return not self.more


def _called_off(table: MissionTable, seat: int, shooter: int, target: int | None) -> Iterator[Shot]:
    if target is not None:
        yield Shot(Named.of(seat, table.platoon(seat, shooter)), Named.of(1 - seat, table.platoon(1 - seat, target)))


@dataclass(frozen=True, slots=True)
class Proposal:
    order: FireOrder | Bombardment
    worth: float
    """In teams destroyed."""


def _worth(volley: WorkedOut, odds: Odds) -> float:
    losses = (odds.destroyed + _BAIL_OUT_WORTH * odds.bailed) * (1 if volley.pinnable else _ARMOUR_WORTH)
    return losses + bombardment.PINNING_WORTH * odds.pinned * (not any(map(is_pinned, volley.target.alive)))


def _volley_proposals(table: MissionTable, seat: int, platoon: Platoon) -> Iterator[Proposal]:
    if not (platoon.profiles or platoon.weapons) or all(team.fired for team in platoon.manned):
        return
    for target in fielded(table, 1 - seat):
        if table.tabletop and not (table.on_map(seat, platoon) and table.on_map(1 - seat, target)):
            continue
        order = FireOrder(platoon.id, target.id)
        volley = worked_out(table, seat, order)
        if not volley.ready or ("reach" in volley.assumed and (volley.range or 0) > LONG_RANGE):
            continue
        cases = cases_of(table, seat, order) if _in_the_dark(table, seat, order) else [volley]
        if worth := _worth(volley, odds_of(table, cases)):
            yield Proposal(order, worth)


@cached_by_identity(8)
def proposals(table: MissionTable, seat: int) -> dict[int, list[Proposal]]:
    """For each platoon that has any, by its id, the best first. None breaks a rule or lacks a number."""
    found = {
        platoon.id: [
            *_volley_proposals(table, seat, platoon),
            *(Proposal(each.move, each.worth) for each in bombardment.proposals(table, seat, platoon)),
        ]
        for platoon in fielded(table, seat)
    }
    return {key: sorted(each, key=lambda one: -one.worth) for key, each in found.items() if each}


def _stays_hidden(platoon: Platoon, best: Proposal) -> bool:
    hidden = any("gone-to-ground" in team.markers for team in platoon.alive)
    return hidden and isinstance(best.order, FireOrder) and best.worth < _WORTH_SHOWING_ITSELF


def proposed(table: MissionTable, seat: int) -> Fire:
    """Each platoon at its best target, where one counts for less once others fire at it. With no map, none."""
    plan, planned = Fire(), Counter[int | None]()
    on_offer = proposals(table, seat) if table.tabletop else {}

    def worth_now(each: Proposal) -> float:
        teams = len(table.platoon(1 - seat, each.order.target).alive) if each.order.target else 1
        return each.worth * teams / (teams + planned[each.order.target])

    for shooter, choices in sorted(on_offer.items(), key=lambda each: len(each[1])):
        best = max(choices, key=worth_now)
        if table.on_map(seat, platoon := table.platoon(seat, shooter)) and not _stays_hidden(platoon, best):
            plan = plan.with_order(shooter, best.order)
            planned[best.order.target] += 1
    return plan


def suggestions(table: MissionTable, seat: int) -> Sequence[Fire]:
    """The proposed plan, and then each platoon's best fire by itself. There are none if nothing can fire."""
    alone = [Fire(more=True).with_order(shooter, each[0].order) for shooter, each in proposals(table, seat).items()]
    return [proposed(table, seat), *alone] if alone else []
