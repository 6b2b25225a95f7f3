"""No quota counts moves, so a game keeps only the latest of its very large undo snapshots."""

import json
from dataclasses import replace
from math import cos, sin, tau
from random import Random

import pytest

from bot.play.game import Actor, Step
from bot.tabletop.rules.model import Feature, Piece, Zone

KEPT = 2
SQUARES = "C3", "D4", "E5", "F6"


def ring(random, corners):
    x, y = random.uniform(5, 115), random.uniform(5, 115)
    return tuple(
        (round(x + 2 * cos(tau * n / corners), 3), round(y + 2 * sin(tau * n / corners), 3)) for n in range(corners)
    )


def most_terrain(table, random):
    """As `/map terrain` allowed in release 2."""
    return replace(table, features=tuple(Feature(n, "crops", ring(random, 64)) for n in range(1, 151)))


def most_words(table, random):
    def word(size):
        return "".join(chr(0x4E00 + random.randrange(20_000)) for _letter in range(size))

    named = (Piece(f"p{n}", word(40), 0, (n, 115), markers=tuple(word(20) for _ in range(6))) for n in range(2, 120))
    return replace(table, pieces=(*table.pieces, *named), last_id=120)


def zones_of_an_edited_file(table, random):
    return replace(table, zones=tuple(Zone(ring(random, 400), holes=(ring(random, 400),)) for _zone in range(12)))


@pytest.fixture
def few_kept(monkeypatch):
    """Each move draws a picture, so most of these tests keep fewer than the bot does."""
    monkeypatch.setattr("bot.store.games.LARGE_SNAPSHOTS_KEPT", KEPT)


async def stored_with(talk, enlarge):
    await talk("/map new", "/map place piece:Tiger at:B2")
    first = (await talk.events())[0]

    def enlarged(game, _dice):
        state = replace(game.state, tabletop=enlarge(game.state.tabletop, Random(0)))
        return Step(first.action, None, first.data, state)

    await talk.club.bot.play.record(Actor(first.user_id, "ana", talk.channel.id, None, 1, talk.now), enlarged)


async def move(talk, *squares):
    await talk(*(f"/map move piece:Tiger to:{each}" for each in squares))


async def export(talk, path):
    path.write_bytes(next(data for name, data in (await talk("/game export")).files.items() if ".json" in name))
    return path


async def position(talk):
    return (await talk.game()).state.tabletop.piece("p1").at


async def large_snapshots(talk):
    return [event.seq for event in await talk.events() if len(event.before or b"") > 40_000]


@pytest.mark.parametrize("enlarge", [most_terrain, most_words, zones_of_an_edited_file])
async def test_moves_store_no_more_once_enough_are_kept(few_kept, talk, enlarge):
    await stored_with(talk, enlarge)
    await move(talk, *SQUARES)
    assert await large_snapshots(talk) == [6, 7]
    await talk("/game undo", "/map move piece:Tiger to:G7", "/game undo", "/map move piece:Tiger to:H8")
    assert await large_snapshots(talk) == [9, 11]


async def test_a_usual_map_keeps_every_position(few_kept, talk):
    await talk("/map new terrain:village", "/map place piece:Tiger at:B2")
    await move(talk, *SQUARES)
    await talk(*["/game undo"] * len(SQUARES))
    assert await position(talk) == (15, 15)


async def test_undo_goes_back_twenty_changes_and_says_why_no_further(talk):
    await stored_with(talk, most_words)
    first = (await talk.events())[0]
    for number in range(1, 23):

        def shifted(game, _dice, x=number):
            table = game.state.tabletop
            table = table.with_piece(replace(table.piece("p1"), at=(x, 15)))
            return Step(first.action, None, first.data, replace(game.state, tabletop=table))

        await talk.club.bot.play.record(
            Actor(first.user_id, "ana", talk.channel.id, None, 1 + number, talk.now), shifted
        )
    for number in range(20):
        await talk.club.bot.play.undo(
            Actor(first.user_id, "ana", talk.channel.id, None, 50 + number, talk.now), lambda *_: None
        )
    said = await talk("/game undo")
    assert said.private and "only its last 20 positions" in said.text
    assert await position(talk) == (2, 15)


async def test_the_largest_map_of_release_2_imports_whole_and_plays_on(few_kept, talk, tmp_path):
    await stored_with(talk, most_terrain)
    await move(talk, *SQUARES)
    table, path = (await talk.game()).state.tabletop, await export(talk, tmp_path / "game.json")
    assert [bool(each["before"]) for each in json.loads(path.read_bytes())["events"]] == [False] * 5 + [True] * 2
    said = await talk("in table-2", f"/game import file:{path}")
    assert "⚠️" not in said.text and (await talk.game()).state.tabletop == table
    await move(talk, "G7", "H8", "J9")
    assert len(await large_snapshots(talk)) == KEPT


async def test_an_export_older_than_what_is_kept_is_not_called_edited(few_kept, talk, tmp_path):
    await stored_with(talk, most_words)
    await move(talk, SQUARES[0])
    path = await export(talk, tmp_path / "game.json")
    await move(talk, *SQUARES[1:])
    said = await talk("in table-2", f"/game import file:{path}")
    assert "could not compare" in said.text and "not the original" not in said.text


async def test_the_replay_the_report_and_erasure_pass_over_what_was_dropped(few_kept, talk):
    await stored_with(talk, most_words)
    await move(talk, *SQUARES)
    assert "battle-report.jpg" in (await talk("/game report")).files
    assert "replay.gif" in (await talk("click Replay")).files
    await talk("as ben", "/map place piece:Sherman at:J2")
    await talk("/privacy", "click Erase my data", "click Erase it for good")
    assert "Sherman" not in {each.name for each in (await talk.game()).state.tabletop.pieces}
