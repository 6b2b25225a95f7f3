import asyncio
import json
import shutil
import socket
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import Column, MetaData, String, Table, inspect, make_url, text
from sqlalchemy.schema import CreateIndex, CreateTable

from bot.errors import PERMANENT, TEMPORARY, StartupError
from bot.play.game import Game
from bot.store import Store, migrate
from bot.store.files import stored_revision
from bot.store.tables import GAMES
from tests.databases import every_row, open_store
from tests.store.rows import NOW, fill, game
from tools.revision import draft

REBUILD = """
    with op.batch_alter_table("game", recreate="auto" if op.get_bind().dialect.name != "sqlite" else "always") as game:
        game.add_column(sa.Column("note", sa.String()))
"""


@pytest.fixture
def versions(tmp_path, monkeypatch):
    """A copy of the revisions, to add to."""
    copy = shutil.copytree(migrate.SCRIPTS, tmp_path / "migrations")
    monkeypatch.setattr(migrate, "SCRIPTS", copy)
    return copy / "versions"


def add_revision(versions, body):
    head = (
        f'import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = "9000", "{migrate.revisions()[0]}"'
    )
    (versions / "9000_next.py").write_text(f"{head}\ndef upgrade():{body}")


async def refusal(url):
    with pytest.raises(StartupError) as caught:
        async with open_store(str(url)):
            pass
    return caught.value


async def game_columns(store):
    async with store.database.engine.connect() as connection:
        return {each["name"] for each in await connection.run_sync(lambda sync: inspect(sync).get_columns("game"))}


def schema(connection):
    """Every table, column, default, key and index, with their names but in no order."""
    tables = MetaData()
    tables.reflect(connection)
    statements = [*map(CreateTable, tables.sorted_tables)]
    statements += [CreateIndex(index) for table in tables.sorted_tables for index in table.indexes]
    texts = (str(each.compile(connection)).strip().splitlines() for each in statements)
    return {lines[0]: sorted(line.strip(" \t,") for line in lines) for lines in texts}


def migrated_from_nothing(connection):
    tables = MetaData()
    tables.reflect(connection)
    tables.drop_all(connection)
    command.upgrade(migrate.alembic_config(connection), "head")
    command.check(migrate.alembic_config(connection))
    return schema(connection)


async def test_a_new_database_is_exactly_what_the_migrations_build(store):
    assert await game_columns(store) == set(GAMES.c.keys())
    async with store.database.engine.begin() as connection:
        assert await connection.run_sync(schema) == await connection.run_sync(migrated_from_nothing)


def test_each_revision_begins_its_file_s_name():
    scripts = ScriptDirectory.from_config(migrate.alembic_config()).walk_revisions()
    assert migrate.revisions() == [script.revision for script in scripts]


async def test_an_upgrade_that_rebuilds_a_table_keeps_every_log_and_saves_a_backup(url, versions, tmp_path):
    async with open_store(url) as store:
        await fill(store)
    before, old = await every_row(url), migrate.revisions()[0]
    assert not list(tmp_path.glob("*.bak"))
    add_revision(versions, REBUILD)
    async with open_store(url) as store:
        assert "note" in await game_columns(store)
    assert await every_row(url) == before
    if not store.database.shared:
        (backup,) = tmp_path.glob("*.bak")
        assert stored_revision(backup) == old
        assert await every_row(str(backup)) == before


async def test_a_failed_upgrade_changes_nothing(url, versions):
    async with open_store(url) as store:
        await fill(store)
    before = await every_row(url)
    add_revision(versions, f"{REBUILD}    op.drop_table('timer')\n    op.execute('nonsense')")
    assert "nonsense" in str(await refusal(url))
    (versions / "9000_next.py").unlink()
    async with open_store(url) as store:
        assert "note" not in await game_columns(store)
    assert await every_row(url) == before


