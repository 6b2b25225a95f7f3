import asyncio
from copy import copy
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.play import quotas
from bot.store.usage import Quotas, Use
from cogs.missions import opening
from tests.duel import everything_stored, exported

pytestmark = pytest.mark.usefixtures("with_toys")

END = ("/game end", "click End the game")
CLEAR = ("/privacy", "click Storage", "click Delete my closed imports", "click Delete them")


def usage(talk):
    return talk.club.bot.store.usage


async def used(talk, name):
    return (await usage(talk).of_user(talk.club.member(name).id)).total()


async def importing(talk, folder):
    """The line that imports a duel between ben and carl."""
    await talk("as carl", "as ben", "/duel new against:carl", "/duel wait note:Keepsake")
    return f"/game import file:{await exported(talk, folder)}"


async def test_a_full_user_is_refused_plays_on_and_can_make_room(talk, tmp_path):
    line = await importing(talk, tmp_path)
    await talk("in table-2", line)
    usage(talk).quotas = Quotas(user=await used(talk, "ben") + 10)
    refused = await talk("in table-3", line)
    assert refused.private and "that you may store" in refused.text and await talk.game() is None
    assert "Open games that take up room" in (await talk("click Make room")).text
    await talk("in table-2", "/duel loose", "/duel lunge")
    assert len(await talk.events()) == 5
    assert "Imports deleted: 1" in (await talk(*END, *CLEAR)).text
    assert await used(talk, "ben") == 0 and (await everything_stored(talk)).count("Keepsake") == 1
    assert "imported a game" in (await talk("in table-3", line)).text


async def test_an_import_that_the_opponent_played_on_stays_and_leaves_its_importers_count(talk, tmp_path):
    await talk("in table-2", "as ben")
    line = await importing(talk, tmp_path)
    await talk("in table-3", line, "as carl", "/duel wait note:Mine", "as ben", *END)
    said = await talk("as carl", "click Agree to end it", "as ben", *CLEAR)
    assert "Kept because others played in them: 1" in said.text and await used(talk, "ben") == 0
    assert "Mine" in (await talk("/game log all:true")).text


async def test_a_full_server_refuses_everyone_until_an_organiser_makes_room(talk, tmp_path):
    line = await importing(talk, tmp_path)
    await talk("in table-2", line, *END)
    usage(talk).quotas = Quotas(server=await used(talk, "ben") + 10)
    assert "this server may store" in (await talk("as carl", "in table-3", line)).text
    assert not (await talk("click Make room")).buttons
    question = await talk("as ana", "/privacy", "click Storage", "click Delete the server's closed imports")
    button = talk.button_id(question.last, "Delete them")
    await talk("as carl")
    assert "Only an organiser" in (await talk.click_id(button)).text
    await talk("as ana")
    assert "Imports deleted: 1" in (await talk.click_id(button)).text
    assert "imported a game" in (await talk("as carl", line)).text


async def test_sealed_lists_count_across_tables_until_their_game_ends(talk):
    usage(talk).quotas = Quotas(user=1000)
    seal = ("/mission setup mission:4 opponent:ben", f"/mission seal text:{'x' * 600}")
    await talk(*seal)
    assert "that you may store" in (await talk("in table-2", *seal)).text
    await talk("in table-1", *END, "in table-2", seal[1])
    assert await used(talk, "ana") == 600 + 32  # And its salt.


async def test_lists_sealed_at_once_stop_at_ten(talk, monkeypatch):
    seal, prepare, ready = opening._seal, opening.seals.prepare_to_seal, asyncio.Barrier(3)

    async def checked_together(*args):
        prepared = await prepare(*args)
        await ready.wait()
        return prepared

    async def three_at_once(ctx, *args):
        others = [copy(ctx) for _each in range(3)]
        for n, other in enumerate(others):
            other.actor = replace(ctx.actor, interaction_id=ctx.actor.interaction_id + n)
        first, *rest = await asyncio.gather(*(seal(other, *args) for other in others), return_exceptions=True)
        assert sum(isinstance(each, Refusal) for each in (first, *rest)) == 2
        return next(each for each in (first, *rest) if not isinstance(each, Refusal))

    await talk("/mission setup mission:4 opponent:ben", *(f"/mission seal text:{n}" for n in range(9)))
    monkeypatch.setattr(opening.seals, "prepare_to_seal", checked_together)
    monkeypatch.setattr(opening, "_seal", three_at_once)
    await talk("/mission seal text:last")
    assert len(await talk.club.bot.store.games.secret_owners((await talk.game()).id)) == 10


async def test_a_saved_list_needs_room_only_for_what_it_adds(talk):
    await talk("/game new", "/squad add name:Rifleman tv:4", "/squad save name:Paras")
    usage(talk).quotas = Quotas(user=await used(talk, "ana"))
    assert "may store" not in (await talk("/squad save name:paras")).text
    assert "may store" in (await talk("/squad save name:Guards")).text


async def test_saves_at_once_cannot_pass_a_quota_together(talk):
    store = talk.club.bot.store
    store.usage.quotas = Quotas(user=350, server=250)
    saves = [quotas.keep(store, 7, "note", str(n), "x" * 98, talk.now) for n in range(9)]
    saves += [quotas.keep_for_server(store, 8, "note", str(n), "x" * 98, talk.now) for n in range(9)]
    await asyncio.gather(*saves, return_exceptions=True)
    assert (await store.usage.of_user(7))[Use.SAVED] == 300 and (await store.usage.of_server(8))[Use.SAVED] == 200


async def test_a_corrections_request_is_gone_after_a_day(talk):
    await talk("/roll morale tv:4 mods:experiensed", "wait 20h", "/table name:terain", "wait 5h")
    stored = await everything_stored(talk)
    assert "experiensed" not in stored and "terain" in stored
    await talk("wait 20h")
    assert "terain" not in await everything_stored(talk)
