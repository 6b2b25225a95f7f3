"""The rules for who attacks and for reserves, when there is no table to remember the answers."""

from dataclasses import replace
from enum import Enum, auto

from bot.errors import Refusal
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.procedure import Arrival, Reserves, Roles, Side
from bot.games.missions.rules.table.reports import Note
from bot.games.missions.rules.table.roles import Company, Pair, both_fortified
from bot.games.missions.rules.table.setup import NO_MANS_LAND
from bot.i18n import Domain

_ = Domain("battle")


class AttackerBy(Enum):
    """What comes next in finding the attacker."""

    NAME = auto()
    """The mission names it."""
    FORTIFICATIONS = auto()
    """Both companies are fortified, and either may give that up."""
    DIE = auto()
    COMPANIES = auto()


def attacker_by(mission: str, roles: Roles, companies: Pair | None) -> AttackerBy:
    """`companies` is None until both are known."""
    if roles in (Roles.ALLIED, Roles.AIRBORNE, Roles.AGREED):
        return AttackerBy.NAME
    if companies and both_fortified(companies) and mission != NO_MANS_LAND:
        return AttackerBy.FORTIFICATIONS
    return AttackerBy.DIE if roles is Roles.DIE else AttackerBy.COMPANIES


def after_choice(companies: Pair, choice: str, seat: int) -> tuple[list[Company], list[Note]]:
    """The companies once one has chosen to `give` up its fortifications, or to `use` or `waive` its right."""
    after, own = list(companies), companies[seat]
    after[seat] = own.unfortified() if choice == "give" else own.choosing(choice == "use")
    return after, [Note("gave-up-fortifications", seat)] if choice == "give" else []


def reserves_in(mission: Mission, side: Side | None) -> Reserves:
    rolled = [each for each in mission.procedure.reserves if each.arrival is not Arrival.FLOATING]
    fitting = [each for each in rolled if side in (None, each.side)]
    if not fitting:
        raise Refusal(_.lazy("That side has no reserves to roll for in {mission}.", mission=mission.name))
    if len({replace(each, side=Side.ATTACKER) for each in fitting}) > 1 or (
        side is None and mission.procedure.airborne
    ):
        raise Refusal(_.lazy("The two sides' reserves differ in {mission}. Name the side.", mission=mission.name))
    return fitting[0]
