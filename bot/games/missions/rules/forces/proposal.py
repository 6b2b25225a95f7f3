"""A force as we understood its list, until its player has answered what is open and accepted it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import product
from string import ascii_uppercase

from bot.errors import Refusal
from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.forces.listed import ListedPlatoon
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.platoons import (
    MAX_PLATOON_NAME,
    MAX_PROFILES,
    Motivation,
    Ratings,
    Role,
    Skill,
    TeamKind,
)
from bot.games.missions.rules.table.profiles import Plating, Profile
from bot.i18n import Domain
from bot.markup import quote
from bot.matching import fold

_ = Domain("lists")

_NUMBERED = re.compile(r" [0-9]+$")


@dataclass(frozen=True, slots=True)
class Group:
    """Like teams of one platoon. Its player is asked for a `key` or a `count` that it lacks."""

    label: str = ""
    key: str = ""
    """One of `GENERIC`."""
    count: int | None = None
    said: str = ""
    """What the list gives in place of a count, such as `3 Sections`."""
    armour: tuple[int, ...] = ()
    """The front, or the front, side and top, if the list gives them."""
    unarmed: bool = False

    @property
    def kind(self) -> TeamKind | None:
        return GENERIC[self.key].kind if self.key else None

    def profile(self, number: int) -> Profile:
        """Ours as it is, or a copy with the list's name and armour."""
        ours = GENERIC[self.key].profile
        plating = ours.armour
        if self.armour:
            usual = (min(plating.side, self.armour[0]), min(plating.top, self.armour[0])) if plating else (0, 0)
            plating = Plating(*self.armour, *usual[len(self.armour) - 1 :])
        copy = replace(ours, label=self.label, armour=plating, weapons=() if self.unarmed else ours.weapons)
        return ours if copy == ours else replace(copy, key=f"{self.key}.{number}")


@dataclass(frozen=True, slots=True)
class ProposedPlatoon:
    name: str
    groups: tuple[Group, ...]
    role: Role = Role.PLATOON
    motivation: Motivation | None = None
    skill: Skill | None = None
    part: bool = False
    unused: tuple[str, ...] = ()
    line: int = 0
    """Of its list. The platoons of `2 x Rifle Platoon` share one, and so their answers."""

    def listed(self) -> ListedPlatoon:
        profiles = [group.profile(number) for number, group in enumerate(self.groups, 1)]
        teams = [
            (GENERIC[group.key].kind, profile.key)
            for group, profile in zip(self.groups, profiles, strict=True)
            for _team in range(group.count or 0)
        ]
        fronts = {group.armour[:1] for group in self.groups if group.armour or group.kind is TeamKind.TANK}
        front = next(iter(fronts.pop()), None) if len(fronts) == 1 else None
        return ListedPlatoon(
            self.name,
            tuple(kind for kind, _key in teams),
            self.role,
            Ratings(self.skill, self.motivation, front),
            self.part,
            team_profiles=tuple(key for _kind, key in teams),
            profiles=tuple(dict.fromkeys(profiles)),
        )


