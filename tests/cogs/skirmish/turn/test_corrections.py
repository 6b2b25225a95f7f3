"""In a kept turn, whatever is not a move is a correction."""

import pytest

from tests.cogs.skirmish.turn.playing import FIRST, SECOND, awaited, now
from tests.games.skirmish.squads import unit_of, upload


async def keep(talk):
    """Both have taken part, and it is Ana's action."""
    talk.rig(*FIRST)
    await talk("/squad act unit:Puig action:wait", "as ben", "/squad act unit:Smith action:wait", "as ana")


async def state(talk):
    return (await talk.game()).state


@pytest.mark.parametrize(
    "line",
    [
        "/map place piece:Roca at:F8",
        "/map move piece:Roca to:F5",
        "/map remove piece:Roca",
        "/map terrain kind:wall from:A5 to:L5",
        "/squad set unit:Jones state:out",
        "/squad set unit:Roca state:out",
        "/squad set unit:Roca state:hidden",
        "/squad set unit:Roca tv:9",
        '/squad set unit:Roca weapons:"MG42 2d6/1d6/1d6/1d6"',
        "/squad set unit:Roca near_leader:true",
        "/squad set break_point:9",
        "/squad add name:Tiger tv:9 type:heavy",
        "/squad remove unit:Roca",
        "/squad remove all:true",
    ],
)
async def test_what_could_favour_its_sender_waits_for_a_yes(talk, mapped, line):
    await keep(talk)
    before = await state(talk)
    said = await talk(line)
    assert "Allow this correction?" in said.text and said.pings == ["ben"] and await state(talk) == before
    said = await talk("as ben", "click Allow it")
    assert "allowed a correction by @ana" in said.text and await state(talk) != before


async def test_the_opponent_is_shown_what_a_new_unit_is(talk, squads):
    await keep(talk)
    said = await talk('/squad add name:Cook tv:9 type:heavy armour:8 weapons:"88 3d6 (long barrel)"')
    assert "TV 9" in said.text and "Armour 8" in said.text and "88 3d6 (long barrel)" in said.text


@pytest.mark.parametrize(
    "line", ["/squad set unit:Roca name:Rocky", "/squad set squad_name:Owls", "/squad set unit:Vila state:spotted"]
)
async def test_what_cannot_is_made_at_once_and_named(talk, mapped, line):
    await talk("/squad set unit:Vila state:hidden")
    await keep(talk)
    before = await state(talk)
    said = await talk(line)
    assert "This is a correction by @ana" in said.text and said.pings == ["ben"] and await state(talk) != before


async def test_a_game_that_the_players_keep_stays_free(talk, mapped):
    said = await talk("/squad set unit:Jones state:out")
    assert "orrection" not in said.text and not (await unit_of(talk, "Jones")).active


@pytest.mark.parametrize(
    "line",
    [
        "/roll hit unit:Roca enemy:Jones",
        "/roll melee unit:Roca enemy:Jones",
        "/roll blast at:F9 radius:5",
        '/roll hit unit:Roca enemy:Jones cover:0 weapon:+0 dice:"6 6 6"',
    ],
)
async def test_a_roll_is_applied_only_as_a_correction_and_once(talk, mapped, line):
    await keep(talk)
    before = await state(talk)
    talk.rig(6, 6, 6, 1, 1, 1)
    said = await talk(line)
    assert "Nothing was applied" in said.text and await state(talk) == before
    assert (await talk.click(said.last, "Apply as a correction")).pings == ["ben"] and await state(talk) == before
    await talk("as ben", "click Allow it", "as ana")
    assert not (await unit_of(talk, "Jones")).active
    assert "no longer the last action" in (await talk.click(said.last, "Apply as a correction")).text


async def test_one_that_needs_a_die_to_pick_its_man_can_be_applied_too(talk, squads):
    await talk("as ben", "/squad add name:Team tv:3 type:team crew:3", "as ana")
    await keep(talk)
    talk.rig(6, 6, 6, 6, 6)
    await talk("/roll hit unit:Roca enemy:Team cover:0", "click Apply as a correction", "as ben", "click Allow it")
    assert len((await unit_of(talk, "Team")).standing) == 2


async def test_a_challenge_does_not_make_the_opponent_awaited(talk, squads):
    await keep(talk)
    assert "State my side" in (await talk("/roll melee unit:Roca opponent:ben")).buttons
    assert await awaited(talk) == ["ana"]


