"""Our own profiles, one for each common class of team. They are no publisher's numbers, and a player can edit them."""

from dataclasses import dataclass

from bot.games.missions.rules.table.platoons import TeamKind
from bot.games.missions.rules.table.profiles import Plating, Profile, WeaponProfile
from bot.i18n import Domain, Text

_ = Domain("profiles")

VEHICLE_MG = WeaponProfile("vehicle-mg", 16, 3, 2, 6)


@dataclass(frozen=True, slots=True)
class Generic:
    kind: TeamKind
    name: Text
    profile: Profile


def _arms(reach: int, rate: int) -> WeaponProfile:
    return WeaponProfile("small-arms", reach, rate, 2, 6)


def _gun(reach: int, rate: int, anti_tank: int, firepower: int) -> WeaponProfile:
    return WeaponProfile("gun", reach, rate, anti_tank, firepower)


def _artillery(reach: int, anti_tank: int, firepower: int, *, smoke: bool = True) -> WeaponProfile:
    return WeaponProfile("artillery", reach, 1, anti_tank, firepower, smoke)


def _infantry(key: str, name: Text, weapon: WeaponProfile, tank_assault: int = 2) -> Generic:
    return Generic(TeamKind.INFANTRY, name, Profile(key, 6, 6, (weapon,), tank_assault=tank_assault))


def _crewed(key: str, name: Text, move: tuple[int, int], *weapons: WeaponProfile) -> Generic:
    return Generic(TeamKind.GUN, name, Profile(key, *move, weapons))


def _tank(key: str, name: Text, move: tuple[int, int], armour: Plating, *weapons: WeaponProfile) -> Generic:
    return Generic(TeamKind.TANK, name, Profile(key, *move, weapons, armour))


GENERIC = {
    each.profile.key: each
    for each in (
        _infantry("rifles", _.lazy("Rifle team"), _arms(16, 1)),
        _infantry("rifles-mg", _.lazy("Rifle and MG team"), _arms(16, 2)),
        _infantry("smg", _.lazy("SMG team"), _arms(4, 3)),
        _infantry("pioneers", _.lazy("Pioneer team"), _arms(16, 1), tank_assault=4),
        _infantry("at-team", _.lazy("Anti-tank team"), _gun(8, 1, 9, 5), tank_assault=5),
        _crewed("hmg", _.lazy("Heavy machine gun"), (6, 6), _arms(24, 5)),
        _crewed("mortar", _.lazy("Mortar"), (6, 6), _artillery(40, 1, 6)),
        _crewed("light-at-gun", _.lazy("Light anti-tank gun"), (4, 4), _gun(24, 3, 7, 4)),
        _crewed("at-gun", _.lazy("Anti-tank gun"), (4, 2), _gun(28, 2, 11, 3)),
        _crewed("heavy-at-gun", _.lazy("Heavy anti-tank gun"), (0, 0), _gun(40, 2, 14, 3)),
        _crewed("aa-gun", _.lazy("Anti-aircraft gun"), (4, 2), _gun(20, 4, 5, 5)),
        _crewed("field-gun", _.lazy("Field artillery"), (2, 2), _gun(24, 1, 8, 3), _artillery(72, 3, 4)),
        _crewed("heavy-artillery", _.lazy("Heavy artillery"), (0, 0), _gun(24, 1, 11, 2), _artillery(84, 5, 2)),
        _crewed("rockets", _.lazy("Rocket launcher"), (4, 2), _artillery(60, 2, 4, smoke=False)),
        _tank("armoured-car", _.lazy("Armoured car"), (16, 4), Plating(2, 1, 0), _gun(20, 2, 5, 5), VEHICLE_MG),
        _tank("light-tank", _.lazy("Light tank"), (16, 8), Plating(3, 2, 1), _gun(24, 2, 6, 4), VEHICLE_MG),
        _tank("medium-tank", _.lazy("Medium tank"), (12, 8), Plating(6, 4, 1), _gun(28, 2, 10, 3), VEHICLE_MG),
        _tank("heavy-tank", _.lazy("Heavy tank"), (10, 6), Plating(10, 7, 2), _gun(36, 2, 13, 3), VEHICLE_MG),
        _tank("assault-gun", _.lazy("Assault gun"), (12, 8), Plating(7, 3, 1), _gun(28, 2, 10, 3)),
        _tank("tank-destroyer", _.lazy("Tank destroyer"), (12, 8), Plating(3, 1, 0), _gun(32, 2, 12, 3)),
        _tank(
            "sp-artillery",
            _.lazy("Self-propelled artillery"),
            (12, 8),
            Plating(2, 1, 0),
            _gun(24, 1, 8, 3),
            _artillery(72, 3, 4),
        ),
        Generic(
            TeamKind.TRANSPORT, _.lazy("Half-track"), Profile("half-track", 12, 8, (VEHICLE_MG,), Plating(1, 1, 0))
        ),
        Generic(TeamKind.TRANSPORT, _.lazy("Truck"), Profile("truck", 12, 4)),
    )
}

USUAL = {
    TeamKind.INFANTRY: "rifles-mg",
    TeamKind.GUN: "at-gun",
    TeamKind.TANK: "medium-tank",
    TeamKind.TRANSPORT: "truck",
}
"""What is proposed, and never assumed, for a team of which only the kind is known."""


def class_of(profile: Profile) -> str:
    """A platoon's second profile of one class has the class's key, a dot and a number."""
    return profile.key.partition(".")[0]


def profile_name(profile: Profile) -> str:
    """Unescaped."""
    ours = GENERIC.get(class_of(profile))
    return profile.label or (str(ours.name) if ours else _("Team"))
