"""A mission's set-up from start to finish: the deployment protocol merged with the mission's own steps.

A stored table names its step by its place in this list, so a released revision's steps keep their number and order.
tests/games/missions/rules/table/test_script.py pins them.
"""

from collections.abc import Sequence
from functools import lru_cache

from bot.games.missions.rules.club.building import built
from bot.games.missions.rules.club.design import ClubMission
from bot.games.missions.rules.mission import REVISION
from bot.games.missions.rules.procedure import Instruction, Procedure, Roles, Stage, Task, Who
from bot.games.missions.rules.revisions import mission_under
from bot.i18n import Domain

_ = Domain("battle")

_LISTS = Instruction(
    Stage.LISTS,
    Who.BOTH,
    _.lazy("Seal your order of battle. Nobody sees it until step 12, and its fingerprint proves it has not changed."),
    Task.LISTS,
)
_TERRAIN = Instruction(Stage.TERRAIN, Who.BOTH, _.lazy("Lay out the terrain."), Task.ASIDE)
_ROLES = Instruction(Stage.ROLES, Who.BOTH, _.lazy("Settle who attacks."), Task.ROLES)
_ALLIES = Instruction(Stage.ROLES, Who.BOTH, _.lazy("The Allies attack: say who has them."), Task.ROLES)
_FORTIFY = Instruction(
    Stage.FORTIFICATIONS,
    Who.BOTH,
    _.lazy("A fortified company places its fortifications (p. 262), except those from engineers' supply vehicles."),
    Task.FORTIFY,
)
_ATTACHMENTS = Instruction(
    Stage.ATTACHMENTS,
    Who.BOTH,
    _.lazy("Both players note any combat attachments that their lists do not already show (p. 260)."),
    Task.ASIDE,
)
_SPECIALISTS = Instruction(
    Stage.PLATOONS,
    Who.BOTH,
    _.lazy("Then tell each other of any aircraft, snipers, tank hunters or other special units."),
    Task.ASIDE,
)
_CURRENT = Instruction(Stage.PLATOONS, Who.ATTACKER, _.lazy("A die gives the direction of the current."), Task.CURRENT)
_REVEAL = Instruction(
    Stage.REVIEW, Who.BOTH, _.lazy("The sealed lists open as soon as their owners are ready."), Task.REVEAL
)
_REVIEW = Instruction(Stage.REVIEW, Who.BOTH, _.lazy("Check each other's order of battle."))


@lru_cache(maxsize=512)
def script(mission_key: str, revision: int = REVISION, club: ClubMission | None = None) -> tuple[Instruction, ...]:
    return script_of((built(club) if club else mission_under(mission_key, revision)).procedure)


def script_of(procedure: Procedure) -> tuple[Instruction, ...]:
    own = [step for step in procedure.steps if step.task not in (Task.ROLES, Task.REMIND, Task.FIRST_TURN)]
    ground = []
    while own[0].stage is Stage.TERRAIN and own[0].by is Who.BOTH:
        ground.append(Instruction(Stage.TERRAIN, Who.BOTH, own.pop(0).text, Task.ASIDE))
    roles = [step for step in procedure.steps if step.task is Task.ROLES]
    roles = roles or [_ALLIES if procedure.roles is Roles.ALLIED else _ROLES]

    def before_later_stages(added: Instruction) -> None:
        own.insert(next((place for place, step in enumerate(own) if step.stage > added.stage), len(own)), added)

    def after(added: Instruction, places: list[int]) -> None:
        if places:
            own.insert(places[-1] + 1, added)

    # An airborne assault's own fifth step is only the obstacles against gliders.
    if procedure.airborne or all(step.stage is not Stage.FORTIFICATIONS for step in own):
        before_later_stages(_FORTIFY)
    if all(step.stage is not Stage.ATTACHMENTS for step in own):
        before_later_stages(_ATTACHMENTS)
    after(_SPECIALISTS, [place for place, step in enumerate(own) if step.task is Task.ALTERNATE])
    if procedure.landing:
        after(_CURRENT, [place for place, step in enumerate(own) if step.stage is Stage.PLATOONS])
    lists_and_ground = [_LISTS, _TERRAIN, *ground]
    opening = roles + lists_and_ground if procedure.roles is Roles.AGREED else lists_and_ground + roles
    return (*opening, *own, _REVEAL, _REVIEW)


def past_roles(steps: Sequence[Instruction]) -> int:
    """The index of the first step that needs to know who attacks. A club's changes all come after it."""
    return max(place for place, step in enumerate(steps) if step.task is Task.ROLES) + 1
