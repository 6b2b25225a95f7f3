"""The forces that a user keeps between games. A table takes a copy, so nothing saved later changes a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.missions.rules.forces.listed import ListedPlatoon
from bot.games.missions.rules.table.platoons import Platoon, Ratings, Role, Team, TeamKind
from bot.games.missions.rules.table.profiles import Profile
from bot.i18n import Domain
from bot.markup import tidy
from bot.matching import fold
from bot.play import quotas
from bot.play.game import Actor
from bot.store import Store

_ = Domain("profiles")

SAVED = "force"
"""The kind of document that holds one."""
MAX_SAVED = 20
"""They fit in one menu with the ready forces."""
MAX_NAME = 40
UNRATED = Ratings()


class NameTaken(Exception):
    def __init__(self, name: str) -> None:
        self.name = name
        """As the earlier force spells it."""


@dataclass(frozen=True, slots=True)
class SavedPlatoon:
    """At full strength, with nothing that happened to it in a game. Its JSON is permanent."""

    name: str
    teams: tuple[tuple[TeamKind, str], ...]
    """Each one's kind and the key of its profile."""
    role: Role = Role.PLATOON
    ratings: Ratings = UNRATED
    part: bool = False
    profiles: tuple[Profile, ...] = ()

    @classmethod
    def of(cls, platoon: Platoon) -> "SavedPlatoon":
        teams, rated = tuple((team.kind, team.profile) for team in platoon.teams), platoon.ratings
        ratings = Ratings(rated.skill, rated.motivation, rated.armour)
        used = tuple(each for each in platoon.profiles if any(key == each.key for _kind, key in teams))
        return cls(platoon.name, teams, platoon.role, ratings, platoon.part_of is not None, used)

    def platoon(self) -> Platoon:
        """To be shown by itself."""
        teams = tuple(Team(n, self.name, kind, profile=key) for n, (kind, key) in enumerate(self.teams, 1))
        return Platoon(1, self.name, teams, self.role, self.ratings, profiles=self.profiles)

    def listed(self) -> ListedPlatoon:
        kinds, keys = zip(*self.teams, strict=True)
        return ListedPlatoon(
            self.name, kinds, self.role, self.ratings, self.part, team_profiles=keys, profiles=self.profiles
        )


_FORCE = TypeAdapter(list[SavedPlatoon])


def fresh(roster: Iterable[Platoon]) -> list[SavedPlatoon]:
    """Each platoon with its parts after it."""
    in_order = sorted(roster, key=lambda each: (each.part_of or each.id, each.part_of is not None))
    return [*map(SavedPlatoon.of, in_order)]


async def names(store: Store, user_id: int) -> list[str]:
    """The latest saved first."""
    return await store.documents.names(user_id, SAVED)


def read_name(typed: str) -> str:
    if not fold(name := tidy(typed)) or len(name) > MAX_NAME:
        raise Refusal(
            _.lazy("Give the force a name of up to {most} characters, with a letter or digit.", most=MAX_NAME)
        )
    return name


async def save(store: Store, actor: Actor, name: str, force: Sequence[SavedPlatoon], *, over: bool) -> None:
    """Raises `NameTaken`, unless `over` says that an earlier force of this name may go."""
    user_id, document = actor.user_id, {"platoons": _FORCE.dump_python([*force], mode="json", exclude_defaults=True)}
    async with quotas.room(store, user_id, None, await quotas.growth(store, user_id, SAVED, name, document)):
        saved = await names(store, user_id)
        earlier = next((each for each in saved if fold(each) == fold(name)), None)
        if earlier and not over:
            raise NameTaken(earlier)
        if not earlier and len(saved) >= MAX_SAVED:
            raise Refusal(
                _.lazy(
                    "You already have {most} saved forces. Use the name of one, or delete one under “Saved forces”.",
                    most=MAX_SAVED,
                )
            )
        await store.documents.put(user_id, SAVED, earlier or name, document, actor.at)


def gone() -> Refusal:
    return Refusal(_.lazy("You no longer have that saved force. `/mission force` shows those that you have."))


async def load(store: Store, user_id: int, name: str) -> list[SavedPlatoon]:
    if (document := await store.documents.get(user_id, SAVED, name)) is None:
        raise gone()
    return _FORCE.validate_python(document["platoons"])


async def delete(store: Store, user_id: int, name: str) -> None:
    await store.documents.remove(user_id, SAVED, name)
