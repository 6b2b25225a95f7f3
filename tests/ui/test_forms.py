"""A refused form opens again as it was filled in."""


def shown(talk):
    """The open form's texts and picks, by key."""
    fields = [each["component"] for each in talk.result.modal["components"]]
    return {
        field["custom_id"]: [option["value"] for option in field["options"] if option.get("default")]
        if "options" in field
        else field.get("value")
        for field in fields
    }


async def test_a_menus_pick_is_kept_with_the_text(talk):
    await talk("/map new", "/map place", 'fill lines="Puig: Z99" when=try', "restart", "click Edit my lines")
    assert shown(talk) == {"lines": "Puig: Z99", "when": ["try"]}


async def test_each_refusal_keeps_its_own_answers(talk):
    first = await talk("/squad add", "fill name=Hans tv=x")
    await talk("/squad add", "fill name=Fritz tv=y")
    await talk.click_id(talk.button_id(first.last, "Fix it"))
    assert (shown(talk)["name"], shown(talk)["tv"]) == ("Hans", "x")


async def test_a_commands_option_that_was_cleared_in_the_form_stays_cleared(talk):
    await talk("/squad add name:Hans attributes:veteran", 'fill tv=x attributes=""', "click Fix it")
    assert shown(talk)["name"] == "Hans" and not shown(talk)["attributes"]


async def test_only_its_author_reopens_a_form(talk):
    refused = await talk("/squad add", "fill name=Hans tv=x")
    await talk("as ben")
    said = await talk.click_id(talk.button_id(refused.last, "Fix it"))
    assert said.private and "someone else's" in said.text and "Hans" not in said.text


async def test_the_cards_own_button_has_a_refused_forms_answers_until_one_is_taken(talk):
    reopen = ("/mission force", "click Name platoons")
    await talk("/mission setup mission:4 opponent:ben", *reopen, 'fill text="Rot: 999"', *reopen)
    assert shown(talk)["text"] == "Rot: 999"
    await talk('fill text="Blau: 3"', *reopen)
    assert "999" not in (shown(talk)["text"] or "")
