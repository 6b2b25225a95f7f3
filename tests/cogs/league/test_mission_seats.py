"""A list that was handed in stays its player's, whoever sits at the mission's table meanwhile."""

import pytest

LEAVE = "/mission replace player:ben"


async def table_with_lists(talk, league, mission=4):
    await league.begin()
    await talk("as ben", "/league list text:Tigers", "as carl", "/league list text:Shermans")
    await league.publish(f"mission:{mission}")
    ((_first, _second, thread),) = await league.tables()
    await talk(f"in {thread}", "as ben")


async def bens_force(talk):
    return next(each for each in (await talk.game()).state.forces if each.user == talk.club.member("ben").id)


@pytest.mark.parametrize(
    "lines",
    [
        [LEAVE, "click Join"],
        [f"{LEAVE} substitute:guest", "as guest", "/mission replace player:guest substitute:ben"],
        [
            LEAVE,
            "as guest",
            "click Join",
            "/mission seal text:Panthers",
            "/mission replace player:guest substitute:ben",
        ],
        ["as organiser", f"{LEAVE} substitute:guest", "/mission replace player:guest", "as ben", "click Join"],
    ],
    ids=str,
)
async def test_no_way_out_of_a_seat_and_back_swaps_a_list(talk, league, lines):
    await table_with_lists(talk, league)
    seal = (await bens_force(talk)).seal
    said = await talk(*lines, "as ben", "/mission seal text:Panthers")
    assert "You handed this list in" in said.text
    assert (await bens_force(talk)).seal == seal and (await bens_force(talk)).secret


async def test_not_even_a_named_substitute_gets_the_list_or_its_platoons(talk, league):
    await table_with_lists(talk, league)
    await talk('/mission force text:"Tigers: 2 tanks"')
    assert "will not be revealed" in (await talk(f"{LEAVE} substitute:guest")).text
    assert "Tigers" not in (await talk("as guest", "/mission force")).text
    assert "Your list is sealed" in (await talk("/mission seal text:Mine")).text


async def test_where_the_attackers_list_is_larger_the_defenders_stays(talk, league):
    await table_with_lists(talk, league, 16)
    assert "You handed this list in" in (await talk("click I defend", "/mission seal text:Panthers")).text
