"""What all games share, on the real ones."""

import pytest

from bot.cli import verify
from tests.duel import everything_stored, exported

GAMES = {
    "skirmish": (
        "/game new opponent:ben",
        "/squad add name:Zoes-Own tv:4",
        "as ben",
        "/squad add name:Fritz tv:3",
        "/squad add name:Hans tv:3",
        "/squad add name:Otto tv:3",
        '/roll hit unit:Fritz enemy:Zoes-Own weapon:+2 cover:1 dice:"1 1 1 / 6"',
        "as zoe",
        "/game pass note:Zoes-Note",
        "/roll hit unit:Zoes-Own enemy:Fritz weapon:+10 cover:0 label:Zoes-Label",
    ),
    "solo": ("/solo new mode:table", "/solo bid amount:1", "/solo turn situation:normal"),
    "board": ("/solo new mode:board", "/solo bid amount:1", "/solo end"),
    "mission": (
        "/mission setup mission:1 opponent:ben",
        "/mission seal text:Zoes-Secret",
        "as ben",
        "/mission seal text:Bens-Secret",
        "as zoe",
        "click Roll",
    ),
}
FOR_TWO = ("skirmish", "mission")


@pytest.fixture(params=GAMES)
async def kind(request, talk):
    """Zoe's game of each kind, whose last action rolled dice."""
    await talk("as zoe", "/roll dice expression:2d6", "as carl", "/roll dice expression:2d6", "as zoe")
    for line in GAMES[request.param]:
        assert "⚠️" not in (await talk(line)).text[:2], line
    assert (await talk.game()).kind == request.param and (await talk.events())[-1].dice
    return request.param


async def undo(talk, kind):
    said = await talk("/game undo")
    if kind in FOR_TWO:
        assert said.pings == ["ben"] and "Allow undo" in said.buttons
        said = await talk("as ben", "click Allow undo")
        await talk("as zoe")
    assert "undid entry" in said.text and said.buttons


async def end(talk, kind):
    said = await talk("/game end", "click End the game")
    if kind in FOR_TWO:
        said = await talk("as ben", "click Agree to end it")
        await talk("as zoe")
    assert "Game closed" in said.text


async def test_an_imported_game_undoes_plays_on_and_verifies_like_its_original(talk, kind, tmp_path):
    original, path = await talk.game(), await exported(talk, tmp_path)
    assert original.seed.hex() not in path.read_text() and "-Secret" not in path.read_text()
    assert "original game" not in (await talk("in table-3", f"/game import file:{path}")).text
    await talk("in table-1")
    await undo(talk, kind)
    earlier = (await talk.game()).state
    assert earlier != original.state
    await end(talk, kind)
    said = await talk("in table-2", f"/game import file:{path}")
    assert "went on for 1 more entry" in said.text
    await talk("restart")
    assert (await talk.game()).state == original.state
    await undo(talk, kind)
    assert (await talk.game()).state == earlier
    await talk(GAMES[kind][-1])
    assert (await talk.events())[-1].dice
    await end(talk, kind)
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED


async def test_erasure_leaves_nothing_of_a_player_and_the_dice_verify(talk, kind, tmp_path):
    traces = ("zoe", str(talk.actor.id))
    await talk("/privacy", "click Erase my data", "click Erase it for good", "as ben")
    stored = (await everything_stored(talk)).lower()
    assert not [line for line in stored.splitlines() if any(trace in line for trace in traces)]
    await talk("/game status", "/game log all:true", "/game luck")
    if kind in FOR_TWO:
        assert "undid entry" in (await talk("/game undo")).text
        await talk("/game end", "click End the game")
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED


async def test_only_a_game_for_two_sends_reminders(talk, kind):
    game, said = await talk.game(), await talk("wait 2d")
    awaited = [name for name in ("ben", "zoe") if talk.club.member(name).id in game.awaited]
    assert sorted(said.pings) == (awaited if kind in FOR_TWO else []) and bool(said.buttons) == (kind in FOR_TWO)
    assert "1 game is waiting" in (await talk(f"as {awaited[0]}", "/game mine")).text


@pytest.mark.parametrize("kind", ["mission"], indirect=True)
@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("es", ["Registro de la partida", "dados", "Partida exportada", "te espera", "Estás ausente", "Qué guarda"]),
        ("ca", ["Registre de la partida", "daus", "Partida exportada", "t'espera", "Estàs absent", "Què desa"]),
    ],
)
async def test_the_commands_speak_spanish_and_catalan(talk, kind, language, words):
    await talk("as ana", f"/settings language language:{language}", "as zoe")
    lines = ("/game log all:true", "/game luck", "/game export", "/game mine", "/game away", "/privacy")
    for line, word in zip(lines, words, strict=True):
        assert word in (await talk(line)).text
    assert "entrada" in (await talk("/game undo")).text
    assert "definitivament" in (await talk("/game end")).text


async def test_a_roll_with_a_choice_still_verifies_after_an_erasure(talk, tmp_path):
    await talk("/settings rerolls mode:ask", "/game new opponent:ben", "/squad add name:Puig tv:0")
    await talk("/roll hit unit:Puig weapon:+0 cover:3 mods:marksman label:Private")
    assert (await talk.events())[-1].action == "roll.pending"
    await talk("click Keep", "as ben", "/roll dice expression:1d6", "as ana")
    await talk("/privacy", "click Erase my data", "click Erase it for good", "as ben")
    stored = await everything_stored(talk)
    assert "Puig" not in stored and "Private" not in stored
    await talk("/game end", "click End the game")
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED
