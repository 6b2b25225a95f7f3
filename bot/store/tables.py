"""The tables. A change here needs a migration in `migrations/versions`."""

from datetime import datetime

from sqlalchemy import BigInteger, Index, Table, text
from sqlmodel import Field, SQLModel

_UNDOS = text("action = 'game.undo'")


class GameRow(SQLModel, table=True):
    """A channel's game: its latest state, and the dice that it draws on."""

    __tablename__ = "game"

    id: str = Field(primary_key=True)
    channel_id: int = Field(sa_type=BigInteger, index=True)
    open_in: int | None = Field(sa_type=BigInteger, unique=True)
    """The channel again while the game is open, so that a channel can have only one."""
    guild_id: int | None = Field(sa_type=BigInteger, index=True)
    format: int
    kind: str
    state: str | None
    seed: bytes
    counter: int
    digest: str
    earlier: str
    seq: int
    version: int
    undo_seq: int
    created_at: datetime
    updated_at: datetime
    closed_at: datetime | None
    request: str | None
    """What a player has asked that waits for the other's yes, as JSON."""
    claim: str | None
    """A result that one player has entered and that does not stand yet, as JSON."""


class EventRow(SQLModel, table=True):
    """One action in a game's log."""

    __tablename__ = "event"
    __table_args__ = (
        Index("ix_event_user", "user_id", "game_id", "seq"),
        Index("ix_event_undo", "game_id", "data", sqlite_where=_UNDOS, postgresql_where=_UNDOS),
    )

    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    seq: int = Field(primary_key=True)
    once: str | None = Field(unique=True)
    """The interaction's id, or the key of a single-use button: what must not be applied twice."""
    format: int
    interaction_id: int = Field(sa_type=BigInteger)
    user_id: int = Field(sa_type=BigInteger)
    user_name: str
    at: datetime
    action: str
    data: str
    counter: int
    dice: str
    revealing: bool
    undo_prev: int | None
    before: bytes | None
    """The state that undoing this event restores, as zlib-compressed JSON."""


class PlayerRow(SQLModel, table=True):
    """Who plays in an open game, and whether it waits for them."""

    __tablename__ = "player"

    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    user_id: int = Field(primary_key=True, sa_type=BigInteger, index=True)
    awaited: bool


class SecretRow(SQLModel, table=True):
    """Something that an open game must not show yet. Kept out of the state and the log, so neither can leak it."""

    __tablename__ = "secret"

    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    key: str = Field(primary_key=True)
    user_id: int = Field(sa_type=BigInteger, index=True)
    name: str
    data: bytes


class PhotoRow(SQLModel, table=True):
    """A photo that a game's map is drawn on. States hold only its key, so undo does not copy it."""

    __tablename__ = "photo"

    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    key: str = Field(primary_key=True)
    user_id: int = Field(sa_type=BigInteger, index=True)
    data: bytes
    imported: bool


class ResultRow(SQLModel, table=True):
    """How a finished game came out for one seat. It stays when the game closes."""

    __tablename__ = "result"

    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    seat: int = Field(primary_key=True)
    user_id: int | None = Field(sa_type=BigInteger, index=True)
    outcome: str
    points: int | None
    format: int
    detail: str
    origin: str
    """The game that this one is an imported copy of, or its own id."""
    finished_at: datetime


class ImportedRow(SQLModel, table=True):
    """What an imported game brought with it, which counts towards the quotas."""

    __tablename__ = "imported"

    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    user_id: int | None = Field(sa_type=BigInteger, index=True)
    """Who imported it. None once it counts only for its server."""
    entries: int
    size: int


class PreferenceRow(SQLModel, table=True):
    __tablename__ = "preference"

    owner_id: int = Field(primary_key=True, sa_type=BigInteger)
    scope: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    guild_id: int | None = Field(sa_type=BigInteger, index=True)
    value: str


class DocumentRow(SQLModel, table=True):
    """What a user keeps between games: card lists, squad lists, and drafts that wait for a button."""

    __tablename__ = "document"
    __table_args__ = (
        Index(
            "ix_document_draft",
            "saved_at",
            sqlite_where=text("kind = 'draft'"),
            postgresql_where=text("kind = 'draft'"),
        ),
    )

    user_id: int = Field(primary_key=True, sa_type=BigInteger)
    kind: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    format: int
    data: str
    saved_at: datetime


class TimerRow(SQLModel, table=True):
    """Work that is due at a time: a reminder, a scheduled post, the purge of a server."""

    __tablename__ = "timer"

    key: str = Field(primary_key=True)
    kind: str
    due_at: datetime = Field(index=True)
    guild_id: int | None = Field(sa_type=BigInteger, index=True)
    channel_id: int | None = Field(sa_type=BigInteger)
    user_id: int | None = Field(sa_type=BigInteger)
    format: int
    data: str
    attempts: int
    first_tried_at: datetime | None


class PostRow(SQLModel, table=True):
    """An organiser's post that has gone out: its details, and the threads of the tables opened from it."""

    __tablename__ = "post"

    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    """Its message's id or, in a forum, its thread's."""
    guild_id: int = Field(sa_type=BigInteger, index=True)
    user_id: int | None = Field(sa_type=BigInteger, index=True)
    """Its organiser, if known."""
    format: int
    data: str
    expires_at: datetime = Field(index=True)


class LeagueRow(SQLModel, table=True):
    """A season in a server's channel: its latest state, and the seed of its pairings."""

    __tablename__ = "league"

    id: str = Field(primary_key=True)
    guild_id: int = Field(sa_type=BigInteger, index=True)
    channel_id: int = Field(sa_type=BigInteger, index=True)
    open_in: int | None = Field(sa_type=BigInteger, unique=True)
    """The channel again until the league ends, so that a channel can have only one."""
    version: int
    format: int
    state: str
    seed: bytes
    created_at: datetime


class LeagueThreadRow(SQLModel, table=True):
    """The thread of one of a league's tables."""

    __tablename__ = "league_thread"

    thread_id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    league_id: str = Field(foreign_key="league.id", ondelete="CASCADE", index=True)


class LeagueListRow(SQLModel, table=True):
    """An entrant's sealed list, until the league ends. Kept out of the state, so that no export can leak it."""

    __tablename__ = "league_list"

    league_id: str = Field(primary_key=True, foreign_key="league.id", ondelete="CASCADE")
    user_id: int = Field(primary_key=True, sa_type=BigInteger, index=True)
    key: str
    name: str
    data: bytes


def _table(name: str) -> Table:
    return SQLModel.metadata.tables[name]


GAMES, EVENTS, PLAYERS, SECRETS, RESULTS = map(_table, ("game", "event", "player", "secret", "result"))
PREFERENCES, DOCUMENTS, TIMERS = map(_table, ("preference", "document", "timer"))
IMPORTED = _table("imported")
PHOTOS = _table("photo")
POSTS = _table("post")
LEAGUES, LEAGUE_THREADS, LEAGUE_LISTS = map(_table, ("league", "league_thread", "league_list"))
