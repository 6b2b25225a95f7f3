import pytest

from bot.games.tactics.rules.starter import STARTER
from tests.duel import everything_stored


@pytest.fixture
def saved(tmp_path):
    def save(data, name="cards.csv"):
        (path := tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save


@pytest.mark.parametrize(
    ("language", "header"), [("en", '"Name","Side"'), ("es", '"Nombre";"Bando"'), ("ca", '"Nom";"Bàndol"')]
)
async def test_the_template_comes_in_the_players_language_and_imports(talk, saved, language, header):
    said = await talk(f"/settings language language:{language}", "/solo cards")
    assert said.private and said.files["solo-cards.csv"].decode("utf-8-sig").startswith(header)
    said = await talk(f"/solo cards file:{saved(said.files['solo-cards.xlsx'], 'cards.xlsx')}")
    assert "✅" in said.text and str(len(STARTER)) in said.text and "⚠️" not in said.text


async def test_a_list_belongs_to_its_player_and_a_game_keeps_its_copy(talk, saved):
    await talk("/solo cards", "click Import a file")
    said = await talk(f"fill file={saved('name,side,type,cost,notes' + chr(10) + 'Panther,axis,tank,5,nice')}")
    assert "Imported 1 card" in said.text and "Empty cells" in said.text and "notes" in said.text
    assert "no units for the AI's side (Allies)" in (await talk("/solo new side:axis")).text
    said = await talk("/solo new")
    assert "AI: **Axis**" in said.text and "used again: Tank" in said.text and "goes without: Infantry" in said.text

    assert "The starter set" in (await talk("as ben", "/solo cards")).text
    said = await talk("as ana", "restart", "/solo cards", "click Go back to the starter set")
    assert b"Panther" in said.files["solo-cards.csv"]
    assert "The starter set" in (await talk("/solo cards")).text
    assert "Panther" in (await talk("click Bid 0", "/solo turn situation:normal", "click Reasons")).text


async def test_the_reply_says_what_was_worked_out_and_what_does_nothing(talk, saved):
    path = saved("name,type,cost\nUS Medic,infantry,1\nMinefield,support,2\nRuse,support,1")
    said = await talk(f"/solo cards file:{path}")
    assert "role or effect of US Medic (Medic) and Minefield (Mines)" in said.text
    assert "no effect given: Ruse." in said.text


@pytest.mark.parametrize("shared", [False, True])
async def test_erasure_removes_the_names_of_imported_cards(talk, saved, shared):
    """A game in which someone else has rolled is kept, without the player's words."""
    await talk("/solo cards file:" + str(saved("name,type,cost\nZorro,tank,1\nZarpa,support,1")), "/solo new")
    await talk("click Bid 0", "/solo turn cards:Zorro, Zarpa", "click Normal", "pick No use here: Zarpa")
    await talk("/solo status", "pick Wounded: #1 Zorro", "click Correct", "fill ap=1 units=Zorro")
    if shared:
        await talk("as ben", "/solo wounded", "as ana")
    assert "Zorro" in await everything_stored(talk)
    await talk("/privacy", "click Erase my data", "click Erase it for good")
    stored = await everything_stored(talk)
    assert "Zorro" not in stored and "Zarpa" not in stored
    assert ("solo.mark" in stored) == shared


async def test_a_refused_file_leaves_the_old_list(talk, saved):
    await talk("/solo cards file:" + str(saved("name,type,cost\nPanther,tank,5")))
    for data, problem in [("name,type,cost\nTiger,tank,6\nMaus,tank,many", "Row 3"), ("x" * (2**20 + 1), "1 MB")]:
        said = await talk(f"/solo cards file:{saved(data)}")
        assert said.private and problem in said.text
    kept = (await talk("/solo cards")).files["solo-cards.csv"]
    assert b"Panther" in kept and b"Tiger" not in kept
