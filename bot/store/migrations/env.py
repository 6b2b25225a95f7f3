"""Runs revisions on the connection that `bot.store.migrate` hands over."""

from typing import Literal

from alembic import context
from sqlalchemy import TypeDecorator

from bot.store.tables import GAMES


def _plain_types(kind: str, item: object, _context: object) -> str | Literal[False]:
    """A new revision names SQLAlchemy's types, not SQLModel's wrappers, so that it runs unchanged for ever."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=GAMES.metadata,
    render_as_batch=True,
    render_item=_plain_types,
)
with context.begin_transaction():
    context.run_migrations()
