"""Add the posts that have gone out, and move there those that were kept as timers."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "post",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("data", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    for column in ("guild_id", "user_id", "expires_at"):
        op.create_index(f"ix_post_{column}", "post", [column])
    op.execute(
        """
        INSERT INTO post (id, guild_id, user_id, format, data, expires_at)
        SELECT CAST(replace(key, 'mission-round-', '') AS BIGINT), guild_id, user_id, format, data, due_at
        FROM timer WHERE kind = 'mission-round'
        """
    )
    op.execute("DELETE FROM timer WHERE kind = 'mission-round'")
    op.execute(
        """
        INSERT INTO timer (key, kind, due_at, format, data, attempts)
        SELECT 'sweep-posts', 'sweep-posts', expires_at, 1, '{}', 0 FROM post ORDER BY expires_at LIMIT 1
        """
    )
