"""Proposed positions, and the hand-overs that the set-up takes."""

import pytest

from benchmarks.by_post import mission as by_post
from benchmarks.by_post.visits import PLAYERS, Post
from bot.games.missions.ai.preparing import set_up_move
from bot.games.missions.ai.ready import BARE_TABLE, with_ready_forces
from bot.games.missions.play.kind import to_step
from bot.games.missions.rules.procedure import Stage
from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.table.platoons import Location
from bot.games.missions.rules.table.prompt import prompt
from bot.games.missions.rules.turn.ambuscade import ambuscade_volleys
from bot.play.game import Actor
from bot.rules.dice.source import SeededDice
from tests.cogs.missions import mapped
from tests.cogs.missions.tables import ANA_LEAVES, card, end_turn, start, table, until
from tests.games.missions.ready import PACK, named, start_ready


def at(stage):
    return lambda state: state.attacker is not None and any(step.stage is stage for step in prompt(state).steps)


@pytest.mark.parametrize(("attacker", "hand_overs"), [("ana", 6), ("ben", 5)])
async def test_the_default_choices_reach_turn_1_in_six_hand_overs(talk, attacker, hand_overs):
    post = Post(talk)
    await by_post.set_up(post, attacker, by_post.USUAL)
    assert (post.hand_overs, post.unpinged) == (hand_overs, 0)
    assert all(force.revealed for force in (await table(talk)).forces)


async def test_a_player_with_more_to_come_keeps_their_goes_when_the_other_is_ready(talk):
    said = await start(talk, 5, at(Stage.RESERVES))
    await until(talk, lambda state: at(Stage.PLATOONS)(state) and prompt(state).seats == (0,))
    assert "you make no recce moves" in card(talk).text and "Done: ready for battle" not in said.buttons
    await talk("as ana", "click Done: ready for battle")
    for stage in (Stage.INDEPENDENTS, Stage.MOVES):
        assert at(stage)(state := await table(talk)) and prompt(state).seats == (1,)
        await mapped.press(talk, "Done", "ben")
    assert at(Stage.REVIEW)(await table(talk))


async def test_an_organiser_who_stands_in_gives_up_nothing_for_a_player(talk):
    await start(talk, 5, lambda state: at(Stage.PLATOONS)(state) and prompt(state).seats == (0,))
    await talk(*ANA_LEAVES, "/mission status", "click Done: ready for battle", "click Act for")
    state = await table(talk)
    assert at(Stage.INDEPENDENTS)(state) and state.forces[0].waivers == ()


async def test_an_ambush_is_previewed_in_private_and_sprung_by_its_owner_alone(talk):
    await start_ready(talk)
    await end_turn(talk)
    assert "nothing to place" in (await talk("as ana", "click Spring an ambush")).text
    before, said = await table(talk), await talk("as ben", "click Spring an ambush")
    assert said.private and said.files and "Tank Hunters" in said.text and await table(talk) == before
    said = await talk("pick Top right", "click Place as shown")
    assert any("springs its ambush" in each.text and not each.private for each in said)
    assert [each.buttons for each in said if each.private] == [["Start the turn"]]
    state = await table(talk)
    spots = [piece.at for name, piece in (await mapped.pieces(talk)).items() if name.startswith("Tank Hunters")]
    assert len(spots) == 3 and all(x > 48 and y < 16 for x, y in spots) and state.forces[1].ambush == 0
    await talk("/game undo")
    assert named(await table(talk), "Tank Hunters")[1].post is Location.AMBUSH


async def test_reserves_that_are_due_come_on_by_one_tap_after_the_start_of_the_turn(talk):
    await start_ready(talk, 4)
    await end_turn(talk, 5)
    said = await talk("as ben", "click Start the turn")
    assert "Reserves and ambushes" in said.last.text and said.last.private
    assert "Howitzers" in (await talk("pick Howitzers")).text
    assert "Spring an ambush" in (await talk("click Place as shown")).buttons
    state = await table(talk)
    assert [each.name for each in state.forces[1].roster if each.came_from] == ["Howitzers"]
    assert all(each.at[0] > 68 for name, each in (await mapped.pieces(talk)).items() if name.startswith("Howitzers"))


async def test_a_fair_fight_deploys_a_platoon_each_and_hands_over_by_itself(talk):
    await mapped.start(talk, 1)
    await mapped.press(talk, "Done", "ana")
    for user in PLAYERS:
        await talk(f"as {user}", "click Propose positions", "click Place as shown")
        await mapped.press(talk, "Done")
    said = await talk("as ana", "click Propose positions", "click Place as shown")
    assert said.pings == ["ben"]
    assert {each.group for each in (await mapped.pieces(talk)).values() if each.seat is not None} == {"Able"}


async def stopped_at(talk, number, reached):
    """A table of the ready forces whose set-up the scripted player has made this far. Ana attacks."""
    state, dice = with_ready_forces(PACK[number], BARE_TABLE), SeededDice(0)
    while not reached(state):
        seat = RULES.awaited(state)[0].seat
        state, _report = RULES.apply(state, seat, set_up_move(state, seat), dice)
    await talk("as ana", f"/mission setup mission:{number} opponent:ben")
    game = await talk.game()
    state = state.with_force(0, user=game.seats[0]).with_force(1, user=game.seats[1])
    actor = Actor(game.seats[0], "ana", game.channel_id, game.guild_id, 1, talk.now)
    await talk.club.bot.play.record(actor, lambda _game, _dice: to_step("setup", None, (state, [])))
    return await talk("/mission status")


async def test_the_ambuscade_is_dug_in_and_fires_once_at_side_armour(talk):
    said = await stopped_at(talk, 14, lambda state: state.attacker is not None and ambuscade_volleys(state))
    assert all(
        each.aspect == "side"
        for one in ambuscade_volleys(await table(talk))[0].bursts
        for each in one.defences
        if each.armoured
    )
    label = next(each for each in said.buttons if each.startswith("Fire at"))
    assert (await talk("as ana", f"click {label}")).private
    said = await talk("as ben", f"click {label}")
    assert not said.private and label not in card(talk).buttons
    assert all("dug-in" in each.markers and each.fired for each in named(await table(talk), "Tank Hunters")[1].teams)
