import asyncio
import hashlib
import hmac
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

import pytest
from sqlalchemy import event

from bot.errors import Refusal
from bot.play.actions import Play
from bot.play.channels import AlreadyDone, Stale
from bot.play.game import Actor, Stamp, Step
from bot.rules.dice.source import VerifiableDice
from bot.store import Store
from bot.store.migrate import migrate
from tests.toy import RACE, Race, run

serial = count(1)


def actor(channel=1, **changes):
    return replace(Actor(7, "ana", channel, 5, next(serial), datetime(2026, 1, 1, tzinfo=UTC)), **changes)


def anyone(game, event):
    pass


@pytest.fixture
async def play(tmp_path):
    store = Store(str(tmp_path / "test.db"))
    await migrate(store.database)
    play = Play(store)
    await play.start(actor(), RACE, lambda dice: Step("race.new", None, state=Race(7)))
    yield play
    await store.database.close()


def test_a_die_is_the_documented_hmac():
    seed = bytes(range(32))
    expected = [
        int(hmac.new(seed, f"{n}:99:0".encode(), hashlib.sha256).hexdigest()[:16], 16) % 6 + 1 for n in range(5, 25)
    ]
    assert VerifiableDice(seed, 5, 99).many(20) == expected


def test_a_value_in_the_uneven_tail_is_discarded():
    sides = 2**63 + 1  # Half of all values are in the tail.
    for n in range(20):
        values = (int(hmac.new(b"k", f"{n}:0:{k}".encode(), hashlib.sha256).hexdigest()[:16], 16) for k in count())
        assert VerifiableDice(b"k", n, 0).roll(sides) == next(value for value in values if value < sides) + 1


def test_the_dice_are_even():
    faces = Counter(VerifiableDice(b"seed", 0, 1).many(12_000))
    chi_square = sum((faces[face] - 2000) ** 2 / 2000 for face in range(1, 7))
    assert chi_square < 20.5  # The 0.1% point with 5 degrees of freedom.


async def test_undo_walks_back_and_the_counter_does_not(play):
    first = await play.act(actor(), RACE, run)
    await play.act(actor(), RACE, run)
    assert (await play.undo(actor(), anyone)).game.state.total == first.result
    undone = await play.undo(actor(), anyone)
    assert (undone.game.state.total, undone.game.counter, undone.game.seq) == (0, 2, 5)
    with pytest.raises(Refusal, match="nothing to undo"):
        await play.undo(actor(), anyone)


async def test_an_interaction_is_applied_once_even_by_another_process(play):
    twice = actor()
    await play.act(twice, RACE, run)
    with pytest.raises(AlreadyDone):
        await Play(play.store).act(twice, RACE, run)
    assert (await play.game(twice)).seq == 2


async def test_a_stale_copy_never_overwrites_a_newer_game(play):
    elsewhere = await Play(play.store).act(actor(), RACE, run)
    here = await play.act(actor(), RACE, run)
    assert here.game.state.total == elsewhere.result + here.result


async def test_of_simultaneous_clicks_one_acts(play):
    game = await play.game(actor())
    clicks = [play.act(actor(seen=Stamp(game.id, game.version)), RACE, run) for _click in range(20)]
    assert sum(isinstance(each, Stale) for each in await asyncio.gather(*clicks, return_exceptions=True)) == 19


def roll(game, dice):
    return Step("roll.dice", dice.roll(6))


async def test_waiting_writes_share_a_commit_and_a_clash_spoils_only_its_own(play):
    repeated = actor(2)
    await play.record(repeated, roll)
    commits = []
    event.listen(play.store.database.writer or play.store.database.engine.sync_engine, "commit", commits.append)
    actors = [repeated, *(actor(channel) for channel in range(3, 203))]
    outcomes = await asyncio.gather(*(play.record(each, roll) for each in actors), return_exceptions=True)
    assert isinstance(outcomes[0], AlreadyDone) and 0 < len(commits) < 20
    reopened = Play(play.store)
    assert [(await reopened.game(each)).seq for each in actors] == [1] * 201


async def test_a_refusal_after_rolling_stores_nothing(play):
    def refuse(race, dice):
        dice.roll(6)
        raise Refusal(RACE.missing)

    with pytest.raises(Refusal):
        await play.act(actor(), RACE, refuse)
    game = await Play(play.store).game(actor())
    assert (game.seq, game.counter) == (1, 0)


async def test_a_game_is_found_only_from_its_own_channel(play):
    closed = (await play.end(actor())).closed
    assert (await play.find(1, closed.id)).seed == closed.seed
    assert await play.find(2, closed.id) is None
