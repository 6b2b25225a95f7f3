import asyncio
import shutil
from itertools import count

import pytest

from bot.errors import StartupError
from bot.store.backup import back_up, move, restore
from bot.store.database import database_url
from bot.store.files import sole_use
from bot.store.games import Change
from tests.databases import empty_database, every_row, open_store
from tests.store.rows import BIG, NOW, fill, game, step


@pytest.fixture
async def filled(tmp_path):
    file = tmp_path / "filled.db"
    async with open_store(str(file)) as store:
        await fill(store)
    return file


async def test_a_backup_restores_whole(store, url, tmp_path):
    await fill(store)
    await back_up(url, tmp_path / "copy.db")
    await back_up(url, tmp_path / "copy.db")
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy.db"]
    (tmp_path / "new").mkdir()
    async with empty_database(store.database.url.get_backend_name(), tmp_path / "new") as new:
        await restore(tmp_path / "copy.db", new)
        restored = await every_row(new)
    assert restored == await every_row(url)
    assert all(restored.values()), "fill() must cover every table"


async def test_a_backup_taken_during_play_holds_no_half_action(store, url, tmp_path):
    await store.games.commit(Change(created=[game("a", 1)]))
    await store.games.commit(step("a", 1))
    copying = asyncio.create_task(back_up(url, tmp_path / "copy.db"))
    for seq in count(2):
        await store.games.commit(step("a", seq))
        if copying.done():
            break
    await copying
    async with open_store(str(tmp_path / "copy.db")) as copy:
        assert 1 <= (await copy.games.open_in(1))["seq"] == len(await copy.games.events("a"))


async def test_a_restore_sets_aside_what_a_crash_left(filled, tmp_path):
    live = tmp_path / "live.db"
    async with open_store(str(tmp_path / "crashing.db")) as store:
        await store.games.commit(Change(created=[game("later", 9)]))
        for suffix in ("", "-wal"):
            shutil.copy(f"{tmp_path}/crashing.db{suffix}", f"{live}{suffix}")
    aside = await restore(filled, str(live))
    assert await every_row(str(live)) == await every_row(str(filled))
    async with open_store(str(aside)) as store:
        assert (await store.games.open_in(9))["id"] == "later"


async def test_a_restore_replaces_a_damaged_file_but_never_with_one(filled, tmp_path):
    damaged, before = tmp_path / "damaged.db", await every_row(str(filled))
    damaged.write_bytes(filled.read_bytes()[:50_000])
    for bad, cause in ((damaged, "damaged"), (tmp_path / "missing.db", "no Sitrep database")):
        with pytest.raises(StartupError, match=cause):
            await restore(bad, str(filled))
    await restore(filled, str(damaged))
    assert await every_row(str(damaged)) == await every_row(str(filled)) == before


async def test_a_running_bots_file_is_neither_restored_nor_moved(filled):
    with sole_use(database_url(str(filled))):
        for job in (restore(filled, str(filled)), move(str(filled), "postgresql://127.0.0.1/unused")):
            with pytest.raises(StartupError, match="already running"):
                await job


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("filled.db", "the database itself"),
        ("filled.db-wal", "the database itself"),
        ("notes.txt", "not an earlier backup"),
        (".", "not an earlier backup"),
        ("missing/copy.db", "cannot be written"),
    ],
)
async def test_a_backup_overwrites_nothing_else(filled, tmp_path, name, cause):
    (tmp_path / "notes.txt").write_text("Bring dice")
    with pytest.raises(StartupError, match=cause):
        await back_up(str(filled), tmp_path / name)
    assert (tmp_path / "notes.txt").read_text() == "Bring dice"


async def test_no_backup_is_made_of_nothing(url, tmp_path):
    with pytest.raises(StartupError, match=r"no Sitrep database|is empty"):
        await back_up(url, tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == []


async def test_a_move_copies_everything_once(filled, postgres):
    original = filled.read_bytes()
    async with open_store(postgres) as store:  # As a trial start on the new database leaves it.
        await store.documents.put(BIG, "commands", "synced", "receipt", NOW)
    await move(str(filled), postgres)
    assert filled.read_bytes() == original
    with pytest.raises(StartupError, match="not empty"):
        await move(str(filled), postgres)
    assert await every_row(postgres) == await every_row(str(filled))


async def test_a_failed_move_leaves_the_target_empty(filled, postgres):
    async with open_store(str(filled)) as store:
        await store.games.commit(Change(advanced=[{"game": "a", "counter": 2**40}]))
    with pytest.raises(StartupError, match="range"):
        await move(str(filled), postgres)
    assert not any((await every_row(postgres)).values())
