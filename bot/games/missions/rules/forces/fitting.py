"""Giving a platoon's teams their profiles. A platoon keeps one copy of each profile that a team of its own has."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from zlib import crc32

from bot.errors import Refusal
from bot.games.missions.rules.forces.generic import GENERIC, USUAL, class_of
from bot.games.missions.rules.forces.models import model_of
from bot.games.missions.rules.table.platoons import MAX_PROFILES, VEHICLES, Platoon, Team, TeamKind
from bot.games.missions.rules.table.profiles import Profile
from bot.i18n import Domain
from bot.markup import plain

_ = Domain("profiles")


@dataclass(frozen=True, slots=True)
class Spec:
    """What a team is, whichever platoon has it. Its profile's key is only that of its class."""

    kind: TeamKind
    profile: Profile | None = None

    @classmethod
    def generic(cls, key: str) -> "Spec":
        return cls(GENERIC[key].kind, GENERIC[key].profile)

    @property
    def is_generic(self) -> bool:
        return self.profile is not None and self.profile.key in GENERIC and self == Spec.generic(self.profile.key)


def spec_of(platoon: Platoon, team: Team) -> Spec:
    profile = platoon.profile_of(team)
    return Spec(team.kind, profile and replace(profile, key=class_of(profile)))


def specs_of(platoon: Platoon) -> tuple[Spec, ...]:
    """One for each team."""
    return tuple(spec_of(platoon, team) for team in platoon.teams)


def groups(platoon: Platoon) -> dict[Spec, list[int]]:
    """The places in the platoon of the teams that are alike."""
    found: dict[Spec, list[int]] = {}
    for place, spec in enumerate(specs_of(platoon)):
        found.setdefault(spec, []).append(place)
    return found


def fitted(platoon: Platoon, specs: Sequence[Spec]) -> Platoon:
    """With one of these for each team."""
    copies: dict[Profile | None, Profile] = {}
    for profile in dict.fromkeys(spec.profile for spec in specs if spec.profile):
        taken = {each.key for each in copies.values()}
        stem = profile.key[:29] or "own"
        keys = (f"{stem}.{n}" if n > 1 else stem for n in count(1))
        copies[profile] = replace(profile, key=next(key for key in keys if key not in taken))
    if len(copies) > MAX_PROFILES:
        raise Refusal(
            _.lazy(
                "**{name}** would have more than {most} different profiles. Give some of its teams the same one.",
                name=plain(platoon.name),
                most=MAX_PROFILES,
            )
        )
    teams = (
        replace(team, kind=spec.kind, profile=copies[spec.profile].key if spec.profile else "")
        for team, spec in zip(platoon.teams, specs, strict=True)
    )
    return replace(platoon, teams=tuple(teams), profiles=tuple(copies.values()))


def given(platoon: Platoon, places: Collection[int], spec: Spec) -> Platoon:
    return fitted(platoon, [spec if place in places else each for place, each in enumerate(specs_of(platoon))])


def exchanged(platoon: Platoon, old: Spec, new: Spec) -> Platoon:
    return given(platoon, groups(platoon).get(old, ()), new)


def inheriting(platoon: Platoon, earlier: Platoon) -> Platoon:
    """A platoon that is written anew, with the profiles of its earlier teams of each kind, in their order."""
    left = {kind: [each for each in specs_of(earlier) if each.kind is kind] for kind in TeamKind}

    def inherited(kind: TeamKind) -> Spec:
        return left[kind].pop(0) if left[kind][1:] else next(iter(left[kind]), Spec(kind))

    return fitted(platoon, [inherited(team.kind) for team in platoon.teams])


def _nearest(platoon: Platoon, kind: TeamKind, front: int | None) -> Profile:
    """By the platoon's name, as `Tigers` or `Mortars`, or else by its front armour."""
    model = model_of(platoon.name)
    named = [model.key] if model and model.kind is kind and not model.vague else []
    if front is None:
        return GENERIC[[*named, USUAL[kind]][0]].profile
    usual = ("medium-tank", "light-tank", "heavy-tank") if kind is TeamKind.TANK else ("half-track",)
    plated = [(key, armour) for key in (*named, *usual) if (armour := GENERIC[key].profile.armour)]
    key, armour = min(plated, key=lambda each: (each[0] not in named, abs(each[1].front - front)))
    return replace(GENERIC[key].profile, armour=replace(armour, front=front, side=min(armour.side, front)))


def proposed(platoon: Platoon, kind: TeamKind) -> Profile:
    """Our nearest profile for a team with none, with whatever armour and anti-tank the game has for its platoon."""
    profile = _nearest(platoon, kind, platoon.ratings.armour if kind in VEHICLES else None)
    fired = next((each for each in reversed(platoon.weapons) if each.anti_tank and each.firepower), None)
    if fired and fired.anti_tank and fired.firepower and profile.weapons and profile.weapons[0].kind == "gun":
        gun = replace(profile.weapons[0], anti_tank=fired.anti_tank, firepower=fired.firepower)
        profile = replace(profile, weapons=(gun, *profile.weapons[1:]))
    return profile


def completed(platoon: Platoon) -> Platoon:
    """With what is `proposed` for each team that has no profile."""
    specs = (each if each.profile else Spec(each.kind, proposed(platoon, each.kind)) for each in specs_of(platoon))
    return fitted(platoon, [*specs])


def lacks_profiles(platoon: Platoon) -> bool:
    return not all(map(platoon.profile_of, platoon.teams))


def own_specs(roster: Iterable[Platoon]) -> dict[str, Spec]:
    """Those that a player has named or edited, each under a short key that changes with it."""
    specs = dict.fromkeys(spec for platoon in roster for spec in groups(platoon))
    return {f"{crc32(repr(each).encode()):x}": each for each in specs if each.profile and not each.is_generic}


def has_own_numbers(platoon: Platoon) -> bool:
    """Whether a profile differs from ours by more than a list says, which is a name and an armour."""
    return not all(
        (ours := GENERIC.get(class_of(each)))
        and replace(each, key=ours.profile.key, label="", armour=ours.profile.armour) == ours.profile
        for each in platoon.profiles
    )


def unlabelled(platoon: Platoon) -> Platoon:
    """Without its player's names for its profiles."""
    return replace(platoon, profiles=tuple(replace(each, label="") for each in platoon.profiles))
