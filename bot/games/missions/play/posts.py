"""An organiser's post of a round's mission: its details, the timer that schedules it, and its record once sent."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta

from bot.errors import Refusal
from bot.games.missions.play import library
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.club.building import built
from bot.games.missions.rules.club.design import CLUB_MISSION
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.bounds import MAX_ARMY_POINTS, MAX_TITLE
from bot.games.missions.rules.table.state import Terms
from bot.i18n import Domain, Language
from bot.markup import clip
from bot.play.game import Actor
from bot.store import Store
from bot.store.posts import StoredPost
from bot.store.records import Json, Timer
from bot.tabletop.play.layouts import Terrain

_ = Domain("missions")

TIMER_KIND = "mission-post"
MAX_WAITING = 25
"""Scheduled posts in one server: as many as a menu holds."""
MAX_NOTES = 1000


@dataclass(frozen=True, slots=True)
class MissionPost:
    """What to post. It is stored as JSON, so a new field needs a default."""

    mission: str
    title: str = ""
    notes: str = ""
    points: int | None = None
    deadline: int | None = None
    """In seconds since 1970."""
    role: int | None = None
    tags: Sequence[int] = ()
    language: Language | None = None
    """None to use the channel's language."""
    fallback: Language = "en"
    """The organiser's language, for a channel that has none."""
    origin: int = 0
    """The channel in which it was scheduled, where its organiser is told if it cannot go out."""
    failure: Mapping[str, str] = field(default_factory=dict)
    """Why it did not go out, in each language."""
    terrain: Json | None = None
    """A stored `Terrain`, with which each of its tables starts on a map."""
    club: Json | None = None
    """A stored `ClubMission`, if `mission` is the reference of one. An edit or a deletion then changes no post."""

    @classmethod
    def of(cls, mission: Mission) -> "MissionPost":
        return cls(
            mission.reference, club=CLUB_MISSION.dump_python(mission.club, mode="json") if mission.club else None
        )

    @property
    def rules(self) -> Mission:
        return built(CLUB_MISSION.validate_python(self.club)) if self.club else MISSIONS[self.mission]

    def stored(self) -> Json:
        return asdict(self)

    @property
    def layout(self) -> Terrain | None:
        return Terrain.read(self.terrain) if self.terrain else None

    @property
    def terms(self) -> Terms:
        return Terms(self.title, self.points, self.deadline)

    @property
    def name(self) -> str:
        """The post's name for a thread or a menu, without markup."""
        return clip(" · ".join(filter(None, [self.title, str(self.rules.name)])), 100)


def require_within_limits(title: str, notes: str, points: int | None) -> None:
    for option, text, limit in ((_.slash("title"), title, MAX_TITLE), (_.slash("notes"), notes, MAX_NOTES)):
        if len(text) > limit:
            raise Refusal(
                _.lazy(
                    "Shorten `{option}` to {limit} characters: it has {length}.",
                    option=option,
                    limit=limit,
                    length=len(text),
                )
            )
    if points is not None and not 1 <= points <= MAX_ARMY_POINTS:
        raise Refusal(_.lazy("Give `points` as a number from 1 to {most}.", most=MAX_ARMY_POINTS))


def post_timer(actor: Actor, channel_id: int, post: MissionPost, due: datetime, waiting: int) -> Timer:
    """`waiting` is how many posts the server has scheduled already."""
    if waiting >= MAX_WAITING:
        raise Refusal(
            _.lazy(
                "This server already has {most} posts waiting. Cancel one in `/mission scheduled`.", most=MAX_WAITING
            )
        )
    key = f"{TIMER_KIND}-{actor.interaction_id}"
    return Timer(key, TIMER_KIND, due, actor.guild_id, channel_id, actor.user_id, post.stored())


KEPT = timedelta(days=400)
"""From when a post went out or last got a table. A deadline is at most a year away."""


@dataclass(frozen=True, slots=True)
class SentPost:
    """A post that has gone out, and the threads of the tables opened from it."""

    post_id: int
    post: MissionPost
    organiser: int | None = None
    threads: Sequence[int] = ()


async def find_sent_post(store: Store, guild_id: int | None, mission: str, post_id: int, channel_id: int) -> SentPost:
    """A post is kept under its message's id, or a forum's under its thread's. One that is not has only its mission."""
    for each in (post_id, channel_id):
        stored = await store.posts.get(each)
        if stored and stored.data["post"]["mission"] == mission:
            return SentPost(each, MissionPost(**stored.data["post"]), stored.user_id, stored.data["threads"])
    return SentPost(post_id, MissionPost.of(await library.by_reference(store, guild_id, mission)))


async def save_sent_post(store: Store, sent: SentPost, guild_id: int, now: datetime) -> None:
    data = {"post": sent.post.stored(), "threads": list(sent.threads)}
    await store.posts.put(StoredPost(sent.post_id, guild_id, sent.organiser, data, now + KEPT))
