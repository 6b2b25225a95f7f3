from datetime import timedelta

from bot.store import history
from bot.store.documents import BRIEF_LIFE, DraftGroup
from bot.store.games import Change
from bot.store.tables import EVENTS
from bot.store.usage import MB, Use
from tests.store.rows import BIG, NOW, ODD, event, fill, game


async def test_each_use_is_counted_for_its_user_and_its_server(store):
    await fill(store)
    await store.documents.draft(BIG, "not counted", NOW)
    expected = {Use.IMPORTS: 64 * MB, Use.IN_GAMES: 256 + 100 + 256, Use.SAVED: len('{"models":[""]}') + len(ODD) + 1}
    assert await store.usage.of_user(BIG) == expected == await store.usage.of_server(BIG)
    assert not (await store.usage.of_user(1)).total()


async def test_a_new_draft_pushes_out_only_the_oldest_of_its_own_user_and_shelf(store):
    documents = store.documents
    kept = [await documents.draft(BIG, "score", NOW, DraftGroup.ASKED), await documents.draft(BIG, "panel", NOW)]
    other = await documents.draft(1, "theirs", NOW, DraftGroup.BRIEF)
    brief = [await documents.draft(BIG, n, NOW + timedelta(seconds=n), DraftGroup.BRIEF) for n in range(25)]
    assert set(await documents.names(BIG, "draft")) == {*kept, *brief[5:]}
    assert await documents.names(1, "draft") == [other]
    assert await documents.sweep(NOW + BRIEF_LIFE + timedelta(seconds=23)) == NOW + BRIEF_LIFE + timedelta(seconds=24)
    assert set(await documents.names(BIG, "draft")) == {*kept, brief[-1]}


async def test_large_drafts_push_each_other_out(store):
    names = [await store.documents.draft(BIG, "x" * 900_000, NOW + timedelta(seconds=n)) for n in range(4)]
    assert await store.documents.names(BIG, "draft") == [names[3], names[2]]


async def test_a_log_is_read_in_pieces_of_bounded_weight(store):
    heavy = [event(seq, text="x" * 400_000).row("a", None) for seq in range(1, 8)]
    await store.games.commit(Change(created=[game("a", 1)], events=heavy))
    read = history.pieces(store.database, "a", [EVENTS.c.seq, EVENTS.c.data])
    assert [[row["seq"] for row in piece] async for piece in read] == [[1, 2, 3], [4, 5, 6], [7]]
    assert [each.seq for each in await history.recent(store.database, "a", 7, 100)] == [6, 7]
    assert [each.seq for each in await history.events_between(store.database, "a", 2, 6)] == [2, 3, 4, 5, 6]
