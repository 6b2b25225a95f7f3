"""Add to each game the result that a player claims, and move there one that was kept as its request."""

import json
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_CLAIMS = ("game.result", "mission.score")
_PATIENCE = timedelta(days=7)

_GAME = sa.table(
    "game",
    *(sa.column(name, sa.String()) for name in ("id", "request", "claim")),
    *(sa.column(name, sa.BigInteger()) for name in ("guild_id", "channel_id")),
)
_TIMER = sa.table(
    "timer",
    sa.column("due_at", sa.DateTime(timezone=True)),
    *(sa.column(name, sa.String()) for name in ("key", "kind", "data")),
    *(sa.column(name, sa.BigInteger()) for name in ("guild_id", "channel_id", "format", "attempts")),
)


def upgrade() -> None:
    op.add_column("game", sa.Column("claim", sa.String(), nullable=True))
    for matter in _CLAIMS:
        claimed = _GAME.c.request.startswith(f'{{"matter":"{matter}"')
        op.execute(_GAME.update().where(claimed).values(claim=_GAME.c.request, request=None))
    for game in op.get_bind().execute(_GAME.select().where(_GAME.c.claim.is_not(None))).all():
        claim = json.loads(game.claim)
        settling = _TIMER.insert().values(
            key=f"claim-due:{game.id}",
            kind="claim-due",
            due_at=datetime.fromisoformat(claim["at"]).astimezone(UTC) + _PATIENCE,
            guild_id=game.guild_id,
            channel_id=game.channel_id,
            format=1,
            data=json.dumps({"key": claim["key"]}),
            attempts=0,
        )
        op.execute(settling)
