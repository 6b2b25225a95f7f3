"""`/mission bombard` and its panel. The scores are those of docs/mission-rulings.md."""

from dataclasses import replace

import pytest

from bot.games.missions.play import bombardment as loose
from bot.games.missions.play import turn_log
from bot.games.missions.rules.table.platoons import piece_id
from bot.games.missions.rules.turn.bombardment import suggestions, worked_out
from bot.games.missions.rules.turn.sight import sight
from bot.play.proof import follows_from_dice
from bot.tabletop.play.kind import table_of
from bot.tabletop.rules.model import Feature, Piece
from tests.cogs.missions.tables import dice_of_last, end_turn, table, to_battle
from tests.cogs.missions.turn.test_start import battle, change, marked
from tests.games.missions.driver import Driver
from tests.games.missions.ready import named, ready, start_ready

SPOTS = {
    "Field Battery": [(10, 44), (13, 44), (16, 44), (19, 44)],
    "Able Rifles": [(50, 30), (52, 30)],
    "Red Grenadiers": [(30, 10), (32, 10), (34, 10), (40, 10), (60, 4), (62, 4)],
    "Panzers": [(50, 20), (52.5, 20)],
}
WALL_OF_TREES = Feature(1, "wood", ((0, 24), (72, 24), (72, 26), (0, 26)))
FIRE = '/mission bombard shooter:"Field Battery" '
BY_NUMBERS = "/mission bombard guns:4 ranging:4 skill:trained teams:3 "


def fresh(team):
    return replace(team, markers=(), pace="still")


async def scene(talk, *edits, features=(), **moved):
    """Ana's trained battery of four (anti-tank 3, firepower 4+), and Ben's veterans, on a bare map."""
    await start_ready(talk)

    def position(state):
        pieces = []
        for name, spots in (SPOTS | {key.replace("_", " "): value for key, value in moved.items()}).items():
            seat, platoon = named(state, name)
            platoon = replace(platoon.with_teams(map(fresh, platoon.teams)), post=type(platoon.post).TABLE)
            state = state.with_platoons(seat, platoon)
            pieces += [
                Piece(piece_id(seat, team), "", seat, at) for team, at in zip(platoon.teams, spots, strict=False)
            ]
        for name, edit in edits:
            seat, platoon = named(state, name)
            state = state.with_platoons(seat, edit(platoon))
        shown = replace(state.tabletop, features=features, pieces=tuple(pieces), trails=(), unseen=(0, 0))
        return replace(state, tabletop=shown)

    await change(talk, position)


async def platoon(talk, name):
    return named(await table(talk), name)[1]


def public(said):
    return "\n".join(each.text for each in said if not each.private)


async def test_it_ranges_in_and_rolls_for_each_team_under_the_template(talk):
    await scene(talk)
    talk.rig(3, 4, 5, 4, 6, 2, 3)
    said = await talk(FIRE + 'at:"Red Grenadiers"')
    assert "2 hits on 3 teams" in public(said) and "1 destroyed" in public(said)
    assert await dice_of_last(talk) == [3, 4, 5, 4, 6, 2, 3]
    red, state = await platoon(talk, "Red Grenadiers"), await table(talk)
    assert [team.destroyed for team in red.teams] == [True] + [False] * 5
    assert all("pinned" in team.markers for team in red.alive)
    assert [(each.path[-1], each.radius) for each in state.tabletop.trails if each.what == "template"] == [
        ((32, 10), 3)
    ]
    event = (await talk.events())[-1]
    assert turn_log.replays(event)
    ana, ben = (await talk.game()).players
    assert [user for user, _sides, _face in turn_log.shares(event, None).dice] == [ana] * 5 + [ben] * 2
    assert "+1 to hit for ranging in late" in (await talk("click Details")).text


async def test_three_failed_tries_spend_the_battery_and_harm_nobody(talk):
    await scene(talk)
    talk.rig(3, 3, 3)
    assert "fails to range in" in public(await talk(FIRE + "at:H3"))
    assert not any(team.markers for team in (await platoon(talk, "Red Grenadiers")).teams)
    again = await talk(FIRE + "at:H3")
    assert again.private and "already fired" in again.text and "Do it anyway" in again.buttons


async def test_tanks_save_with_top_armour_and_friends_are_hit_too(talk):
    await scene(talk, Able_Rifles=[(50, 23.5), (50, 24)])
    panel = await talk(FIRE + "at:50/20 odds:true")
    assert panel.private and "Your own Able Rifles 1 would be under it" in panel.text
    talk.rig(4, 4, 4, 4, 1, 2, 2, 4, 4)
    said = await talk("click Bombard")
    assert "1 on a friend" in public(said)
    first, second = (await platoon(talk, "Panzers")).teams[:2]
    assert first.destroyed and second.markers == ("bailed-out",)
    able = await platoon(talk, "Able Rifles")
    assert [team.destroyed for team in able.teams[:2]] == [True, False] and "pinned" in able.teams[1].markers


