import pytest

from bot.play.luck import shares_of


async def test_a_roll_is_shown_logged_and_rolled_again_once(talk):
    talk.rig(1, 4, 6, 3)
    said = await talk('/roll dice expression:"3D6 4+ r1 a la casa" label:MG42')
    assert "2 hits" in said.text and "[~~1~~ → 3] [**4**✓] [**6**✓]" in said.text and "MG42 · a la casa" in said.text
    await talk("restart")
    talk.rig(2, 2, 5)
    assert "1 hit\n" in (await talk.click(said.last, "Roll again")).text
    assert (await talk.click(said.last, "Roll again")).private
    assert [event.data["total"] for event in await talk.events()] == [2, 1]
    assert "`3d6 4+ r1` → **2 hits** [3 4 6] · MG42" in (await talk("/game log all:true")).text


async def test_roll_again_does_not_reach_another_channel(talk):
    said = await talk(
        "/roll dice expression:2d6", "in table-2", "/roll dice expression:d20", "in table-1", "/roll dice expression:d4"
    )
    await talk("in table-2")
    assert (await talk.click_id(talk.button_id(said.last, "Roll again"))).private
    assert len(await talk.events()) == 1


@pytest.mark.parametrize(("code", "words"), [("en", "Passed · Total 11"), ("es", "Superado"), ("ca", "Superat")])
async def test_typed_dice_against_a_target(talk, code, words):
    said = await talk(f"/settings language language:{code}", '/roll dice expression:2d6+4>=11 dice:"3 4"')
    assert words in said.text
    assert (await talk.events())[-1].dice == ()
    assert ("58.3%" if code == "en" else "58,3") in (await talk("/odds dice expression:2d6+4>=11")).text


async def test_the_longest_replies_fit_and_ping_nobody(talk):
    for expression in (
        "1000d6 4+ r1",
        "+".join(["100d12 7+ r1"] * 10),
        "60d1000kh30 500+ r<=1000",
        "1000d1000 @everyone",
    ):
        said = await talk(f'/roll dice expression:"{expression}"')
        assert not said.private and not said.pings and len(said.text) < 2500
    for expression in ("1000d6 4+", "6d100", "100d6x1000000"):
        assert (await talk(f'/odds dice expression:"{expression}"')).text.count("\n") < 28


async def test_refusals_roll_nothing(talk):
    for line in ("/roll dice expression:1001d6", "/roll dice expression:2d6 dice:7", "/odds dice expression:200d6"):
        assert (await talk(line)).private
    assert not await talk.events()


async def test_a_comment_that_looks_like_dice_is_pointed_out(talk):
    assert "read as a comment" in (await talk('/roll dice expression:"2d6 ataque +1"')).text


async def test_unused_words_are_named_in_a_roll_and_its_odds_unless_marked(talk):
    for command in ("roll", "odds"):
        assert "“amb avantatge” was read as" in (await talk(f'/{command} dice expression:"2d6 amb avantatge"')).text
        assert "was read as" not in (await talk(f'/{command} dice expression:"2d6 # amb avantatge"')).text


async def test_a_second_target_is_settled_with_a_tap(talk):
    asked = await talk('/roll dice expression:"3d6 4+ 3+" label:MG')
    assert asked.private and asked.buttons == ["Then 3+", "Save on 3+", "3+ hits to pass"]
    talk.rig(4, 6, 1, 2, 5)
    said = await talk("click Save on 3+")
    assert "1 hit gets through" in said.text and "saved: 1, not saved: **1**" in said.text and "MG" in said.text
    talk.rig(1, 1, 1)
    assert "nothing to roll" in (await talk("click Roll again")).text
    assert "`3d6 4+ save 3+` → **1 hit gets through** [4 6 1 2 5]" in (await talk("/game log all:true")).text
    assert "57.9%" in (await talk('/odds dice expression:"3d6 4+ 3+"', "click Save on 3+")).text  # (5/6)³


async def test_typed_stages_count_for_luck_and_long_ones_fit(talk):
    said = await talk('/roll dice expression:"2d6 4+ then 3+" dice:"5 6 / 3 1"')
    assert "1 hit gets through" in said.text
    assert [face for _user, _sides, face in shares_of((await talk.events())[-1], None).dice] == [5, 6, 3, 1]
    for expression in ("60d1000 2+ r>=1" + " then 2+ r>=1" * 4, "200d12 2+ r1" + " save 12+ r1" * 4):
        assert not (await talk(f'/roll dice expression:"{expression}"')).private
