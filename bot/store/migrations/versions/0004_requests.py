"""Add to each game the request that waits for a player's yes."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("game", sa.Column("request", sa.String(), nullable=True))
