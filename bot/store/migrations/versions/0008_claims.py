"""Add to each game the result that a player claims, and move there one that was kept as its request."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_CLAIMS = ("game.result", "mission.score")


def upgrade() -> None:
    op.add_column("game", sa.Column("claim", sa.String(), nullable=True))
    game = sa.table("game", sa.column("request", sa.String()), sa.column("claim", sa.String()))
    for matter in _CLAIMS:
        claimed = game.c.request.startswith(f'{{"matter":"{matter}"')
        op.execute(game.update().where(claimed).values(claim=game.c.request, request=None))
