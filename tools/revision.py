"""Drafts the migration for a change to `bot/store/tables.py`: `python -m tools.revision "Add a note to games"`."""

import argparse

from alembic import command
from sqlalchemy import create_engine

from bot.store.migrate import alembic_config, revisions


def draft(message: str) -> None:
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        config = alembic_config(connection)
        command.upgrade(config, "head")
        command.revision(config, f"{message.rstrip('.')}.", autogenerate=True, rev_id=f"{int(revisions()[0]) + 1:04}")
    engine.dispose()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("message")
    draft(parser.parse_args().message)