@dataclass(frozen=True, slots=True)
class Proposal:
    platoons: tuple[ProposedPlatoon, ...]
    left_out: tuple[str, ...] = ()
    """The lines that gave no platoon, team or rating."""
    priced: bool = False
    """The list has points or page numbers, which are not used."""

    def open_question(self) -> tuple[int, int] | None:
        """The places of the first platoon and group that lack a class or a count."""
        groups = (
            (place, at, group) for place, each in enumerate(self.platoons) for at, group in enumerate(each.groups)
        )
        return next(((place, at) for place, at, group in groups if not (group.key and group.count)), None)

    def questions(self) -> int:
        """How many answers it lacks. Twins share theirs."""
        return sum(
            (not group.key) + (not group.count)
            for place, platoon in enumerate(self.platoons)
            if self.twins(place)[0] == place
            for group in platoon.groups
        )

    def twins(self, place: int) -> list[int]:
        """The platoons that came from the same line as this one, and are still like it."""
        first = self.platoons[place]
        return [at for at, each in enumerate(self.platoons) if (each.line, each.groups) == (first.line, first.groups)]

    def changed(self, places: Collection[int], change: Callable[[ProposedPlatoon], ProposedPlatoon]) -> "Proposal":
        """A platoon that is left with no teams goes."""
        platoons = (change(each) if place in places else each for place, each in enumerate(self.platoons))
        return replace(self, platoons=tuple(each for each in platoons if each.groups))

    def with_group(self, place: int, at: int, group: Group | None) -> "Proposal":
        """With a group changed or left out. The answer to a question holds for the platoon's twins too."""
        places = self.twins(place) if (place, at) == self.open_question() else [place]
        new = (group,) if group else ()
        return self.changed(
            places, lambda each: replace(each, groups=(*each.groups[:at], *new, *each.groups[at + 1 :]))
        )

    def with_class(self, place: int, at: int, key: str) -> "Proposal":
        """A name that we did not know is that class throughout the list."""
        old = self.platoons[place].groups[at]

        def taught(group: Group) -> Group:
            return replace(group, key=key) if old.label and not group.key and group.label == old.label else group

        after = self.with_group(place, at, replace(old, key=key, unarmed=False))
        return after.changed(range(MAX_PLATOONS), lambda each: replace(each, groups=tuple(map(taught, each.groups))))

    def rated(self, motivation: Motivation | None, skill: Skill | None) -> "Proposal":
        """With these ratings for the platoons that have none."""
        return self.changed(
            range(len(self.platoons)),
            lambda each: replace(each, motivation=each.motivation or motivation, skill=each.skill or skill),
        )

    def named_apart(self, taken: Collection[str] = ()) -> "Proposal":
        """Namesakes get a letter each. A number would not do, since `Troop 2` is also the second team of `Troop`."""
        others = set(map(fold, taken))
        uses = Counter([*(fold(each.name) for each in self.platoons), *others])
        stems = {_NUMBERED.sub("", name) for name in uses if _NUMBERED.search(name)}
        platoons = []
        for platoon in self.platoons:
            name = platoon.name
            if uses[fold(name)] > 1 or fold(name) in stems or _NUMBERED.sub("", fold(name)) in others:
                letters = ("".join(each) for size in (1, 2) for each in product(ascii_uppercase, repeat=size))
                names = (f"{shortened(platoon.name, MAX_PLATOON_NAME - len(each) - 1)} {each}" for each in letters)
                name = next(each for each in names if fold(each) not in uses)
                uses[fold(name)] = 1
            platoons.append(replace(platoon, name=name))
        return replace(self, platoons=tuple(platoons))

    def listed(self) -> list[ListedPlatoon]:
        if self.open_question():
            raise Refusal(_.lazy("Answer the questions about your list first."))
        return [platoon.listed() for platoon in self.platoons]


def shortened(name: str, most: int) -> str:
    """Its first words that fit."""
    return name if len(name) <= most else (name[: most + 1].rpartition(" ")[0] or name[:most]).rstrip(" (,-–")


def merged(groups: Sequence[Group]) -> tuple[Group, ...]:
    """With the counted groups that are alike as one."""
    alike: dict[object, Group] = {}
    for place, group in enumerate(groups):
        key = replace(group, count=None, label=fold(group.label)) if group.count else place
        first = alike.get(key)
        alike[key] = replace(first, count=(first.count or 0) + (group.count or 0)) if first else group
    return tuple(alike.values())


def require_room(platoons: Sequence[ProposedPlatoon]) -> None:
    if len(platoons) > MAX_PLATOONS:
        raise Refusal(_.lazy("That list has more than {most} platoons, which is the limit.", most=MAX_PLATOONS))
    if crowded := [each.name for each in platoons if len(each.groups) > MAX_PROFILES]:
        raise Refusal(
            _.lazy(
                "“{name}” has more than {most} sorts of team, which is the limit. Give each platoon a line of its own.",
                name=quote(crowded[0]),
                most=MAX_PROFILES,
            )
        )
