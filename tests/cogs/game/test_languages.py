"""Two players who read different languages."""

import pytest

MIXED = ("/settings language language:ca scope:me", "as ben", "locale es", "as ana")
PATROL = ("/game new opponent:ben scenario:patrol", "as ben", "/squad orders")


def public(said):
    return [each for each in said if not each.private][-1]


async def test_each_is_called_in_their_own_language_and_the_sender_has_theirs_a_tap_away(talk):
    await talk(*MIXED, "/game new opponent:ben", "as ben", "/game status", "as ana")
    said = await talk("/game pass")
    assert said.pings == ["ben"] and "@ben, te toca." in said.text and said.buttons[-1] == "Català"
    read = await talk("click Català")
    assert read.private and "Registre" in read.text
    said = await talk("as ben", "/game pass")
    assert said.pings == ["ana"] and "@ana, et toca." in said.text and said.buttons[-1] == "Español"


async def test_a_request_is_put_in_the_language_of_whoever_must_answer(talk):
    await talk(*MIXED, "/game new opponent:ben", "as ben", "/game pass")
    said = await talk("as ana", "/game undo")
    assert said.pings == ["ben"] and any("Permitir" in label for label in said.buttons)


async def test_a_digest_is_read_in_the_other_language_however_old(talk):
    await talk(
        *MIXED, *PATROL, "click El resto vigila", "click Enviar", "as ana", "/squad orders", "click La resta vigila"
    )
    digest = public(await talk("click Envia"))
    (other,) = {"Català", "Español"} & set(digest.buttons)
    reader, words = {"Català": ("ana", "Ordres enviades"), "Español": ("ben", "Órdenes enviadas")}[other]
    await talk("/roll morale tv:4", "restart", f"as {reader}")
    read = await talk.click(digest, other)
    assert read.private and words in read.text and words not in digest.text


@pytest.mark.parametrize(("own", "buttons"), [("auto", set()), ("ca", {"Català"})])
async def test_a_channels_language_holds_and_only_a_players_own_setting_earns_a_button(talk, own, buttons):
    await talk("/settings language language:en scope:channel", "/game new opponent:ben", "as ben", "locale es")
    said = await talk(f"/settings language language:{own} scope:me", "/game status", "as ana", "/game pass")
    assert "turn" in said.text and {"Català", "Español"} & set(said.buttons) == buttons


async def test_players_of_one_language_get_no_button(talk):
    said = await talk("/game new opponent:ben", "as ben", "/game status", "as ana", "/game pass")
    assert said.pings == ["ben"] and not {"Català", "Español", "English"} & set(said.buttons)
