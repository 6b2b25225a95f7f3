"""Add to each game the result that a player claims, and move there one that was kept as its request.

A league's pending report becomes a claim too. It had no date, so its days count from now.
"""

import json
import time
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_CLAIMS = ("game.result", "mission.score")
_PATIENCE = timedelta(days=7)
_REPORT_JOBS = {"league-chase-report": timedelta(hours=1), "league-report-due": _PATIENCE}

_GAME = sa.table(
    "game",
    *(sa.column(name, sa.String()) for name in ("id", "request", "claim")),
    *(sa.column(name, sa.BigInteger()) for name in ("guild_id", "channel_id")),
)
_LEAGUE = sa.table(
    "league",
    *(sa.column(name, sa.String()) for name in ("id", "state")),
    *(sa.column(name, sa.BigInteger()) for name in ("guild_id", "channel_id", "open_in")),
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
    for league in op.get_bind().execute(_LEAGUE.select().where(_LEAGUE.c.open_in.is_not(None))).all():
        _date_reports(league, datetime.fromtimestamp(time.time(), UTC))


def _date_reports(league: sa.Row[Any], now: datetime) -> None:
    season = json.loads(league.state)
    tables = [(round_["number"], match) for round_ in season["rounds"] for match in round_["matches"]]
    for number, match in tables:
        if (report := match["report"]) is None:
            continue
        report["at"], match["contested"] = int(now.timestamp()), report["disputed"]
        for kind, delay in _REPORT_JOBS.items():
            job = _TIMER.insert().values(
                key=f"{kind}/{league.id}/{number}/{match['table']}",
                kind=kind,
                due_at=now + delay,
                guild_id=league.guild_id,
                channel_id=league.channel_id,
                format=1,
                data=json.dumps({"league": league.id, "round": number, "table": match["table"]}),
                attempts=0,
            )
            op.execute(job)
    op.execute(_LEAGUE.update().where(_LEAGUE.c.id == league.id).values(state=json.dumps(season)))