async def test_a_newer_database_is_refused(store, url):
    await store.database.write(text("UPDATE alembic_version SET version_num = '9000'"))
    trouble = await refusal(url)
    assert "newer version" in str(trouble) and trouble.exit_code == PERMANENT


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize(("table", "cause"), [("alembic_version", "newer version"), ("recipes", "another program")])
async def test_a_refused_file_is_untouched(tmp_path, journal, table, cause):
    file = tmp_path / "odd name ?#%.db"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(f"PRAGMA journal_mode={journal}; CREATE TABLE {table} AS SELECT '9000' AS version_num")
    before = file.read_bytes()
    assert cause in str(await refusal(file))
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


async def test_damage_in_the_middle_of_a_file_is_found(tmp_path):
    file = tmp_path / "sitrep.db"
    async with open_store(str(file)) as store:
        await fill(store)
    whole = file.read_bytes()
    file.write_bytes(whole[:200_000] + bytes(20_000) + whole[220_000:])
    assert "damaged" in str(await refusal(file))


@pytest.mark.parametrize("name", ["missing/sitrep.db", "file/sitrep.db", "."])
async def test_an_unwritable_place_is_named(tmp_path, name):
    (tmp_path / "file").touch()
    trouble = await refusal(tmp_path / name)
    assert f"{tmp_path / name} cannot be" in str(trouble) and trouble.exit_code == PERMANENT


async def test_processes_that_start_together_take_turns(postgres):
    async def start():
        async with open_store(postgres) as store:
            return await store.games.where()

    assert await asyncio.gather(*(start() for _process in range(4))) == [[]] * 4


async def test_postgresql_trouble_is_one_line_without_the_password(postgres):
    url = make_url(postgres)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for wrong, exit_code in [
            (url.set(username="nobody", password="not-the-password"), PERMANENT),
            (url.set(database="no_such_database"), PERMANENT),
            (url.update_query_dict({"no_such_option": "1"}), PERMANENT),
            (url.set(host="127.0.0.1", port=silent.getsockname()[1]), TEMPORARY),
        ]:
            trouble = await refusal(wrong.render_as_string(hide_password=False))
            assert trouble.exit_code == exit_code
            assert f":{wrong.password}@" not in str(trouble)


async def test_a_drafted_revision_runs(versions, tmp_path):
    async with open_store(str(tmp_path / "sitrep.db")):
        pass
    added = Table("note", GAMES.metadata, Column("id", String, primary_key=True), Column("at", GAMES.c.created_at.type))
    try:
        draft("Add notes")
        async with open_store(str(tmp_path / "sitrep.db")) as store:
            assert await store.database.read(added.select()) == []
    finally:
        GAMES.metadata.remove(added)
    (script,) = versions.glob("*_add_notes.py")
    assert "sa.DateTime(timezone=True)" in script.read_text()


async def test_a_result_that_waited_for_a_yes_becomes_a_claim(url):
    ending = {"ending": {"winner": 0, "why": "recorded", "points": None}}
    waiting = {"game.result": ending, "mission.score": {"winner": "attacker", "lost": [0, None]}, "game.undo": {}}
    stored = {
        matter: json.dumps(
            {"matter": matter, "asker": 1, "at": NOW.isoformat(), "key": "a", "data": data}, separators=",:"
        )
        for matter, data in waiting.items()
    }
    store = Store(url)
    async with store.database.engine.begin() as connection:
        await connection.run_sync(lambda sync: command.upgrade(migrate.alembic_config(sync), "0007"))
        rows = [game(matter, n) | {"request": request} for n, (matter, request) in enumerate(stored.items())]
        await connection.execute(GAMES.insert(), rows)
    await store.database.close()
    async with open_store(url) as store:
        games = [Game.from_row(await store.games.by_id(matter)) for matter in waiting]
    assert [each.claim and each.claim.data for each in games] == [ending, waiting["mission.score"], None]
    assert [each.request and each.request.matter for each in games] == [None, None, "game.undo"]
