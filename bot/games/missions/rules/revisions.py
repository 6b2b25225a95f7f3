"""The missions under earlier revisions of our rulings, for the tables that began with them.

To change a ruling or the order of a mission's steps, raise `REVISION` and keep the old form here.
"""

from dataclasses import replace
from functools import cache

from bot.games.missions.rules import beach
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.layout import MID_Y, Layout, Objectives
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import FIRST_REVISION, REVISION, Mission
from bot.games.missions.rules.pack import m13_no_mans_land as trenches
from bot.games.missions.rules.pack import m16_island_landing as island
from bot.games.missions.rules.procedure import Roles, Task
from bot.i18n import Domain

_ = Domain("missions")


def _objectives_between_the_trenches() -> Mission:
    mission, gap, margin = trenches.MISSION, trenches.GAP, trenches.MARGIN
    text = _.lazy(
        "The winner picks a flank and puts their objective there, in no man's land, at least {margin} from "
        "the dividing line and from the short edge.",
        margin=margin,
    )
    description = _.lazy(
        "The trenches run along opposite long edges, {gap} from the centre line, with reserves behind "
        "them. Between them each flank has one player's objective, {margin} from the dividing line and "
        "the short edge, and their patrol, {patrol} from the centre line.",
        gap=gap,
        margin=margin,
        patrol=trenches.PATROL,
    )
    ruling = _.lazy(
        "The pack is unclear on where the objectives go. We put each in no man's land, on its player's "
        "flank, with the patrol in that player's half. The map shows one way that the flanks can fall."
    )
    setup = (replace(step, text=text) if step == trenches.PLACE_OBJECTIVE else step for step in mission.procedure.setup)
    flank = replace(trenches.FLANK, top=MID_Y - gap, bottom=MID_Y + gap)
    objectives = Objectives(flank, (A,), (18, 28)), Objectives(flank.turned(), (D,), (54, 20))
    return replace(
        mission,
        procedure=replace(mission.procedure, setup=tuple(setup)),
        layout=Layout(description, (*trenches.GROUND, *objectives)),
        rulings=(ruling,),
    )


def _landing_decided_by_companies() -> Mission:
    procedure = island.MISSION.procedure
    setup = tuple(step for step in procedure.setup if step.task is not Task.ROLES)
    procedure = replace(procedure, roles=Roles.COMPANIES, setup=setup)
    return replace(island.MISSION, procedure=procedure, rulings=(beach.TABLE_RULING,))


_EARLIER = {
    FIRST_REVISION: {each.key: each for each in (_objectives_between_the_trenches(), _landing_decided_by_companies())}
}


@cache
def mission_under(key: str, revision: int) -> Mission:
    """Raises `KeyError` for an unknown mission or revision."""
    if revision == REVISION:
        return MISSIONS[key]
    return replace(_EARLIER[revision].get(key, MISSIONS[key]), revision=revision)


def referenced(reference: str) -> Mission:
    """The mission with this `Mission.reference`."""
    key, _dot, revision = reference.partition(".")
    return mission_under(key, int(revision or REVISION))
