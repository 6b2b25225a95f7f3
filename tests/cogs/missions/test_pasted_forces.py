"""A pasted, uploaded or sealed list is shown in private, asked about by taps, and used on its player's word."""

import pytest

from bot.games.missions.rules.table.profiles import Plating
from tests.cogs.missions.tables import table
from tests.games.skirmish.squads import upload

SETUP = "/mission setup mission:4 opponent:ben"
LIST = """Guards Squadron (Reluctant Veteran)
Squadron HQ - 2 Cromwell IV (160)
Tank Troop - 3 Cromwell IV, 1 Firefly (340)
2 x Rifle Platoons w/PIAT
Specials - 2 Wombats
Total 1100 points"""


def pasting(text):
    return "/mission force", "click Name platoons", 'fill text="{}"'.format(text.replace("\n", "\\n"))


async def roster(talk, seat=0):
    return (await table(talk)).forces[seat].roster


async def sizes(talk, seat=0):
    return {each.name: len(each.teams) for each in await roster(talk, seat)}


async def test_a_list_is_asked_about_and_changes_nothing_until_it_is_used(talk):
    said = await talk(SETUP, *pasting(LIST))
    assert said.private and "Use this force" not in said.buttons and "Questions left: 2" in said.text
    assert "Not used: PIAT" in said.text and "Total 1100 points" in said.text
    assert "what is “Wombats”" in (await talk("click 7")).text
    assert "Platoons: 4 · teams: 22" in (await talk("pick Assault gun")).text and not await roster(talk)
    assert (await talk("click Use this force")).private
    assert await sizes(talk) == {
        "Squadron HQ": 2, "Tank Troop": 4, "Rifle Platoons A": 7, "Rifle Platoons B": 7, "Specials": 2
    }  # fmt: skip
    headquarters, troop, *_rifles, specials = await roster(talk)
    assert [troop.profile_of(team).label for team in troop.teams] == ["Cromwell IV"] * 3 + ["Firefly"]
    assert not headquarters.counts and specials.teams[0].profile == "assault-gun.1"
    assert {(each.ratings.motivation, each.ratings.skill) for each in await roster(talk)} == {("reluctant", "veteran")}


async def test_a_proposal_is_changed_by_taps(talk):
    await talk(SETUP, *pasting("Able - 3 Sherman, 1 Stuart\nBaker - 2 PaK 40\nCharlie - 2 Jeeps"))
    await talk("pick Able", "pick Stuart", "pick Armoured car", "pick Teams: 2", "pick Fearless veteran", "click Done")
    await talk("pick Baker", "click Make it: independent", "click Done", "pick Charlie", "click Leave out Jeeps")
    await talk("pick Confident trained", "click Use this force")
    able, baker = await roster(talk)
    assert [team.profile for team in able.teams] == ["medium-tank.1"] * 3 + ["armoured-car.2"] * 2
    assert (able.ratings.skill, baker.ratings.skill, baker.role) == ("veteran", "trained", "independent")


async def test_a_second_tap_does_no_more_than_the_first(talk):
    asked = (await talk(SETUP, *pasting("Rifle Platoon\nMortar Platoon\nTank Platoon - 3 T-34"))).last
    leave = talk.button_id(asked, "Leave it out")
    await talk.click_id(leave)
    assert "**Mortar Platoon**: how many" in (await talk.click_id(leave)).text
    use = talk.button_id((await talk("click 4")).last, "Use this force")
    await talk.click_id(use)
    await talk.click_id(use)
    assert await sizes(talk) == {"Mortar Platoon": 4, "Tank Platoon": 3}


async def test_nobody_else_uses_the_list(talk):
    use = talk.button_id((await talk(SETUP, "/mission force text:4 Shermans")).last, "Use this force")
    await talk("as ben")
    assert "Sherman" not in (await talk.click_id(use)).text and not await roster(talk) and not await roster(talk, 1)


async def test_a_vehicles_name_is_not_taken_for_infantry_and_side_armour_is_kept(talk):
    await talk(SETUP, '/mission force text:"Tigers: 2; Able: 3 tanks, armour 7/4/2"', "click Use this force")
    tigers, able = await roster(talk)
    assert tigers.teams[0].kind == "tank" and able.profile_of(able.teams[0]).armour == Plating(7, 4, 2)


