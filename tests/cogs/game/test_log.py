import re

import pytest
from sqlalchemy import event

from tests.databases import TALK_ON

pytestmark = pytest.mark.usefixtures("with_toys")


def entries(said):
    return [int(n) for n in re.findall(r"^\*\*(\d+) · ", said.text, re.M)]


async def test_it_starts_at_my_last_action_and_pages_both_ways(talk):
    await talk("/duel new against:ben", *["/duel wait"] * 2, "as ben", *["/duel wait"] * 10, "as ana")
    said = await talk("/game log")
    assert said.private and "Since you last acted" in said.text and entries(said) == [*range(3, 11)]
    said = await talk("click Later")
    assert said.last.edited and entries(said) == [11, 12, 13] and said.buttons == ["First", "Earlier"]
    assert entries(await talk("restart", "click Earlier")) == [*range(3, 11)]
    said = await talk("click First")
    assert entries(said) == [*range(1, 9)] and (await talk.game()).fingerprint in said.hashes
    assert entries(await talk("click Latest")) == [*range(6, 14)]
    assert entries(await talk("/game log entry:12")) == [12, 13]
    assert "no entry 14" in (await talk("/game log entry:14")).text
    for reader in ("ben", "carl"):
        assert entries(await talk(f"as {reader}", "click Log")) == [*range(6, 14)]


async def test_long_entries_make_shorter_pages_and_none_is_skipped(talk):
    await talk("/duel new against:ben", *[f"/duel wait note:{'x' * 1500}"] * 5)
    assert entries(await talk("/game log all:true")) == [1, 2, 3]
    assert entries(await talk("click Later")) == [4, 5]
    assert entries(await talk("click Earlier")) == [1, 2, 3]


async def test_a_closed_game_is_read_until_something_new_happens_and_only_in_its_channel(talk):
    assert "The log is empty" in (await talk("/game log")).text
    await talk("/duel loose")
    game = await talk.game()
    assert "Closed the game" in (await talk("/game end", "/game log")).text
    assert "Closed the game" not in (await talk("/duel loose", "/game log")).text
    assert entries(await talk("/duel loose", "/game end", "/game log")) == [1, 2, 3]
    await talk("in table-2")
    for action in ("log.from", "export", "luck"):
        said = await talk.click_id(f"sr:game.{action}::0:{game.id}" + ":1" * (action == "log.from"))
        assert "not stored for this channel" in said.text


@pytest.mark.skipif(TALK_ON != "sqlite", reason="reads SQLite's query plans")
async def test_a_page_reads_the_log_only_through_narrow_index_ranges(talk):
    await talk("/duel loose", "/duel loose", "/game undo")
    database, asked = talk.club.bot.store.database, []

    def note(connection, cursor, statement, parameters, context, many):
        if "FROM event" in statement:
            asked.append((statement, parameters))

    event.listen(database.reader, "before_cursor_execute", note)
    await talk("/game log")
    event.remove(database.reader, "before_cursor_execute", note)
    async with database.engine.connect() as connection:
        plans = [
            (await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values)).first()[-1] for sql, values in asked
        ]
    assert [plan[plan.index("(") :] for plan in plans] == [
        "(channel_id=?)",
        "(user_id=? AND game_id=?)",
        "(game_id=? AND seq>? AND seq<?)",
        "(game_id=? AND data=?)",
    ]
