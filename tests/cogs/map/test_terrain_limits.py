"""A table takes only so much terrain, a full one holds nobody up, and one that is stored with more plays on."""

import threading
from dataclasses import replace
from math import cos, sin, tau

import pytest

from bot.play.game import Actor, Step
from bot.present.drawing.sheet import Sheet
from bot.rules.dice.source import SeededDice
from bot.tabletop.play.moves import move_step
from bot.tabletop.present.cards import changed_card
from bot.tabletop.present.picture import tokens
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.layouts import LAYOUTS, random_layout, ready_layout
from bot.tabletop.rules.limits import laps
from bot.tabletop.rules.model import MAX_CORNERS, MAX_LAPS, Feature, Tabletop, Trail

RING = tuple((round(9 + 4 * cos(tau * n / 51), 2), round(9 + 4 * sin(tau * n / 51), 2)) for n in range(51))


async def stored_with(talk, outlines):
    """A map of 120 cm a side, whose edge is 480 cm long."""
    await talk("/map new", "/map place piece:Tiger at:B2")
    first = (await talk.events())[0]
    features = tuple(Feature(number, "crops", points) for number, points in enumerate(outlines, 1))

    def filled(game, _dice):
        state = replace(game.state, tabletop=replace(game.state.tabletop, features=features))
        return Step(first.action, None, first.data, state, undoable=False)

    await talk.club.bot.play.record(Actor(first.user_id, "ana", talk.channel.id, None, 1, talk.now), filled)


def squares(count):
    """Each is 400 cm round."""
    return [((n, 0), (n + 100, 0), (n + 100, 100), (n, 100)) for n in range(count)]


async def test_outlines_may_go_ten_times_round_the_table(talk):
    await stored_with(talk, squares(11))
    assert not (await talk("/map terrain kind:wood from:A1 to:J10")).private
    said = await talk("/map terrain kind:wood from:L12")
    assert said.private and "round the table more than 10 times" in said.text
    assert len((await talk.game()).state.tabletop.features) == 12


async def test_terrain_has_2000_points_in_all(talk):
    await stored_with(talk, [RING] * 39)
    assert not (await talk("/map terrain kind:wood from:F6", "/map terrain kind:wood from:H8")).private
    said = await talk("/map terrain kind:wood from:J10")
    assert said.private and "2000 points in all" in said.text.replace(",", "")
    assert not (await talk("/map terrain kind:wall from:A1 to:A3")).private


@pytest.mark.parametrize("rings, saved", [(39, True), (40, False)])
async def test_a_stored_map_with_more_points_is_no_layout_for_new_ones(talk, rings, saved):
    await stored_with(talk, [RING] * rings)
    said = await talk("/map save name:Dense")
    assert ("2000 points in all" not in said.text.replace(",", "")) == saved
    assert ("Dense" in str(await talk.suggestions("/map new", "terrain"))) == saved


@pytest.mark.parametrize("count, imports", [(12, True), (13, False)])
async def test_a_stored_map_with_more_plays_on_but_does_not_import(talk, tmp_path, count, imports):
    await stored_with(talk, squares(count))
    talk.club.bot.play.channels.forget(talk.channel.id)
    assert not (await talk("/map move piece:Tiger to:C3")).private
    files = (await talk("/game export")).files
    (path := tmp_path / "game.json").write_bytes(next(data for name, data in files.items() if ".json" in name))
    said = await talk("in table-2", f"/game import file:{path}")
    assert ("too much terrain" not in said.text, await talk.game() is not None) == (imports, imports)


@pytest.mark.parametrize("table", [Tabletop(20, 20), Tabletop(260, 260), Tabletop(260, 20), Tabletop(72, 48, "in")])
def test_our_layouts_leave_room(table):
    ready = (ready_layout(key, table) for key in LAYOUTS)
    for features in (*ready, *(random_layout(table, SeededDice(seed)) for seed in range(5))):
        assert laps(replace(table, features=features)) < 0.6 * MAX_LAPS
        assert sum(len(each.points) for each in features) < MAX_CORNERS / 2


@pytest.mark.parametrize("rings, on_the_loop", [(1, True), (39, False)])
async def test_a_large_games_steps_and_cards_leave_the_event_loop(talk, monkeypatch, rings, on_the_loop):
    def noting(function):
        def noted(*args):
            threads.append(threading.current_thread())
            return function(*args)

        return noted

    threads = []
    await stored_with(talk, [RING] * rings)
    monkeypatch.setattr("cogs.map.moving.move_step", noting(move_step))
    monkeypatch.setattr("cogs.map.moving.changed_card", noting(changed_card))
    await talk("/map move piece:Tiger to:C3")
    assert [each is threading.current_thread() for each in threads] == [on_the_loop] * 2


@pytest.mark.parametrize("reach, drawn", [(20, 40), (59, 16), (119, 4)])
def test_a_picture_has_fewer_arrows_if_they_cross_the_table(monkeypatch, reach, drawn):
    routes = []
    monkeypatch.setattr(tokens, "draw_route", lambda *args, **_more: routes.append(args))
    trails = [Trail(f"p{n}", 0, ((0, 0), (reach, reach))) for n in range(50)]
    tokens.draw_trails(Sheet(10, 10), View.of(Tabletop(120, 120)), trails, [])
    assert len(routes) == drawn
