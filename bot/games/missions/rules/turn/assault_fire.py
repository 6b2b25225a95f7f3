"""Defensive fire. Every platoon fires at once, so all of it is worked out before any die."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.games.missions.rules.table.platoons import Platoon
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import volleys
from bot.games.missions.rules.turn.assault_plan import Charge, in_order_of_loss
from bot.games.missions.rules.turn.saves import Strike
from bot.games.missions.rules.turn.volleys import Overruled, WorkedOut
from bot.rules.caching import cached_by_identity


def _work_out(table: MissionTable, plan: Charge, shooter: Platoon, said: Overruled) -> WorkedOut:
    """Only the teams that charge are shot at."""
    charging = {team.id for team in plan.chargers}
    attacker = table.platoon(plan.seat, plan.attacker.id)
    exposed = [team for team in in_order_of_loss(attacker) if team.id in charging]
    target = replace(attacker, teams=tuple(reversed(exposed)))
    return volleys.work_out(table, 1 - plan.seat, shooter, target, defensive=True, overruled=said)


@cached_by_identity(16)
def _unaided(table: MissionTable, plan: Charge) -> list[WorkedOut]:
    said = Overruled(concealed=plan.said.concealed, armour=plan.said.own_armour)
    return [_work_out(table, plan, each, said) for each in (plan.target, *plan.supporting)]


def _lacks_weapon(volley: WorkedOut) -> bool:
    return bool({*volley.missing} - {"armour"})


def unarmed(plan: Charge) -> list[Platoon]:
    """The platoons whose weapons are not known. The shots that the attacker says are those of all of them."""
    return [each.shooter for each in _unaided(plan.after_the_charge, plan) if _lacks_weapon(each)]


def defensive_fire(table: MissionTable, plan: Charge) -> tuple[WorkedOut, ...]:
    """On a table where the charge has been made. What is said of the fire is the target's, if every weapon is known."""
    worked, said = _unaided(table, plan), plan.said
    first, *folded = [each for each in worked if _lacks_weapon(each)] or worked[:1]
    numbers = replace(first.overruled, shots=said.shots or None, anti_tank=said.anti_tank, firepower=said.firepower)
    if said.shots is not None:
        worked = [each for each in worked if each not in folded and (said.shots or each is not first)]
    if numbers != first.overruled:
        worked = [_work_out(table, plan, each.shooter, numbers) if each is first else each for each in worked]
    return tuple(each for each in worked if each.bursts)


def overruled_volley(plan: Charge) -> WorkedOut | None:
    """The one whose numbers the attacker can overrule, as its profiles have it. None if those are not known."""
    worked = _unaided(plan.after_the_charge, plan)
    return worked[0] if plan.target.profiles and not any(map(_lacks_weapon, worked)) else None


def missing_from(fire: Sequence[WorkedOut]) -> list[str]:
    """The fields of `Said` that it cannot be rolled without."""
    missing = {key for each in fire for key in each.missing}
    order = {"shots": "shots", "anti_tank": "anti_tank", "firepower": "firepower", "armour": "own_armour"}
    return [field for key, field in order.items() if key in missing]


def going_on_from(volley: WorkedOut, hits: int) -> WorkedOut:
    """The volley after so many hits by others, so that the hits of all are spread over the charging teams."""
    if not (start := hits % len(volley.targets)):
        return volley
    bursts = (replace(each, defences=each.defences[start:] + each.defences[:start]) for each in volley.bursts)
    return replace(volley, targets=volley.targets[start:] + volley.targets[:start], bursts=tuple(bursts))


def repelling_hits(strikes: Iterable[Strike]) -> int:
    """Those on armour do not count toward driving an assault back."""
    return sum(not each.defence.armoured for each in strikes)