async def test_dug_in_veterans_are_hard_to_find_and_take_a_firepower_test(talk):
    await scene(talk, ("Red Grenadiers", lambda each: marked(marked(each, "dug-in"), "gone-to-ground")))
    assert "Ranging in: **42.1%**" in (await talk(FIRE + 'at:"Red Grenadiers" odds:true')).text
    talk.rig(6, 4, 4, 1, 1, 1, 3, 4)
    await talk("click Bombard")
    assert [team.destroyed for team in (await platoon(talk, "Red Grenadiers")).teams[:3]] == [False, True, False]


async def test_a_platoon_below_half_tests_its_morale(talk):
    await scene(talk, Red_Grenadiers=[(30, 10), (32, 10), (34, 10), (32, 12)])
    talk.rig(4, *[4] * 4, *[1] * 4, 3)
    assert "flees the field" in public(await talk(FIRE + "at:32/10"))
    assert not (await platoon(talk, "Red Grenadiers")).alive


async def test_smoke_conceals_until_its_firer_s_next_turn_and_is_no_piece(talk):
    await scene(talk)
    pieces = table_of(await talk.game()).pieces
    talk.rig(4)
    assert "the smoke is laid" in public(await talk(FIRE + "at:50/25 smoke:true"))
    shown = table_of(await talk.game())
    assert [(each.at, each.radius) for each in shown.smoke] == [((50, 25), 3)] and shown.pieces == pieces
    tank, rifles = (await platoon(talk, "Panzers")).teams[0], (await platoon(talk, "Able Rifles")).teams[0]
    await end_turn(talk, *[1] * 9)
    assert sight(await table(talk), 1, tank, rifles).concealed == "smoke"
    await end_turn(talk, *[1] * 9)
    assert not table_of(await talk.game()).smoke


@pytest.mark.parametrize(
    ("edit", "more", "warning"),
    [
        (lambda each: marked(each, "pinned"), "", "is pinned down"),
        (lambda each: each.with_teams(replace(team, pace="moved") for team in each.teams), "", "has moved"),
        (lambda each: each, "guns:6", "Guns: given as 6, where I make it 4"),
        (lambda each: each, "ranging:2", "Ranging in: given as 2, where I make it 4"),
    ],
)
async def test_what_breaks_our_rules_is_warned_of_and_can_be_done_in_public(talk, edit, more, warning):
    await scene(talk, ("Field Battery", edit))
    before = await table(talk)
    said = await talk(FIRE + f"at:H3 {more}")
    assert said.private and warning in said.text and await table(talk) == before
    said = await talk("click Do it anyway")
    assert warning in public(said) and said.pings == ["ben"]
    assert ("The player's numbers" in public(said)) == bool(more)


async def test_somebody_must_spot_and_only_guns_that_stayed_fire(talk):
    def two_moved(each):
        return each.with_teams(replace(team, pace="moved") for team in each.teams[:2])

    await scene(talk, ("Field Battery", two_moved), features=(WALL_OF_TREES,))
    said = await talk(FIRE + "at:H3 odds:true")
    assert "nobody can spot" in said.text and "2 guns, so hits are re-rolled" in said.text
    assert not suggestions(await table(talk), 0)
    assert "nobody can spot" in (await talk("/mission bombard")).text


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (FIRE + "at:A1", "No team would be under the template"),
        (FIRE + "at:Z40", "table"),
        (FIRE + 'at:"Tank Hunters"', "Tank Hunters"),
        (FIRE + "at:H3 save:3 armour:1", "not both"),
        (FIRE + "at:Panzers save:5", "uses “Save”"),
        ("/mission bombard shooter:Howitzers at:H3", "Howitzers"),
    ],
)
async def test_what_cannot_be_fired_is_refused_in_private(talk, line, why):
    await scene(talk)
    before = await talk.events()
    said = await talk(line)
    assert said.private and why in said.text and "Do it anyway" not in said.buttons
    assert await talk.events() == before


async def test_the_panel_proposes_a_target_and_aims_elsewhere_by_taps(talk):
    await scene(talk)
    said = await talk("/mission bombard")
    assert said.private and "Red Grenadiers · I3" in said.text and said.files
    assert "Panzers · M6" in (await talk("pick Panzers")).text
    assert "not a place" in (await talk("click Aim at a square", "fill at=12")).text
    assert "Red Grenadiers · K3" in (await talk("click Correct it", "fill at=40/10")).text
    assert "Ranging in: **42.1%**" in (await talk("click Numbers", "fill ranging=6")).text
    talk.rig(6, 1)
    assert "The player's numbers: Ranging in 6+" in public(await talk("click Bombard"))
    assert "Red Grenadiers" in await talk.suggestions("/mission bombard", "at", "red")
    assert next(iter(await talk.suggestions("/mission bombard", "shooter"))) == "Field Battery"


