"""`/map replay`."""

import io
import random

from PIL import Image

from bot.present.drawing.output import gif
from bot.tabletop.play.map_user import shown_table
from bot.tabletop.play.replay import scenes, snapshots_since


async def steps(talk, user=None, most=32):
    game = await talk.game()
    kind, table = shown_table(game)
    snapshots = await snapshots_since(talk.club.bot.store, game, user and talk.club.member(user).id)
    return [[(each.what, *each.path) for each in scene.trails] for scene in scenes(kind, snapshots, table, most)[1:]]


async def test_my_replay_is_private_follows_the_path_and_leaves_out_what_was_undone(talk, table):
    await talk("/map move piece:Puig to:E4", "as ben", "/map move piece:Hans to:A1", "/game undo")
    await talk("/map move piece:Hans to:H9 > H8", "/roll dice expression:d6", "/map remove piece:Hans", "restart")
    assert await steps(talk, "zoe") == [[("moved", (45, 85), (75, 85), (75, 75))], [("removed", (75, 75))]]
    said = await talk("as zoe", "/map replay")
    assert said.private and Image.open(io.BytesIO(said.files["replay.gif"])).n_frames == 1 + 5 + 2


async def test_with_nothing_new_the_whole_game_is_offered_for_the_channel(talk, table):
    said = await talk("/map move piece:Puig to:E4", "/map show", "click Replay")
    assert said.last.private and "Nothing has changed" in said.last.text
    whole = await talk("click Post the whole game")
    assert not whole.last.private and "replay.gif" in whole.files
    assert await steps(talk) == [[], [("placed", (45, 45))], [("placed", (45, 85))], [("moved", (45, 45), (45, 35))]]


async def test_a_long_game_is_thinned_and_starts_at_its_latest_table(talk, table):
    await talk("/map new size:90", "click Replace the map", "/map place piece:Puig at:A1")
    await talk(*(f"/map move piece:Puig to:{column}1" for column in "BCDEF"))
    assert await steps(talk, most=3) == [[("placed", (25, 5))], [("moved", (25, 5), (55, 5))]]


async def test_no_map_or_a_new_one_has_nothing_to_replay(talk):
    assert "no map" in (await talk("/map replay")).text
    said = await talk("/map new", "/map replay whole:true")
    assert said.last.private and "nothing to replay" in said.last.text


def test_a_film_that_is_too_large_loses_frames_but_not_its_first_or_last():
    rng = random.Random(1)
    frames = [(Image.frombytes("L", (50, 50), rng.randbytes(2500)), 100) for _ in range(32)]
    data = gif(frames, 30_000)
    film = Image.open(io.BytesIO(data))
    assert len(data) <= 30_000 and 2 < film.n_frames < 32
    for index, (image, _time) in ((0, frames[0]), (film.n_frames - 1, frames[-1])):
        film.seek(index)
        assert film.convert("L").tobytes() == image.tobytes()


async def test_a_skirmishs_own_units_are_replayed(talk):
    await talk("/game new opponent:ben", "/squad add name:Puig tv:4", "/map new", "/map place piece:Puig at:E5")
    await talk("/map move piece:Puig to:E4", "as ben")
    assert await steps(talk, "ben") == [[("placed", (45, 45))], [("moved", (45, 45), (45, 35))]]
    assert "replay.gif" in (await talk("/map replay")).files
