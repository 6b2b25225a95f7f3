"""Ready, random and saved layouts, on a map and on a post."""

from bot.cli import verify
from bot.play.luck import shares_of
from bot.tabletop.play.kind import table_of
from bot.tabletop.rules.layouts import ready_layout
from bot.tabletop.rules.model import Tabletop
from tests.duel import everything_stored, exported

WOOD = ((60, 30), (80, 30), (80, 60), (60, 60))
"""G4 to H6, in squares of 10 cm."""


async def features(talk):
    return table_of(await talk.game()).features


async def test_a_ready_layout_is_offered_and_found_in_any_language(talk):
    assert (await talk.suggestions("/map new", "terrain", "ruin")) == {"town": "Ruined town"}
    assert (await talk("/map new size:6x4 ft terrain:ciutat en ruines")).files
    assert await features(talk) == ready_layout("town", Tabletop(72, 48, "in"))


async def test_a_misspelt_layout_is_corrected_by_a_tap(talk):
    said = await talk("/map new terrain:vilage")
    assert said.private and "Did you mean Crossroads village?" in said.text and await talk.game() is None
    await talk("click Crossroads village")
    assert await features(talk) == ready_layout("village", Tabletop(120, 120))


async def test_a_random_layout_uses_the_games_dice_which_verify_and_are_nobodys_luck(talk, tmp_path):
    await talk("/map new terrain:random")
    (event,) = await talk.events()
    assert event.dice and not shares_of(event, None).dice and len(await features(talk)) > 20
    assert "The dice drew its terrain" in (await talk("/game log")).text
    await talk("/game end", "click End the game")
    assert verify.main([str(await exported(talk, tmp_path, "click Export"))]) == verify.VERIFIED


async def test_a_layout_is_seen_in_private_and_laid_out_by_taps(talk):
    shown = await talk("/map layouts", "pick Bocage")
    assert shown.private and shown.files and "Delete this layout" not in shown.buttons
    await talk("click Lay it out here")
    assert await features(talk) == ready_layout("bocage", Tabletop(120, 120))


async def test_a_saved_layout_is_mine_alone_and_keeps_only_the_names_that_i_gave(talk, table):
    await talk("/map terrain kind:hill from:A1 name:Tossal", "as ben", "/map terrain kind:ruins from:K1 name:Burg")
    assert (await talk("as zoe", "/map save name:Club table")).private
    await talk("restart", "in table-2", "/map new terrain:club")
    laid = await features(talk)
    assert [each.name for each in laid] == ["", "Tossal", ""] and laid[0].points == WOOD
    await talk("as ben", "in table-3")
    assert "Club table" not in await talk.suggestions("/map new", "terrain")
    assert (await talk("/map new terrain:Club table")).private and await talk.game() is None


async def test_a_saved_layout_is_exported_and_erased_with_its_names_wherever_it_was_used(talk, table):
    await talk("/map terrain kind:hill from:A1 name:Tossal", "/map save name:Club table", "in table-2")
    await talk("/map new terrain:Club table", "as ben", "/map place piece:Hans at:E9", "as zoe")
    (file,) = (await talk("/privacy", "click Export my data")).files.values()
    assert b"Club table" in file
    await talk("/privacy", "click Erase my data", "click Erase it for good")
    stored = await everything_stored(talk)
    assert "Club table" not in stored and "Tossal" not in stored and len(await features(talk)) == 2


async def test_saving_asks_before_it_replaces_and_stops_at_the_limit_until_one_is_deleted(talk, table):
    assert "one of my own layouts" in (await talk("/map save name:Aleatorio")).text
    await talk(*(f"/map save name:Mine {n}" for n in range(15)))
    assert "You can keep 15" in (await talk("/map save name:Another")).text
    assert "already have" in (await talk("/map terrain kind:hill from:A1", "/map save name:MINE 3")).text
    await talk("click Replace the layout", "/map layouts", "pick Mine 4")
    assert "14 of 15" in (await talk("click Delete this layout")).text
    assert "Layout saved" in (await talk("/map save name:Another")).text
    await talk("in table-2", "/map new terrain:mine 3")
    assert len(await features(talk)) == 2


async def test_a_new_layout_asks_before_it_clears_terrain_laid_by_hand(talk):
    assert (await talk("/map new", "/map terrain kind:wood from:G4 to:H6", "/map new terrain:town")).last.private
    assert (await features(talk))[0].points == WOOD
    await talk("click Replace the map")
    assert await features(talk) == ready_layout("town", Tabletop(120, 120))


async def test_a_bare_map_has_nothing_to_save(talk):
    assert "no terrain to save" in (await talk("/map new terrain:none", "/map save name:Bare")).text


async def test_a_scheduled_post_gives_its_tables_a_copy_of_the_layout(talk):
    await talk("/map new", "/map terrain kind:wood from:G4 to:H6 name:Bosc", "/map save name:Club table", "in table-2")
    await talk("/mission post mission:1 terrain:Club table when:in 2 hours")
    await talk("/map layouts", "pick Club table", "click Delete this layout", "restart")
    assert "Club table" in (await talk("wait 3h")).text
    await talk("as ben", "click Start a table")
    await talk(f"in {talk.club.bot.guilds[0].threads[0].name}")
    (wood,) = await features(talk)
    assert (wood.name, wood.points) == ("", ((36, 12), (48, 12), (48, 24), (36, 24)))