async def test_rally_is_its_owners_and_costs_the_action(talk, squads):
    old = await talk("/squad set unit:Roca state:shaken")
    await keep(talk)
    status = await talk("/game status", "as ben", "/game status")
    for card in (old.last, status.last):
        assert (await talk.click(card, "Rally Roca")).private and (await unit_of(talk, "Roca")).shaken
    await talk("as ana")
    assert "**Roca** rallies" in (await talk.click(old.last, "Rally Roca")).text
    await talk("as ben", "click Let it go")
    roca = await unit_of(talk, "Roca")
    assert not roca.shaken and roca.id in (await now(talk)).acted


async def test_a_due_morale_test_outlasts_the_list_and_any_of_its_buttons_takes_it(talk, squads, tmp_path):
    await keep(talk)
    for name in ("Roca", "Vila"):
        await talk("as ben", f"/squad set unit:{name} state:out", "as ana", "click Allow it")
    path = upload(tmp_path, "name,tv\nFresh,5\n")
    assert "morale test to take first" in (await talk("/squad remove all:true")).text
    assert "morale test to take first" in (await talk(f"/squad import file:{path}", "click Replace")).text
    await talk("/game status", "click Who is near a leader?", "pick Puig")
    assert (await talk.game()).request is None
    talk.rig(6, 6)
    await talk("click Test the squad's morale")
    assert not (await state(talk)).squads[0].morale_due and (await talk.events())[-1].action == "turn.played"


async def test_a_shot_takes_no_bonus_that_is_not_listed_and_on_a_map_no_better_range_or_cover(talk, mapped):
    await talk("/map terrain kind:wood from:F9 to:G9")
    await keep(talk)
    assert "no such bonus" in (await talk("/squad act unit:Roca enemy:Jones weapon:+9")).text
    asked = await talk("/squad act unit:Roca enemy:Jones weapon:2d6 cover:0")
    assert "The map gives" in (await talk.click(asked.last, "Details")).text
    talk.rig(*[2] * 6)
    # Three dice, one for a rifle at 57 cm and TV 3, less two for the wood.
    assert "**Roca** misses **Jones** in a wood" in (await talk("as ben", "click Let it go")).text
    assert "11 − 4 = **7**" in (await talk("click Details")).text


async def test_with_no_map_the_opponent_sees_what_a_shot_states(talk, squads):
    await keep(talk)
    assert "· No cover · 2d6" in (await talk("/squad act unit:Roca enemy:Jones weapon:2d6 cover:0")).text


async def test_a_player_is_not_bound_by_a_kept_turn_until_they_take_part(talk, mapped):
    talk.rig(*FIRST)
    await talk(
        "/squad act unit:Roca enemy:Jones", "as ben", "/squad add name:Late tv:3", "/map place piece:Late at:H11"
    )
    assert (await talk.game()).request is None and "u7" in [each.id for each in (await state(talk)).tabletop.pieces]
    assert "Allow it" in (await talk("/map move piece:Jones to:F11")).buttons
    assert (await talk("/game status", "click Keep the turn by hand")).pings == ["ana"]
    assert (await now(talk)).number == 0


async def test_its_starter_cannot_leave_it_to_roll_the_initiative_again(talk, squads):
    talk.rig(*SECOND)
    await talk("/squad act unit:Roca action:run")
    assert "Agree to change it" in (await talk("/squad rules", "click Keep the turn by hand")).buttons
    assert (await now(talk)).initiative == 1


async def test_it_does_not_begin_over_a_roll_that_waits(talk, squads):
    await talk("/roll melee unit:Roca opponent:ben", "as ben")
    assert "still waiting" in (await talk("/squad act unit:Jones action:run")).text and not await now(talk)


async def test_a_side_with_nobody_on_the_table_is_the_one_awaited_and_can_deploy(talk, mapped):
    await keep(talk)
    await talk("/squad act unit:Roca action:wait")
    for name in ("Puig", "Roca", "Vila"):
        await talk("as ana", f"/map remove piece:{name}", "as ben", "click Allow it")
    assert await awaited(talk) == ["ana"]
    await talk("wait 8d", "as ana", "/game end", "click End the game")
    assert (await talk.game()).running
    await talk("/game status", "click Deploy", "click North")
    assert await awaited(talk) == ["ben"]
