"""Seeing, editing and saving a force's profiles, by taps."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.games.missions.play import saved_forces
from bot.games.missions.play.saved_forces import SavedPlatoon
from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.forces.ready import ready_roster
from bot.games.missions.rules.table.platoons import TeamKind
from bot.games.missions.rules.table.profiles import Plating, WeaponProfile
from bot.games.missions.rules.table.prompt import Ask
from bot.store.usage import Quotas
from tests.cogs.missions.tables import on_last_card, table, to_battle, until
from tests.duel import everything_stored

SET_UP = "/mission setup mission:1 opponent:ben"
TYPED = '/mission force text:"Able: 7; Baker: 5; Steel: 4 tanks, armour 9"'
BEAST = 'fill name=Beast move=10/5 armour=9/8/2 weapons="Gun 40 2 13 3+\\nMG"'
PROFILES = ("/mission force", "click Profiles")


async def platoon(talk, name, seat=0):
    return next(each for each in (await table(talk)).forces[seat].roster if each.name == name)


async def profiles(talk, name, seat=0):
    found = await platoon(talk, name, seat)
    return [found.profile_of(team) for team in found.teams]


async def edit(talk, name, *lines):
    return await talk(*PROFILES, f"pick {name}", *lines)


async def save(talk, name):
    return await talk("/mission force", "click Save this force", f'fill name="{name}"')


async def in_battle(talk):
    await to_battle(talk, 1, 6, 1)
    await talk("as ana", TYPED)


async def test_a_ready_force_is_one_pick_and_its_card_shows_what_its_platoons_hold(talk):
    said = await talk(SET_UP, "/mission force", "pick Grenadier company")
    assert said.private and "5× Rifle and MG team, 1× Anti-tank team" in said.text
    assert (await table(talk)).forces[0].roster == ready_roster(1)
    shown = (await talk("click Profiles")).text
    assert "Move 12″/8″ · Armour 6/4/1\nGun 28″ · ROF 2 · AT 10 · FP 3+\nMG 16″ · ROF 3 · AT 2 · FP 6" in shown


async def test_a_ready_force_is_named_and_edited_in_its_players_language(talk):
    await talk(SET_UP, "locale es-ES", "/mission force", "pick Compañía de fusileros", "click Perfiles")
    said = await talk("pick Tanques medios", "click Editar las cifras", 'fill weapons="Cañón 32 2 11 3+"')
    assert "Cañón 32″ · Cad. 2 · AT 11 · PF 3+" in said.text
    assert {(each.label, each.weapons) for each in await profiles(talk, "Tanques medios")} == {
        ("", (WeaponProfile("gun", 32, 2, 11, 3),))
    }


async def test_a_force_with_no_profiles_gets_ours_in_a_tap_and_keeps_its_armour_and_ratings(talk):
    await talk(SET_UP, '/mission force text:"Able: 7, veteran; Steel: 4 tanks, armour 9"')
    assert await profiles(talk, "Able") == [None] * 7
    await talk(*PROFILES, "click Give them generic profiles", "pick Confident trained")
    assert await profiles(talk, "Able") == [GENERIC["rifles-mg"].profile] * 7
    assert {each.armour.front for each in await profiles(talk, "Steel")} == {9}
    rated = [(each.ratings.motivation, each.ratings.skill) for each in (await table(talk)).forces[0].roster]
    assert rated == [("confident", "veteran"), ("confident", "trained")]


async def test_a_platoon_mixes_teams_and_one_form_holds_their_numbers(talk):
    await talk(SET_UP, TYPED)
    await edit(talk, "Steel", "pick Light tank", "pick Fearless veteran", "pick Steel 3,Steel 4")
    said = await talk("click Edit the numbers", BEAST)
    light, _second, beast, last = await profiles(talk, "Steel")
    assert said.private and "Beast · 3–4" in said.text and light == GENERIC["light-tank"].profile and beast == last
    assert (beast.label, beast.move, beast.rough, beast.armour) == ("Beast", 10, 5, Plating(9, 8, 2))
    assert beast.weapons == (WeaponProfile("gun", 40, 2, 13, 3), WeaponProfile("vehicle-mg", 16, 3, 2, 6))
    ratings = (await platoon(talk, "Steel")).ratings
    assert (ratings.motivation, ratings.skill, ratings.armour) == ("fearless", "veteran", None)
    await talk("pick Steel 1", "pick Beast")
    assert [each.label for each in await profiles(talk, "Steel")] == ["Beast", "", "Beast", "Beast"]


async def test_an_edit_is_typed_once_for_all_the_platoons_that_share_the_profile(talk):
    await talk(SET_UP, TYPED, *PROFILES, "click Give them generic profiles")
    await talk("pick Able", "click Edit the numbers", "fill name=Guards assault=3")
    assert {each.label for each in await profiles(talk, "Baker")} == {""}
    await talk("click Same in the other platoons")
    assert {(each.label, each.tank_assault) for each in await profiles(talk, "Baker")} == {("Guards", 3)}


async def test_a_refused_form_changes_nothing_and_opens_again_as_it_was_typed(talk):
    await talk(SET_UP, TYPED)
    said = await edit(talk, "Steel", "click Edit the numbers", BEAST.replace("13 3+", "13 9+"))
    assert said.private and "Firepower: “9”" in said.text and await profiles(talk, "Steel") == [None] * 4
    await talk("click Correct it", 'fill weapons="Gun 40 2 13 3+"')
    assert {each.label for each in await profiles(talk, "Steel")} == {"Beast"}


async def test_profiles_outlast_typing_the_list_again_and_go_with_attached_teams(talk):
    await talk(SET_UP, TYPED)
    await edit(talk, "Steel", "click Edit the numbers", BEAST)
    await talk('/mission force text:"Able: 2; Steel: 5 tanks"', "/mission split platoon:Steel teams:5 name:Able")
    assert [each and each.label for each in await profiles(talk, "Able")] == [None, None, "Beast"]


async def test_an_old_card_does_not_edit_the_platoon_that_has_taken_its_place(talk):
    await talk(SET_UP, TYPED)
    old = (await edit(talk, "Able")).last
    await talk('/mission force text:"Zebra: 7"')
    assert "has changed since" in (await talk.click(old, "Edit the numbers")).text


async def test_in_the_battle_edits_go_together_as_one_correction_that_shows_their_numbers(talk):
    await in_battle(talk)
    before = (await table(talk)).forces
    await edit(talk, "Steel", "click Edit the numbers", BEAST, "click Next platoon", "pick Fearless veteran")
    assert (await table(talk)).forces == before and not (await talk.game()).request
    asked = await talk("click Send the changes")
    assert asked.pings == ["ben"] and (await table(talk)).forces == before
    assert "AT 13" in asked.text and "not rated → fearless veteran" in asked.text
    await talk("as ben", "click Allow it")
    assert {each.label for each in await profiles(talk, "Steel")} == {"Beast"}
    assert "AT 13" in (await talk("/game log")).text
    assert "Send the changes" not in (await talk("as ana", *PROFILES)).buttons


async def test_one_changed_number_needs_the_yes_and_a_no_does_not_lose_the_typing(talk):
    await to_battle(talk, 1, 6, 1)
    await talk("as ana", "/mission force", "pick Rifle company")
    asked = await edit(talk, "Medium Tanks", "click Edit the numbers", "fill armour=7/4/1", "click Send the changes")
    assert "~~Move 12″/8″ · Armour 6/4/1~~\nMove 12″/8″ · Armour 7/4/1" in asked.text and "ROF" not in asked.last.text
    await talk("as ben", "click Refuse it")
    assert {each.armour.front for each in await profiles(talk, "Medium Tanks")} == {6}
    assert "7/4/1" in (await talk("as ana", *PROFILES)).text
    assert "7/4/1" not in (await talk("click Discard them")).text


async def test_a_saved_force_with_its_own_numbers_is_no_way_round_the_yes(talk):
    await in_battle(talk)
    await edit(talk, "Steel", "click Edit the numbers", BEAST)
    await save(talk, "Beasts")
    asked = await talk("click Saved forces", "pick Beasts", "click Use it in place of mine")
    assert asked.pings == ["ben"] and "AT 13" in asked.text and await profiles(talk, "Steel") == [None] * 4


async def test_in_the_battle_teams_keep_their_kind(talk):
    await in_battle(talk)
    offered = str((await edit(talk, "Able")).last.menus)
    assert "SMG team" in offered and "Heavy tank" not in offered


async def test_once_deployment_has_begun_the_opponent_is_told_of_an_edit(talk):
    await talk(SET_UP, TYPED)
    await until(talk, on_last_card)
    await talk("as ana")
    told = await edit(talk, "Steel", "click Edit the numbers", BEAST, "click Send the changes")
    assert told.pings == ["ben"] and "AT 13" in told.text
    assert {each.label for each in await profiles(talk, "Steel")} == {"Beast"}


async def test_once_deployment_has_begun_another_force_takes_a_warning_and_is_told(talk):
    await talk(SET_UP, "/mission force", "pick Rifle company")
    await until(talk, on_last_card)
    await talk("as ana", "/mission force", "click Saved forces", "pick Grenadier company", "click Use it in place")
    assert (await table(talk)).forces[0].roster == ready_roster(0)
    assert (await talk("click Do it anyway")).pings == ["ben"]
    assert (await table(talk)).forces[0].roster == ready_roster(1)


async def test_a_secret_forces_profiles_reach_nobody_else(talk):
    await talk(SET_UP, "/mission seal text:List", TYPED)
    card = (await edit(talk, "Steel", "click Edit the numbers", BEAST)).last
    for user in ("ben", "organiser"):
        await talk(f"as {user}")
        seen = [await talk("/mission force"), await talk("/game log all:true")]
        seen += [await talk.click_id(talk.button_id(card, label)) for label in ("All profiles", "Next platoon")]
        assert not any(word in each.text for each in seen for word in ("Beast", "Steel", "Able", "AT 13"))
    assert "Beast" not in json.dumps([each.data for each in await talk.events()])


async def test_the_opponent_reads_open_profiles_and_cannot_edit_them(talk):
    await in_battle(talk)
    card = (await edit(talk, "Steel")).last
    said = await talk("as ben", "/mission force", "pick Rifle company", "click Profiles", "click The other force")
    assert "Steel ×4" in said.text and not said.last.menus
    assert "your own seat" in (await talk.click_id(talk.button_id(card, "Edit the numbers"))).text


async def test_a_saved_force_comes_back_whole_in_one_pick_and_games_keep_their_own_numbers(talk):
    await talk(SET_UP, TYPED)
    await edit(talk, "Steel", "click Edit the numbers", BEAST)
    await talk("/mission split platoon:Steel teams:4 name:Reserve")
    roster = (await table(talk)).forces[0].roster
    await until(talk, Ask.TURN)
    await talk("as ana", "/mission losses platoon:Able teams:3")
    assert (await save(talk, "Mine")).private
    await talk("restart", "in table-2", SET_UP, "/mission force", "pick Mine")
    again = (await table(talk)).forces[0].roster
    assert saved_forces.fresh(again) == saved_forces.fresh(roster) and all(each.alive == each.teams for each in again)
    assert [each.part_of for each in again] == [None, None, None, 3]
    await edit(talk, "Steel", "pick Light tank")
    assert "already have" in (await save(talk, "MINE")).text
    await talk("click Replace it", "in table-1")
    assert {each.label for each in await profiles(talk, "Steel")} == {"Beast"}
    assert "3× Light tank" in (await talk("/mission force", "click Saved forces", "pick Mine")).text
    assert "Mine" not in str((await talk("as ben", "/mission force")).last.menus)


async def test_saved_forces_have_a_limit_and_can_be_deleted_with_no_table(talk, monkeypatch):
    monkeypatch.setattr(saved_forces, "MAX_SAVED", 1)
    await talk(SET_UP, TYPED)
    assert "letter or digit" in (await save(talk, "***")).text
    await save(talk, "First")
    assert "delete one" in (await save(talk, "Second")).text
    await talk("in table-2", "/mission force", "pick First", "click Delete", "click Delete it", "in table-1")
    assert "Saved: Second" in (await save(talk, "Second")).text


@pytest.mark.parametrize("seat", [0, 1])
async def test_one_who_runs_both_sides_picks_and_edits_each_at_once(talk, seat):
    await talk("in dm", "/mission setup mission:1", "/mission force", "pick Rifle company", "pick Grenadier company")
    rosters = [force.roster for force in (await table(talk)).forces]
    assert sorted(map(len, rosters)) == [8, 8]
    name = rosters[seat][1].name
    await talk(*PROFILES, *["click The other force"] * seat, f"pick {name}", "pick SMG team")
    assert (await profiles(talk, name, seat))[0] == GENERIC["smg"].profile


async def test_a_saved_force_counts_for_the_quota_is_exported_and_is_erased_with_its_profiles_names(talk):
    await in_battle(talk)
    await edit(talk, "Steel", "click Edit the numbers", BEAST, "click Send the changes", "as ben", "click Allow it")
    await talk("as ana")
    await save(talk, "Keepsake")
    usage = talk.club.bot.store.usage
    usage.quotas = Quotas(user=(await usage.of_user(talk.club.member("ana").id)).total() + 10)
    assert "that you may store" in (await save(talk, "Another")).text
    exported = b"".join((await talk("/privacy", "click Export my data")).files.values())
    assert b"Keepsake" in exported and b"Another" not in exported
    await talk("/privacy", "click Erase my data", "click Erase it for good")
    stored = await everything_stored(talk)
    assert "Keepsake" not in stored and "Beast" not in stored
    assert {each.armour for each in await profiles(talk, "A3")} == {Plating(9, 8, 2)}
    assert "AT 13" in (await talk("as ben", "/game log")).text


@pytest.mark.parametrize("sizes", [[4] * 20 + [3] * 5, [40, 40, 15]])
async def test_the_largest_forces_fit_every_card(talk, sizes):
    weapons = (WeaponProfile("artillery", 200, 1, 30, 5, smoke=True),) * 4
    force = []
    for place, size in enumerate(sizes):
        kept = tuple(
            replace(GENERIC["heavy-tank"].profile, key=f"own.{n}", label=f"{place}-{n}".ljust(30, "*"), weapons=weapons)
            for n in range(min(size, 8))
        )
        teams = tuple((TeamKind.TANK, kept[n % len(kept)].key) for n in range(size))
        force.append(SavedPlatoon(f"{place:02}".rjust(30, "W"), teams, profiles=kept))
    await to_battle(talk, 1, 6, 1)
    for user, rival in (("ana", "ben"), ("ben", "ana")):
        actor = SimpleNamespace(user_id=talk.club.member(user).id, at=talk.now)
        await saved_forces.save(talk.club.bot.store, actor, "Horde", force, over=False)
        await talk(f"as {user}", "/mission force", "click Saved forces", "pick Horde", "click Use this force")
        await talk(f"as {rival}", "click Allow it")
    await talk(*PROFILES, "click More profiles")
    await talk(f"pick {force[0].name}", "pick All its teams", "pick Light tank", "click Send the changes")
    await talk("as ben", "click Allow it", "/game log")
    assert set(await profiles(talk, force[0].name)) == {GENERIC["light-tank"].profile}