async def test_the_shooting_step_fires_the_proposed_bombardment_with_one_tap(talk):
    await scene(talk, Able_Rifles=[(4, 46)])
    said = await talk("/mission status", "click Start the turn", "click Shooting")
    assert "**Field Battery** → Red Grenadiers" in said.text
    talk.rig(4, 4, 1, 1, 1)
    assert "1 hit on 3 teams" in public(await talk(f"click {said.last.buttons[0]}"))


async def test_with_no_map_it_asks_how_many_teams_and_minds_meeting_engagement(talk):
    await battle(talk)
    await change(talk, lambda state: state.with_battle(first=0, elapsed=0))
    said = await talk(FIRE + 'at:"Red Grenadiers"')
    assert said.private and "teams under the template" in said.text
    said = await talk('pick "2 teams under it"', "click Concealed")
    assert "Ranging in: **70.4%**" in said.text and "Meeting Engagement" in said.text
    await talk("click Bombard")
    talk.rig(5, 4, 3, 1)
    assert "1 hit on 2 teams" in public(await talk("click Do it anyway"))
    assert len((await platoon(talk, "Red Grenadiers")).alive) == 5


async def test_a_force_with_no_profiles_is_asked_for_its_numbers_once(talk):
    await to_battle(talk, 5)
    await change(
        talk,
        lambda state: state.with_force(0, roster=listed("Guns: 4 guns, trained")).with_force(
            1, roster=listed("Tanks: 4 tanks, veteran, armour 6")
        ),
    )
    said = await talk("as ana", "/mission bombard shooter:Guns at:Tanks teams:2")
    assert "top armour, anti-tank" in said.text and "Bombard" not in said.buttons
    await talk("click Numbers", "fill armour=1 anti_tank=4 firepower=3")
    talk.rig(4, 4, 1, 2, 3)
    assert "1 destroyed" in public(await talk("click Bombard"))
    said = await talk("/mission bombard shooter:Guns at:Tanks teams:2 odds:true")
    assert "Top armour 1 against anti-tank 4 · Firepower 3+" in said.text


async def test_a_sealed_force_is_not_given_away(talk):
    await battle(talk)
    await change(talk, lambda state: state.with_force(1, seal="b" * 64))
    assert not await talk.suggestions("/mission bombard", "at")
    assert "no enemy platoon" in (await talk(FIRE + "at:Panzers teams:2")).text
    assert "Panzers" not in str((await talk("/mission bombard")).last.menus)
    said = await talk("as ben", '/mission bombard shooter:Howitzers at:"Able Rifles" teams:2')
    assert said.private and "still secret" in said.text


def listed(typed):
    driver = Driver("hold-the-line")
    driver.name(0, typed)
    return driver.table.forces[0].roster


@pytest.mark.parametrize(
    ("numbers", "faces", "title"),
    [
        ("save:3", (4, 4, 4, 3, 2, 3), "2 hits on 3 teams · 1 destroyed · pinned down"),
        ("save:3 firepower:4", (4, 4, 4, 3, 2, 2, 3, 4), "2 hits on 3 teams · 1 destroyed · pinned down"),
        ("armour:1 anti_tank:4 firepower:3", (1, 1, 4, 6, 6, 5, 3, 2, 3, 3), "1 destroyed · 1 bailed out"),
        ("save:3", (1, 2, 3), "Fails to range in"),
        ("smoke:true", (3, 4), "The smoke is laid"),
    ],
)
async def test_with_no_table_it_rolls_by_numbers(talk, numbers, faces, title):
    talk.rig(*faces)
    said = await talk(BY_NUMBERS + numbers)
    assert title in public(said) and await dice_of_last(talk) == list(faces)
    event = (await talk.events())[-1]
    assert loose.replays(event) and not follows_from_dice(replace(event, dice=event.dice[:-1]))
    talk.rig(*faces)
    assert title in public(await talk("click Roll again"))
    assert title in (await talk("/game log")).text


async def test_the_odds_need_no_table(talk):
    """By try: 1/2 × (1 − (5/6)³) + 1/4 × (1 − (8/9)³) + 1/8 × (1 − (17/18)³)."""
    said = await talk(BY_NUMBERS + "save:3 odds:true")
    assert said.private and "Ranging in: **87.5%**" in said.text and "1 or more destroyed: **30.5%**" in said.text
    assert not await talk.events()


async def test_missing_numbers_are_asked_for(talk):
    await talk("/mission bombard", "click Armoured", "fill guns=6 ranging=trained skill=3+ teams=1 armour=0")
    assert "not a score" in (await talk("click Give the numbers", "fill anti_tank=5 firepower=9")).text
    talk.rig(3, 1, 3, 1, 2)
    assert "1 destroyed" in public(await talk("click Correct it", "fill firepower=2"))


@pytest.mark.parametrize("number", [4, 5, 12])
def test_what_is_proposed_breaks_no_rule_and_covers_no_friend(number):
    state = ready(number)
    seat = state.battle.active
    for move in (moves := suggestions(state, seat)):
        assert not move.objections(state, seat)
        assert {each.who.seat for each in worked_out(state, seat, move)[1].caught} == {1 - seat}
    assert moves