async def test_the_text_comes_back_to_be_edited(talk):
    await talk(SETUP, *pasting(LIST), "click Edit the text")
    assert talk.result.modal["components"][0]["component"]["value"] == LIST


async def test_a_list_without_its_line_breaks_is_sent_to_the_form(talk):
    said = await talk(SETUP, f'/mission force text:"{LIST.replace(chr(10), " ")}"')
    assert said.private and "line breaks" in said.text
    assert "Your list, as I read it" in (await talk("click Paste it in a form", pasting(LIST)[-1])).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
async def test_a_text_file(talk, tmp_path, encoding):
    file = upload(tmp_path, "Pelotón de cañones – 3 PaK 40\r\nSección de carros – 4 StuG\r\n".encode(encoding), "l.txt")
    await talk(SETUP, f"/mission force file:{file}", "click Use this force")
    assert await sizes(talk) == {"Pelotón de cañones": 3, "Sección de carros": 4}


@pytest.mark.parametrize("as_file", [False, True])
async def test_a_sealed_list_is_read_in_private_and_stays_secret(talk, tmp_path, as_file):
    text = "Ghosts - 3 Panthers"
    given = f"file:{upload(tmp_path, text, 'l.txt')}" if as_file else f'text:"{text}"'
    await talk(SETUP, f"/mission seal {given}")
    said = await talk("click Read my sealed list")
    assert said.private and "3 × Panthers" in said.text
    await talk("click Use this force", "as ben")
    assert await sizes(talk) == {"Ghosts": 3} and (await table(talk)).forces[0].secret
    seen = [str((each.content, each.embeds, each.components)) for each in talk.everything() if not each.is_ephemeral]
    seen += [(await talk("/mission force")).text, *(str(event.data) for event in await talk.events())]
    assert "Ghost" not in "".join(seen) and "Panther" not in "".join(seen)


@pytest.mark.parametrize("user", ["ben", "organiser"])
async def test_only_its_owner_reads_a_sealed_list(talk, user):
    await talk(SETUP, "/mission seal text:Ghosts - 3 Panthers")
    button = talk.button_id((await talk("/mission force")).last, "Read my sealed list")
    assert "Read my sealed list" not in (await talk(f"as {user}", "/mission force")).buttons
    said = await talk.click_id(button)
    assert said.private and "Panther" not in said.text


async def test_one_who_runs_both_sides_may_paste_the_same_list_twice(talk):
    use = ("/mission force text:4 Shermans", "click Use this force")
    await talk("/mission setup mission:4 opponent:ana", *use, *use)
    assert [await sizes(talk, seat) for seat in (0, 1)] == [{"Shermans": 4}, {"Shermans A": 4}]


async def test_the_longest_list_is_shown_whole_over_pages(talk, tmp_path):
    groups = ", ".join(f"1 Sherman of a very long name {letter}" for letter in "ABC")
    lines = [f"Platoon {n} - {groups}" for n in range(25)] + [f"remark {n} of " + "a_" * 25 for n in range(200)]
    said = await talk(SETUP, f"/mission force file:{upload(tmp_path, chr(10).join(lines), 'l.txt')}")
    shown = said.text
    while "remark 199" not in shown:
        shown += (await talk("click Next page")).text
    assert all(f"**Platoon {n}**" in shown for n in range(25)) and all(f"remark {n} " in shown for n in range(200))
    await talk("click Use this force")
    assert sum((await sizes(talk)).values()) == 75


@pytest.mark.parametrize("each", ["cadascun", "cada un", "cada uno", "each"])
async def test_the_word_for_each_is_no_part_of_a_teams_name(talk, each):
    said = await talk(SETUP, *pasting(f"2 escamots de carros amb 3 Sherman {each}"))
    assert said.text.count("3 × Sherman ·") == 2


async def test_with_no_platoons_named_the_card_says_how_to_name_them_and_only_to_a_player(talk):
    said = await talk(SETUP, "click Platoons")
    assert "paste your list" in said.text and "/mission split" not in said.text and "The rest" not in said.text
    assert "paste your list" not in (await talk("as carl", "click Platoons")).text
