from bot.games.skirmish.play.panel import pack, unpack
from bot.games.skirmish.rules.reading import read_request


async def test_the_odds_follow_each_pick_and_the_panel_survives_a_restart(talk):
    assert "58.3%" in (await talk("/roll morale")).text
    said = await talk("pick 3", "restart", "pick Leader TV 5")
    assert said.last.edited and "89.4%" in said.text
    assert "41.7%" in (await talk("pick none")).text
    assert not await talk.events()
    talk.rig(1, 6, 2)
    said = await talk("pick experienced", "click Roll")
    assert "[~~1~~ → 2] [6] + 3 TV = **11**" in said.last.text and not said.last.private


async def test_a_panel_rolls_once(talk):
    panel = (await talk("/roll morale label:Puig")).last
    button = talk.button_id(panel, "Roll")
    stored = panel.source.components
    assert "Puig" in (await talk.click(panel, "Roll")).last.text
    panel.source.components = stored  # A second tap, before the client has seen the edit.
    await talk.press(panel.source, button)
    assert "nothing new was rolled" in talk.news()[-1].text
    assert len(await talk.events()) == 1


async def test_the_shot_panel_holds_the_weapon_cover_and_target(talk):
    said = await talk("/roll hit", "pick Weapon +2 (flat)", "pick wood", "pick marksman,hidden")
    assert all(chance in said.text for chance in ("63.8%", "23.0%", "8.7%", "4.5%"))
    said = await talk("click Target and shots", "pick heavy", "pick Armour 7", "pick Shots: 2")
    assert "Catastrophe" in said.text and "7 armour" in said.text
    await talk("click Back", "click Type", "fill weapon=2d6+1 armour=25 label=Tiger", "click Roll")
    (event,) = await talk.events()
    assert event.data["label"] == "Tiger" and event.data["request"] == {
        "test": "hit",
        "tv": 4,
        "mods": ["hidden", "marksman"],
        "weapon": {"dice": 2, "bonus": 1},
        "cover": "wood",
        "armour": 25,
        "target": "heavy",
        "shots": 2,
    }


async def test_the_panel_says_what_is_missing_or_contradictory(talk):
    assert "choose: Base move in cm" in (await talk("/roll move terrain:wood")).text
    assert "14 cm **16.7%**" in (await talk("pick 15 cm")).text
    assert "whole move on the road" in (await talk("pick wood,road")).text
    assert "Impassable **100.0%**" in (await talk("pick wall", "pick wheeled")).text
    assert "from 0 to 200" in (await talk("click Type", "fill distance=far")).text


async def test_dice_and_further_models_can_be_typed_into_the_panel(talk):
    assert "Model 3 first" in (await talk("/roll priority", "click Type", 'fill more="5 veteran"')).text
    said = await talk("click Type", 'fill dice="1 1 / 2 2 / 3 3"')
    assert "Model 3 first" in said.last.text and "typed in" in said.last.text and not said.last.private


async def test_odds_can_be_rolled_from_their_card(talk):
    said = await talk("/odds blast models:2 fire:direct mods:missed", "click Roll")
    assert "Blast (Direct fire)" in said.last.text and "shot missed" in said.last.text


async def test_controls_that_make_no_sense_are_refused(talk):
    for tail in ("panel.roll::0:morale/0/0/77/", "panel.roll::0:nothing", "roll.open::0:x::", "roll.again::0:9"):
        assert "don't recognise" in (await talk.click_id(f"sr:{tail}")).text


def test_the_short_form_never_changes():
    for packed, test, options in (
        (
            "morale/43/0/4/5",
            "morale",
            {"tv": 4, "leader_tv": 5, "mods": "experienced bad-reputation political-officer"},
        ),
        ("melee/100/80/0/9", "melee", {"tv": 0, "enemy_tv": 9, "mods": "enemy-shaken", "enemy_mods": "in-cover"}),
        (
            "hit/80008/0/4/1d6-1/2//light/",
            "hit",
            {"tv": 4, "weapon": "d6-1", "cover": "2", "target": "light", "mods": "marksman extra-armour"},
        ),
        ("move/4/0/15//wood,wall/", "move", {"distance": 15, "terrain": "wood wall", "mods": "window"}),
    ):
        request = read_request(test, options)
        assert (pack(request), unpack(packed)) == (packed, request)
