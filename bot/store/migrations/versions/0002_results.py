"""Add the results of finished games."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "result",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=True),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("detail", sa.String(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "seat"),
    )
    op.create_index("ix_result_user_id", "result", ["user_id"])
    # Only a game's own code can read a result from its state, so each stored game gets a timer that is already due.
    op.execute(
        """
        INSERT INTO timer (key, kind, due_at, guild_id, channel_id, format, data, attempts)
        SELECT 'backfill-result/' || id, 'backfill-result', updated_at, guild_id, channel_id, 1,
               '{"game": "' || id || '"}', 0
        FROM game WHERE kind IN ('skirmish', 'mission', 'board')
        """
    )
