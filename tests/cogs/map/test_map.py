"""A map with no other game, through its commands."""

import pytest

from bot.cli import verify
from tests.duel import everything_stored, exported


async def test_terrain_and_a_move_are_public_with_the_picture(talk, table, where):
    assert (await table()).features[0].points == ((60, 30), (80, 30), (80, 60), (60, 60))
    said = await talk("/map move piece:puig to:H5 > H9")
    assert "moves 70 cm: E5 → H5 → H9" in said.text and said.files and not said.private and not said.pings
    assert (await where())["Puig"] == (75, 85)
    assert "already there" in (await talk("/map move piece:Puig to:H9")).text
    said = await talk("/map terrain", "fill kind=hedge from=A1 to=C1 > C3 name=@everyone")
    assert said.pings == ["ben"] and (await table()).features[1].points == ((5, 5), (25, 5), (25, 25))
    await talk("/map remove piece:wood")
    assert [each.kind for each in (await table()).features] == ["hedge"]
    assert "moves 70 cm" in (await talk("/game log")).text


async def test_an_onlooker_looks_measures_and_rolls_but_changes_nothing(talk, table):
    before = await table()
    await talk("as carl")
    for line in ("new", "move piece:Puig to:A1", "place piece:X at:A1", "remove piece:Puig", "mark", "terrain"):
        said = await talk(f"/map {line}")
        assert said.private and "Only" in said.text
    said = await talk("/map measure from:Puig to:Hans")
    assert said.private and "37.5 cm" in said.text
    said = await talk("/map measure from:A5 to:L5")
    assert "110 cm" in said.text and "(20 cm)" in said.text
    assert "37.5 cm" in (await talk("/map measure", "pick #p1")).text
    assert (await talk("/map show around:Hans")).files
    said = await talk("click As text")
    assert said.private and "Puig · E5 (45/45)" in said.text and "Wood: G4–H6" in said.text
    assert not (await talk("/roll dice expression:2d6")).private and await table() == before


@pytest.mark.parametrize("user", ["ben", "ana"])
async def test_the_opponent_or_a_referee_corrects_once_in_public(talk, where, user):
    asked = await talk(f"as {user}", "/map move piece:Puig to:5 N")
    assert asked.private and (await where())["Puig"] == (45, 45)
    button = talk.button_id(asked.last, "Correct it")
    said = await talk("click Correct it")
    assert "Correction" in said.text and said.pings == ["zoe"]
    assert "Already done" in (await talk.click_id(button)).text and (await where())["Puig"] == (45, 40)
    assert (await talk("/map remove piece:Puig", "click Correct it")).pings == ["zoe"] and "Puig" not in await where()


async def test_moves_by_taps_are_private_until_committed_once(talk, where):
    await talk("/map place piece:Soler at:G9")
    before = await where()
    await talk("/map move", "pick #p1", "pick 10", "pick #p2", "restart", "pick #p3")
    tried = await talk("pick North")
    assert tried.private and tried.files and await where() == before
    button = talk.button_id(tried.last, "Commit")
    assert "moves 10 cm" in (await talk("click Commit")).text
    assert "Already done" in (await talk.click_id(button)).text
    assert await where() == {**before, "Puig": (45, 55), "Soler": (65, 70)}
    await talk("/game undo")
    assert await where() == before


async def test_a_try_is_shown_again_if_its_target_has_moved(talk, where):
    await talk("/map move piece:Puig to:10 toward Hans try:true", "as ben", "/map move piece:Hans to:A5", "as zoe")
    said = await talk("click Commit")
    assert said.private and "has changed" in said.text and (await where())["Puig"] == (45, 45)
    await talk("click Commit")
    assert (await where())["Puig"] == (35, 45)


