async def test_a_suggestion_runs_the_same_command_once_and_outlives_a_restart(talk):
    refused = await talk("/roll morale tv:4 mods:experiensed")
    assert refused.private and len(refused.buttons) == 1 and not await talk.events()
    await talk("restart")
    talk.rig(2, 3)
    said = await talk.click(refused.last, refused.buttons[0])
    assert not said.private and "experienced" in said.text.lower()
    assert "already answered" in (await talk.click(refused.last, refused.buttons[0])).text
    assert len(await talk.events()) == 1


async def test_only_whoever_asked_can_use_it(talk):
    refused = await talk("/table name:terain")
    button = talk.button_id(refused.last, refused.buttons[0])
    await talk("as ben")
    assert "someone else's" in (await talk.click_id(button)).text
    await talk("as ana")
    assert "Wood" in (await talk.click_id(button)).text


async def test_each_slip_in_a_list_is_put_right_in_turn(talk):
    first = await talk("/roll move distance:30 terrain:runis, wod")
    second = await talk.click(first.last, first.buttons[0])
    assert "“wod”" in second.text
    said = await talk.click(second.last, "Wood")
    assert "Ruins" in said.text and "Wood" in said.text and not said.private


async def test_an_ambiguous_name_offers_each_and_keeps_a_chosen_user(talk):
    asked = await talk("/mission setup mission:hold opponent:@ben")
    assert asked.buttons == ["Hold the Line", "Seize and Hold"]
    said = await talk("click Seize and Hold")
    assert "Seize and Hold" in said.text and "ben" in said.text


async def test_a_form_is_sent_again_with_its_field_corrected(talk):
    await talk("/solo new", "/solo bid amount:1", "/solo turn", "pick named", "click Normal")
    assert "Medic" in (await talk("fill cards=mortar, medik")).buttons
    said = await talk("click Medic")
    assert "Mortar" in said.text and "Medic" in said.text and not said.private


async def test_a_form_that_can_be_reopened_offers_both(talk):
    refused = await talk("/squad add", 'fill name=Hans tv=3 weapons="MG42 2d6 (devastatng)"')
    assert refused.buttons == ["devastating", "Fix it"]
    assert "1 unit added" in (await talk("click devastating")).text
