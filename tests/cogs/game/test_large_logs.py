"""The largest files that real play makes go through, and those made to be large cost little memory."""

import gc
import gzip
import tracemalloc
from contextlib import contextmanager
from dataclasses import replace
from math import cos, sin, tau

import pytest

from bot.errors import Refusal
from bot.play import archive, proof
from bot.play.game import Actor, Step, chained
from bot.play.user_export import instalments
from bot.store.records import Secret
from bot.tabletop.rules.model import MAX_OUTLINE, Feature, Piece
from tests.duel import exported

MB = 2**20


@contextmanager
def memory_under(most):
    """simcord keeps each future's result in a cycle, so the collector runs often, whatever an earlier test has set."""
    thresholds = gc.get_threshold()
    gc.set_threshold(700, 10, 10)
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most
    finally:
        tracemalloc.stop()
        gc.set_threshold(*thresholds)


async def repeated_roll(talk, folder, count, **data):
    """A file with so many copies of one real roll, and a valid digest."""
    await talk("/roll dice expression:2d6")
    real = archive.read((await exported(talk, folder)).read_bytes())
    roll, events, digest = real.events[0], [], ""
    for position in range(count):
        events.append(replace(roll, seq=position + 1, counter=2 * position, data={**roll.data, **data}))
        digest = chained(digest, events[-1])
    own = real.own.model_copy(update={"last": count, "digest": digest})
    made = archive.Archive(real.head.model_copy(update={"stretches": (own,)}), None, events)
    with gzip.open(path := folder / "made.json.gz", "wb", 1) as file:
        file.writelines(archive.lines(made))
    return path


@pytest.mark.parametrize("start", ["", "🎲"])
async def test_notes_of_260_kb_are_refused_in_little_memory(talk, tmp_path, start):
    path = await repeated_roll(talk, tmp_path, 255, note=start + "x" * 260_000)
    with memory_under(20 * MB), pytest.raises(Refusal, match="damaged"):
        archive.read(path.read_bytes())
    said = await talk("in table-2", f"/game import file:{path}")
    assert "events.0.data" in said.text and await talk.game() is None


async def test_imported_text_may_be_as_long_as_typed_text_and_no_longer(talk, tmp_path):
    for key, longest in (("label", 100), ("note", 1000), ("text", 1000), ("other", 6000)):
        await talk(f"in {key}")
        assert archive.read((await repeated_roll(talk, tmp_path, 1, **{key: "🎲" * longest})).read_bytes())
        for value in ("x" * (longest + 1), [{"x" * (longest + 1): 1}]):
            with pytest.raises(Refusal, match="damaged"):
                archive.read((await repeated_roll(talk, tmp_path, 1, **{key: value})).read_bytes())


async def test_a_heavy_log_within_the_limits_is_never_in_memory_whole(talk, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.play.user_export.MAX_BYTES", MB)
    monkeypatch.setattr("bot.play.archive.MAX_BYTES", MB)
    path = await repeated_roll(talk, tmp_path, 100, note=["🎲" + "x" * 999] * 250)  # 100 MB as Python's strings.
    await talk("/game luck")  # Loads the fonts.
    with memory_under(40 * MB):
        assert "imported a game" in (await talk("in table-2", f"/game import file:{path}")).text
        await talk("/game luck")
        assert not proof.check(archive.read((await exported(talk, tmp_path)).read_bytes())).faults
        me = Actor(talk.club.member("ana").id, "ana", 1, None, 1, talk.now)
        assert sum([len(part) async for each in instalments(talk.club.bot.play, me) for part in each.parts]) > 23 * MB
        assert "is erased" in (await talk("/privacy", "click Erase my data", "click Erase it for good")).text


async def test_a_log_of_50_000_rolls_imports(talk, tmp_path):
    path = await repeated_roll(talk, tmp_path, 50_000)
    await talk("in table-2", f"/game import file:{path}")
    game = await talk.game()
    assert game.seq == 50_001 and (await talk.club.bot.store.games.event(game.id, 50_000)).counter == 99_998


async def test_a_full_map_imports_with_its_undo(talk, tmp_path):
    def ring(x, y):
        angles = (tau * corner / MAX_OUTLINE for corner in range(MAX_OUTLINE))
        return tuple((round(x + 3 * cos(angle), 2), round(y + 3 * sin(angle), 2)) for angle in angles)

    features = tuple(Feature(n, "wood", ring(5 + 6 * (n % 15), 5 + 7 * (n // 15)), f"{n:🌲>40}") for n in range(150))
    pieces = tuple(Piece(f"p{n}", f"{n:ñ>40}", n % 2, (2 + 4 * (n % 20), 2 + 7 * (n // 20))) for n in range(200))

    def filled(game, _dice):
        table = replace(game.state.tabletop, features=features, pieces=pieces, last_id=200)
        return Step(first.action, None, first.data, replace(game.state, tabletop=table), undoable=False)

    await talk("/map new")
    (first,) = await talk.events()
    await talk.club.bot.play.record(Actor(first.user_id, "ana", talk.channel.id, None, 1, talk.now), filled)
    full = (await talk.game()).state
    await talk(f"/map move piece:{pieces[0].name} to:C3")
    moved, path = (await talk.game()).state, await exported(talk, tmp_path)
    await talk("in table-2", f"/game import file:{path}")
    assert (await talk.game()).state == moved != full
    await talk("/game undo")
    assert (await talk.game()).state.tabletop.pieces == pieces


async def test_my_sealed_lists_come_in_instalments_and_keep_their_numbers(talk, monkeypatch):
    monkeypatch.setattr("bot.play.user_export.MAX_BYTES", 5000)
    await talk("/roll dice expression:2d6")
    me = Actor(talk.club.member("ana").id, "ana", talk.channel.id, None, 1, talk.now)
    sealed = [Secret(str(n), me.user_id, "list.txt", bytes([n]) * 3000) for n in range(3)]
    await talk.club.bot.play.record(me, lambda _game, _dice: Step("test.seal", None, secrets=sealed))
    said = await talk("/privacy", "click Export my data")
    assert {said.files[f"sealed-{n}.txt"] for n in (1, 2, 3)} == {each.data for each in sealed} and len(said) == 3
