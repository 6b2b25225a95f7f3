"""The start of a turn, and the record that its steps share. The scores are those of docs/mission-rulings.md."""

from dataclasses import replace
from itertools import count

import pytest

from bot.games.missions.play import turn_log
from bot.games.missions.play.kind import MISSION
from bot.games.missions.rules.forces.ready import ready_roster
from bot.games.missions.rules.table.platoons import destroy
from bot.play.game import Actor, Step
from bot.play.proof import follows_from_dice
from tests.cogs.missions.tables import PLAYERS, card, end_turn, table, to_battle

RIFLES, GUNS, TANKS = 2, 5, 7
"""Ids in the first ready force, which is confident and trained."""
_INTERACTIONS = count(10**6)


async def change(talk, edit):
    """Put the table in a position, as no player could."""
    game = await talk.game()
    actor = Actor(game.players[0], "ana", game.channel_id, game.guild_id, next(_INTERACTIONS), talk.now)
    step = Step("mission.force", None, {"reports": []}, edit(game.state), move=True)
    await talk.club.bot.play.record(actor, lambda _game, _dice: step)


def marked(platoon, marker, teams=99):
    return platoon.with_teams(team.marked(marker) for team in platoon.teams[:teams])


def losing(platoon, teams=99):
    return destroy(platoon, [team.id for team in platoon.teams[:teams]])


async def battle(talk, *edits, mission=1):
    """Ana's turn with the ready forces and no map, with each of (platoon, edit) done to hers in Ben's."""
    await to_battle(talk, mission, 6, 1)
    if not (await table(talk)).battle.active:
        await end_turn(talk)

    def position(state):
        state = state.with_force(0, roster=ready_roster(0)).with_force(1, roster=ready_roster(1))
        return state.with_platoons(0, *(edit(state.platoon(0, platoon)) for platoon, edit in edits))

    await change(talk, position)
    await end_turn(talk)
    return await talk("as ana", "/mission status")


def with_marker(state, platoon, marker):
    return [marker in team.markers for team in state.platoon(0, platoon).alive]


SHAKEN = (
    (RIFLES, lambda each: marked(each, "pinned")),
    (GUNS, lambda each: marked(each, "pinned")),
    (TANKS, lambda each: marked(marked(each, "bogged", 3), "bailed-out", 2)),
)
BROKEN = [(platoon, losing) for platoon in (2, 3, 4, 5)]


async def test_one_tap_rolls_all_that_the_card_says_is_due(talk):
    shown = await battle(talk, *SHAKEN)
    assert "Rally: Able Rifles, Anti-tank Guns" in shown.text.replace("\\", "")
    assert "Remount: Medium Tanks" in shown.text
    # Rally on 4+ twice, remount on 4+ twice, then skill on 4+ for the crew that is back and the one that never left.
    talk.rig(4, 3, 4, 3, 3, 4)
    said = await talk("click Start the turn")
    state = await table(talk)
    assert not any(with_marker(state, RIFLES, "pinned"))
    assert all(with_marker(state, GUNS, "pinned"))
    assert with_marker(state, TANKS, "bailed-out") == [False, True, False, False, False]
    assert with_marker(state, TANKS, "bogged") == [True, True, False, False, False]
    record, panel = said
    assert (record.private, panel.private, said.pings) == (False, True, [])
    assert "1 of 2 passes" in record.text
    details = await talk.click(record, "Details")
    assert details.private
    assert details.text.count("on 4+") == 4


async def test_a_second_tap_rolls_nothing(talk):
    shown = (await battle(talk, *SHAKEN)).last
    talk.rig(*[1] * 5)
    await talk.click(shown, "Start the turn")
    rolled = (await talk.game()).counter, (await talk.game()).seq
    again = await talk.click(shown, "Start the turn")
    assert again.private
    assert ((await talk.game()).counter, (await talk.game()).seq) == rolled
    by_hand = await talk("/mission test kind:motivation platoon:Able")
    assert "Do it anyway" in by_hand.buttons


@pytest.mark.parametrize("user", ["ben", "guest"])
async def test_nobody_else_starts_a_turn(talk, user):
    shown = (await battle(talk, *SHAKEN)).last
    before, talk.user = (await talk.game()).seq, user
    assert (await talk.click(shown, "Start the turn")).private
    assert (await talk.game()).seq == before


async def test_the_card_of_an_earlier_turn_starts_nothing(talk):
    shown = (await battle(talk)).last
    await end_turn(talk)
    await end_turn(talk)
    talk.user = "ana"
    assert "out of date" in (await talk.click(shown, "Start the turn")).text
    assert (await table(talk)).battle.played is None


@pytest.mark.parametrize(("lost", "tests"), [(4, False), (5, True)])
async def test_a_platoon_tests_once_its_losses_outnumber_the_rest(talk, lost, tests):
    await battle(talk, (RIFLES, lambda each: replace(losing(each, lost), morale_due=True)))
    talk.rig(3)
    said = await talk("click Start the turn")
    assert ("flees the field" in said.text) == tests
    assert len((await table(talk)).platoon(0, RIFLES).alive) == (0 if tests else 4)


async def test_a_company_with_as_many_platoons_standing_as_lost_does_not_test(talk):
    assert "Company morale" not in (await battle(talk, *BROKEN[:3])).text


async def test_a_company_that_fails_its_morale_loses_with_nobody_asked(talk):
    assert "Company morale" in (await battle(talk, *BROKEN)).text
    talk.rig(3)
    said = await talk("click Start the turn")
    game = await talk.game()
    assert (game.claim, [seat.points for seat in game.result.seats]) == (None, [1, 6])
    assert "ben" in said.pings
    assert MISSION.result_told((await talk.events())[-1]).winner == 1
    await talk("/game undo")
    assert (await talk.game()).result


async def test_morale_cannot_be_skipped_in_silence(talk):
    await battle(talk, *BROKEN)
    warned = await talk("/mission turn")
    assert warned.private
    assert "morale test is due" in warned.text
    said = await talk("click Do it anyway")
    assert "morale test is due" in said.text
    assert said.pings == ["ben"]


async def test_a_company_that_may_break_cannot_take_the_win_first(talk):
    await battle(talk, *BROKEN)
    side = (await table(talk)).side_of(0)
    refused = await talk.click(card(talk), f"The {side} wins")
    assert "morale test is due" in refused.text
    assert not (await talk.game()).claim


async def test_the_dice_of_a_start_verify_and_are_their_player_s(talk):
    await battle(talk, *SHAKEN)
    talk.rig(4, 3, 4, 3, 3, 4)
    await talk("click Start the turn")
    entry, user = (await talk.events())[-1], (await talk.game()).seats[PLAYERS.index("ana")]
    assert turn_log.shares(entry, None).dice == [(user, 6, face) for face in (4, 3, 4, 3, 3, 4)]
    assert turn_log.replays(entry)
    assert not follows_from_dice(replace(entry, dice=((6, 5), *entry.dice[1:])))


async def test_losses_in_its_own_turn_do_not_test_a_company_until_its_next(talk):
    await battle(talk)
    await change(
        talk, lambda state: state.with_platoons(0, *(losing(state.platoon(0, each)) for each, _edit in BROKEN))
    )
    assert "Company morale" not in (await talk("/mission status")).text
    await talk("/mission turn")
    assert "Company morale" in (await end_turn(talk)).text