async def test_a_form_is_applied_whole_or_not_at_all(talk, where):
    await talk("/map place", r'fill lines="Soler: A1\nVila B1\nHans = C1"')
    before = await where()
    assert before["Vila"] == (15, 5) and len((await talk.game()).state.tabletop.pieces) == 5
    said = await talk("/map move", "click Several at once", r'fill lines="Puig: 5 N\nSoler: 20 N\nVila:"')
    assert said.private and "off the table" in said.text and await where() == before
    assert "Soler: 20 N" in (await talk("click Edit my lines")).text
    await talk(r'fill lines="Puig: 5 N\nSoler 20 S\nVila:"')
    assert await where() == {**before, "Puig": (45, 40), "Soler": (5, 25)}


async def test_the_limit_of_pieces(talk, where):
    lines = "\\n".join(f"x{n}: A1" for n in range(199))
    assert "holds 200 pieces" in (await talk("/map place", f'fill lines="{lines}"')).text and len(await where()) == 2


async def test_markers(talk, table):
    await talk("/map mark piece:Puig marker:Atrincherado", "/map mark piece:Puig marker:No ammo")
    assert "already has" in (await talk("/map mark piece:Puig marker:dug in")).text
    await talk("/map mark", "pick #p1", "pick pinned", "/map remove piece:Puig marker:no ammo")
    assert (await table()).pieces[0].markers == ("dug-in", "pinned")
    await talk("/map remove", "pick #p1")
    assert [piece.name for piece in (await table()).pieces] == ["Hans"]


async def test_each_player_sees_what_changed_since_they_acted(talk, table):
    await talk("/map move piece:Puig to:E4", "/map move piece:Puig to:E3")
    assert [trail.path[-1] for trail in (await table()).trails_for(1)] == [(45, 85), (45, 35), (45, 25)]
    assert (await talk("click Pass the turn")).pings == ["ben"]
    assert not (await table()).trails_for(0)


async def test_suggestions_work_as_labels_and_as_values(talk, table):
    assert await talk.suggestions("/map move", "piece", "pu") == {"#p1": "Puig · E5"}
    offered = await talk.suggestions("/map move piece:Puig", "to", "10 toward h")
    assert "10 toward Hans · E9" in offered
    assert "10 North" in await talk.suggestions("/map move piece:Puig", "to", "10")
    assert "moves 10 cm" in (await talk("/map move piece:Puig · E5 to:10 toward Hans · E9")).text
    assert "moves 5 cm" in (await talk("/map move piece:Pug to:5 N", "click Puig")).text


async def test_a_new_map_asks_first_and_can_be_undone(talk, table):
    assert (await talk("/map new size:6x4")).private
    await talk("/map new size:6x4 ft")
    said = await talk("click Replace the map")
    assert "72 × 48″" in said.text and said.pings == ["ben"] and not (await table()).pieces
    await talk("/game undo")
    assert len((await table()).pieces) == 2


@pytest.mark.parametrize(
    ("code", "to", "words"), [("es", "7,5 hacia Hans", "mueve 7,5 cm"), ("ca", "7,5 cap al sud", "mou 7,5 cm")]
)
async def test_in_spanish_and_catalan(talk, where, code, to, words):
    await talk("as ana", f"/settings language language:{code}", "as zoe")
    assert words in (await talk(f"/mapa mover pieza:Puig hasta:{to}")).text and (await where())["Puig"] == (45, 52.5)


async def test_export_import_erasure_and_proof(talk, table, tmp_path):
    await talk("/map terrain kind:ruins from:A1 name:Zoes-Farm", "/map mark piece:Puig marker:Zoes-Word")
    await talk("/map place piece:Zoes-Flag at:B2 symbol:objective", "as ben", "/map measure from:Puig")
    await talk("/map move piece:#p1 to:E4", "click Correct it", "as zoe")
    before, path = await table(), await exported(talk, tmp_path)
    await talk("in table-2", f"/game import file:{path}", "restart")
    assert await table() == before
    await talk("/privacy", "click Erase my data", "click Erase it for good", "as ben")
    stored = (await everything_stored(talk)).lower()
    assert "zoe" not in stored and "puig" not in stored and "hans" in stored
    await talk("/game log all:true", "/map move piece:Hans to:A9", "/game end", "click End the game")
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED
