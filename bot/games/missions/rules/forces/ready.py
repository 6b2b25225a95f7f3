"""Two forces of our own for a first game: a larger trained company and a smaller veteran one."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.table.platoons import Platoon, Ratings, Role, Skill, Team
from bot.i18n import Domain, Text

_ = Domain("profiles")


@dataclass(frozen=True, slots=True)
class ReadyForce:
    name: Text
    skill: Skill
    platoons: tuple[tuple[Text, Mapping[str, int]], ...]
    """Each with how many teams it has of each generic profile. The first is the headquarters."""


READY = (
    ReadyForce(
        _.lazy("Rifle company"),
        "trained",
        (
            (_.lazy("Rifle HQ"), {"rifles": 2}),
            (_.lazy("Able Rifles"), {"rifles-mg": 7, "at-team": 1}),
            (_.lazy("Baker Rifles"), {"rifles-mg": 7, "at-team": 1}),
            (_.lazy("Machine Guns"), {"hmg": 3}),
            (_.lazy("Anti-tank Guns"), {"at-gun": 4}),
            (_.lazy("Field Battery"), {"field-gun": 4}),
            (_.lazy("Medium Tanks"), {"medium-tank": 5}),
            (_.lazy("Tank Destroyers"), {"tank-destroyer": 4}),
        ),
    ),
    ReadyForce(
        _.lazy("Grenadier company"),
        "veteran",
        (
            (_.lazy("Grenadier HQ"), {"rifles": 2}),
            (_.lazy("Red Grenadiers"), {"rifles-mg": 5, "at-team": 1}),
            (_.lazy("Blue Grenadiers"), {"rifles-mg": 5, "at-team": 1}),
            (_.lazy("Heavy Weapons"), {"hmg": 2}),
            (_.lazy("Tank Hunters"), {"at-gun": 3}),
            (_.lazy("Howitzers"), {"field-gun": 3}),
            (_.lazy("Panzers"), {"medium-tank": 4}),
            (_.lazy("Assault Guns"), {"assault-gun": 2}),
        ),
    ),
)


def ready_roster(seat: int) -> tuple[Platoon, ...]:
    """Named in the current language. Either seat may play either force, and the two share no name."""
    force, team_ids = READY[seat], count(1)
    return tuple(
        Platoon(
            number,
            str(name),
            tuple(
                Team(next(team_ids), str(name), GENERIC[key].kind, profile=key)
                for key, n in teams.items()
                for _team in range(n)
            ),
            Role.WARRIOR if number == 1 else Role.PLATOON,
            Ratings(force.skill, "confident"),
            profiles=tuple(GENERIC[key].profile for key in teams),
        ).called(str(name))
        for number, (name, teams) in enumerate(force.platoons, 1)
    )
