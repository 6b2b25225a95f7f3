"""The battle report of every kind of game. Its figures are checked against calculations that share no code with it."""

import io
import re
import threading
import unicodedata
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest
from PIL import Image

from bot.games.missions.play.turn_log import is_turn_step
from bot.games.skirmish.rules.squads.units import Man
from bot.play import report as reports
from bot.play.game import Actor, Step
from bot.play.report import read_report
from bot.store.history import PackedLog
from tests.cogs.game.test_large_logs import repeated_roll
from tests.cogs.missions.turn.test_start import change
from tests.cogs.missions.turn.test_whole_turn import FRONT
from tests.cogs.play.test_first_game import as_the_hints_say, begin
from tests.duel import exported
from tests.games.missions.positions import position
from tests.games.missions.ready import start_ready

PICTURE = "battle-report.jpg"
SQUADS = (
    "/game new opponent:ben",
    *(f"/squad add name:{name} tv:4" for name in ("Abe", "Bob", "Cy", "Dan", "Ed", "Flo")),
    "as ben",
    *(f"/squad add name:{name} tv:4" for name in ("Uwe", "Vik", "Wim", "Xan", "Yan", "Zed")),
    "as ana",
)
PIECES = (
    "/map new",
    "/map place piece:Tiger at:B2",
    "/map place piece:Panther at:C2",
    "as ben",
    "/map place piece:Sherman at:B8",
)
GAMES = {
    "skirmish": SQUADS,
    "scenario": ("/game new ai:easy",),
    "solo": ("/solo new mode:table", "/solo bid amount:1", "/solo turn situation:normal"),
    "board": ("/solo new mode:board", "/solo bid amount:1", "/solo end"),
    "mission": ("/mission setup mission:1 opponent:ben",),
    "ready": ("/mission setup mission:5 ready:true opponent:ben",),
    "map": (*PIECES, "as ana"),
}
WITH_A_MAP = ("scenario", "board", "ready", "map")


def kill(unit, enemy):
    return f'/roll hit unit:{unit} enemy:{enemy} weapon:+10 cover:0 dice:"6 6 6"'


async def report(talk):
    return await read_report(talk.club.bot.store, await talk.game())


async def text_export(talk):
    said = await talk("/game export")
    return next(data for name, data in said.files.items() if name.endswith(".txt")).decode("utf-8-sig")


def harm(found):
    return {turn.number: (turn.harm(0), turn.harm(1)) for turn in found.turns if turn.losses}


def swing_of(losses, winner):
    """`losses` is {turn: (seat 0's, seat 1's)}."""
    best, found = 0, None
    for turn, pair in sorted(losses.items()):
        gain = max(pair) - min(pair) if winner is None else pair[1 - winner] - pair[winner]
        if gain > best:
            best, found = gain, turn
    return found


def assert_plain(text):
    assert not re.search(r"\*\*|~~|`|<[@#t]|\\\W|^-# |\u200b|\ufe0f", text, re.M)
    assert not [each for each in text if unicodedata.category(each) == "So" and each != "°"]


@pytest.mark.parametrize("kind", GAMES)
async def test_every_end_card_offers_the_report_and_it_outlives_the_game(talk, kind):
    await talk(*GAMES[kind])
    assert "Still being played" in (await talk("/game report")).text
    end = await talk("/game concede", "click Concede")
    assert "Battle report" in end.buttons and ("Replay" in end.buttons) == (kind in WITH_A_MAP)
    card = next(seen for seen in end if "Battle report" in seen.buttons)
    said = await talk("as carl", "click Battle report")
    assert not said.private and not said.pings and "Winner: " in said.text and "conceded" in said.text
    assert Image.open(io.BytesIO(said.files[PICTURE])).width == 1080
    assert "Battle report" in (await talk("as organiser", "/game end")).buttons
    exported_text = await text_export(talk)
    assert_plain(exported_text)
    assert exported_text.index("Winner: ") < exported_text.index("How it stands")
    assert (await talk("/roll dice expression:d6", "restart", "/game report")).text.count("Winner: ") == 2
    await talk("as ana", "/game new")
    assert "Winner: " in (await talk.click(card, "Battle report")).text
    assert "Winner: " not in (await talk("/game report")).text


@pytest.mark.parametrize("kind", ["board", "map"])
async def test_a_closed_game_is_replayed(talk, kind):
    await talk(*GAMES[kind], "/game concede", "click Concede", "/game end")
    said = await talk("as carl", "click Replay")
    assert not said.private and Image.open(io.BytesIO(said.files["replay.gif"])).n_frames > 1


async def test_loose_rolls_have_no_report_and_another_channels_game_is_not_read(talk):
    said = await talk("/roll dice expression:d6", "/game report")
    assert said.private and "No game has been played" in said.text
    game = await talk("/game new") and await talk.game()
    await talk("in table-2")
    said = await talk.click_id(f"sr:game.report:{game.id}:0:{game.id}")
    assert said.private and not said.files
    await talk("in table-1")
    assert "no map" in (await talk.click_id(f"sr:game.replay:{game.id}:0")).text


async def test_a_skirmish_by_hand_swings_where_the_winner_gained_most_and_skips_what_was_undone(talk):
    turn = ("/game pass", "as ben", "/game pass", "as ana")
    await talk(*SQUADS, kill("Abe", "Uwe"), *turn)
    await talk(kill("Abe", "Vik"), "/game undo", "as ben", "click Allow undo")
    await talk(kill("Zed", "Bob"), kill("Zed", "Cy"), "as ana", *turn, *turn, kill("Abe", "Wim"))
    assert harm(await report(talk)) == {1: (0, 1), 2: (2, 0), 4: (0, 1)}
    assert "The biggest swing: Turn 2" in (await talk("/game report")).text
    text = (await talk("as ben", "/game concede", "click Concede", "click Battle report")).text
    assert "The swing: Turn 1" in text and "Vik" not in text and "ben · Lost 2 of 6 men" in text
    assert "**Turn 2** · ana lost Bob and Cy.\n**Turn 3** · No losses.\n**Turn 4** · ben lost Wim." in text
    assert "Turn 2: ana lost Bob and Cy.\nTurn 3: No losses." in await text_export(talk)


async def test_a_skirmish_test_has_the_chance_that_counting_its_dice_gives(talk):
    await talk('/roll morale tv:1 dice:"6 6"', *SQUADS, '/roll morale tv:4 dice:"6 6"', '/roll morale tv:6 dice:"1 1"')
    turn, roll = (await report(talk)).unlikeliest
    failing = sum(first + second + 6 < 11 for first, second in product(range(1, 7), repeat=2))
    assert (turn, roll.reading, roll.chance, roll.seat) == (1, "failure", Fraction(failing, 36), 0)


@pytest.mark.parametrize("initiative", [(6, 5, 1, 2), (1, 2, 6, 5)])
async def test_a_scenarios_losses_are_those_of_each_turns_end_with_or_without_snapshots(talk, initiative, monkeypatch):
    talk.rig(*initiative)
    screen = await begin(talk, "Skirmish against the bot")
    expected, before = {}, (0, 0)
    while (game := await talk.game()).running:
        turn = game.state.round.number
        await screen.tap(as_the_hints_say(screen))
        squads = (await talk.game()).state.squads
        now = tuple(sum(man.out or unit.fled for unit in squad.units for man in unit.men) for squad in squads)
        if now != before:
            expected[turn], before = (now[0] - before[0], now[1] - before[1]), now
    found = await report(talk)
    assert harm(found) == expected != {} and not found.undated
    assert (found.swing and found.swing.number) == swing_of(expected, game.pinned_result["winner"])
    assert screen.find("Battle report") and screen.find("Replay")
    assert_plain(await text_export(talk))
    monkeypatch.setattr(reports, "MAX_DECODED", 1)
    assert harm(await report(talk)) == expected


async def test_a_solo_battle_agrees_with_its_board(talk):
    screen = await begin(talk, "Solo battle")
    await screen.tap("Bid 0")
    await screen.play(lambda each: each.styled("success", "primary"), until=screen.game_is_over, most=600)
    found, board = await report(talk), (await talk.game()).state.board
    assert (found.lost(0), found.lost(1)) == (board.player.lost, board.ai.lost) != (0, 0)
    totals = [sum(pair[seat] for pair in harm(found).values()) for seat in (0, 1)]
    assert totals == [army.lost + army.damage for army in (board.player, board.ai)]
    assert found.swing.number == swing_of(harm(found), board.winner.number)
    shots = [each for event in await talk.events() for each in event.data.get("reports", ()) if "need" in each]
    alike = [sum((face >= shot["need"]) == (shot["die"] >= shot["need"]) for face in range(1, 11)) for shot in shots]
    assert found.unlikeliest[1].chance == Fraction(min(alike), 10)
    assert screen.find("Battle report") and screen.find("Replay")
    assert_plain(await text_export(talk))


async def test_a_missions_unlikeliest_volley_is_the_furthest_tail_of_its_hits(talk):
    await start_ready(talk)
    await change(talk, lambda state: position(table=state, **FRONT))
    await talk("/mission status", "click Start the turn", "click Shooting")
    talk.rig(*Random(3).choices(range(1, 7), k=400))
    await talk("click Fire all")
    tails = []
    beats = [beat for event in await talk.events() if is_turn_step(event) for beat in event.data["beats"]]
    for shot in (beat for beat in beats if beat["kind"] == "shot"):
        dice = [(face, burst["needs"]) for burst in shot["bursts"] for face in burst["faces"]]
        hits, ways = sum(face >= needs for face, needs in dice), Counter()
        for pattern in product((True, False), repeat=len(dice)):
            chance = Fraction(1)
            for hit, (_face, needs) in zip(pattern, dice, strict=True):
                chance *= Fraction(7 - needs if hit else needs - 1, 6)
            ways[sum(pattern)] += chance
        tails += [sum(ways[n] for n in ways if n >= hits), sum(ways[n] for n in ways if n <= hits)]
    found = await report(talk)
    assert len(tails) > 4 and found.unlikeliest[1].chance == min(tails)
    forces = (await talk.game()).state.forces
    destroyed = tuple(sum(team.destroyed for each in force.roster for team in each.teams) for force in forces)
    assert harm(found) == {1: destroyed} and re.search(r"lost \d teams? from ", (await talk("/game report")).text)
    assert_plain(await text_export(talk))


async def test_a_free_table_counts_passes_removals_and_its_players_own_dice(talk):
    await talk('/roll dice expression:4d6 dice:"6 6 6 6"', *PIECES, "/game pass", "as ana")
    for user, faces in (("ana", (5, 6, 5)), ("carl", (1, 1, 1)), ("ana", (3, 4, 3))):
        talk.rig(*faces)
        await talk(f"as {user}", "/roll dice expression:3d6 label:Barrage")
    talk.rig(6, 6, 6)
    await talk("/roll dice expression:3d6", "/game undo", "as ben", "click Allow undo", "as ana")
    await talk("/map remove piece:Tiger", "/map mark piece:Panther marker:destroyed")
    found = await report(talk)
    turn, roll = found.unlikeliest
    ways = sum(sum(faces) >= 16 for faces in product(range(1, 7), repeat=3))
    assert (turn, roll.chance, roll.reading, roll.seat) == (2, Fraction(ways, 216), "or-more", 0)
    text = (await talk("/game report")).text
    assert "**Turn 2** · ana lost Tiger." in text and "**Turn not known** · ana lost Panther." in text
    assert "Lost 2 pieces" in text and "Barrage · 3d6 = 16" in text


@pytest.mark.parametrize("closed", [False, True])
async def test_a_sealed_force_is_in_no_report_not_even_its_owners(talk, closed):
    await talk("/mission setup mission:4 opponent:ben", '/mission force text:"Tigers: 7 tanks; Pumas: 6 tanks"')
    await talk("/mission seal text:Top-Secret", "/game concede", "click Concede", *["/game end"] * closed)
    for user in ("ana", "ben", "organiser"):
        shown = (await talk(f"as {user}", "/game report")).text + await text_export(talk)
        assert "Winner" in shown and not re.search("Tigers|Pumas|Top-Secret|13 teams", shown)


async def test_a_hand_and_sent_orders_make_no_difference_to_the_report(talk):
    await talk("/solo new mode:board", "/solo bid amount:1")
    assert (await talk.game()).state.hand and not (await report(talk)).game.state.hand
    await talk("in table-2", "/game new scenario:contact opponent:ben")
    before = await talk("/game report")
    await talk("/squad orders", "click The rest watch", "click Send")
    after = await talk("/game report")
    assert (after.text, after.files) == (before.text, before.files)


async def test_an_erased_player_has_no_name_in_it(talk):
    await talk(*SQUADS, kill("Abe", "Uwe"), "as ben", kill("Zed", "Bob"), "/game concede", "click Concede")
    await talk("/privacy", "click Erase my data", "click Erase it for good", "as ana")
    text = (await talk("/game report")).text
    assert "Former player" in text and "Bob" in text and not re.search(r"\bben\b|Uwe|Zed", text)


@pytest.mark.parametrize("language, words", [("es", "Informe de batalla"), ("ca", "Baixes")])
async def test_long_and_hostile_names_stay_text_in_every_language(talk, language, words):
    names = [f"**{number}@everyone_<#1>_🔥戦車_WWWWWWWWWWWWWW" for number in range(8)]
    await talk("/map new", *(f'/map place piece:"{name}" at:{"ABCDEFGH"[at]}2' for at, name in enumerate(names)))
    await talk(*(f'/map remove piece:"{name}"' for name in names), f"/settings language language:{language}")
    said = await talk("/game report")
    assert words in said.text and r"\*\*0@" in said.text and PICTURE in said.files and not said.pings
    assert names[0] in await text_export(talk)


async def test_a_long_game_has_a_short_account_and_decodes_few_snapshots(talk, monkeypatch, tmp_path):
    await talk(*SQUADS)
    for turn in range(1, 21):
        await talk(*[kill("Abe", "Uwe")] * (turn == 17), "/game pass", "as ben", "/game pass", "as ana")
    expected = "**Turns 1–16** · No losses.\n**Turn 17** · ben lost Uwe.\n**Turns 18–21** · No losses."
    assert expected in (await talk("/game report")).text
    file = await exported(talk, tmp_path)
    said = await talk("in table-2", f"/game import file:{file}", "/game report")
    assert expected in said.text and "Imported" in said.text
    decoded, public = [], reports.public
    monkeypatch.setattr(reports, "public", lambda *args: decoded.append(1) or public(*args))
    monkeypatch.setattr(reports, "MAX_DECODED", 4)
    assert (await report(talk)).lost(1) == 1 and len(decoded) < 8


async def test_each_entry_of_a_very_long_log_is_read_twice_and_off_the_loop(talk, tmp_path, monkeypatch):
    await talk("in table-2", f"/game import file:{await repeated_roll(talk, tmp_path, 3000)}", "/game new")
    threads, read = [], PackedLog._event
    monkeypatch.setattr(PackedLog, "_event", lambda *args: threads.append(threading.current_thread()) or read(*args))
    assert PICTURE in (await talk("/game report")).files
    assert len(threads) == 2 * (await talk.game()).seq and threading.main_thread() not in threads


async def test_the_card_of_a_squad_wiped_out_offers_the_report(talk):
    await talk("/game new opponent:ben", "/squad add name:Abe tv:4", "as ben", "/squad add name:Uwe tv:4", "as ana")
    assert "Battle report" in (await talk(kill("Abe", "Uwe"))).buttons
    assert "Winner: ana. The other squad has nobody left." in (await talk("click Battle report")).text


async def test_a_loss_that_is_corrected_in_a_later_turn_never_happened(talk):
    await talk(*SQUADS, kill("Abe", "Uwe"), "/game pass", "as ben", "/game pass", "as ana", kill("Abe", "Vik"))
    game = await talk.game()
    revived = game.state.with_unit(game.state.squads[1].units[0].with_man(0, Man()))
    actor = Actor(talk.actor.id, "ana", game.channel_id, game.guild_id, 1, talk.now)
    await talk.club.bot.play.record(actor, lambda *_args: Step("squad.mark", None, state=revived))
    assert harm(await report(talk)) == {2: (0, 1)}


@pytest.mark.parametrize(
    "entries, undone",
    [
        ([0, 1, 1, "undo 3"], {2: 4, 3: 4}),
        ([0, 0, "undo 2"], {1: 3, 2: 3}),
        ([0, None, 0, "undo 3"], {3: 4}),
        ([0, 1, None, 1, "undo 4", "undo 1"], {2: 5, 4: 5, 1: 6}),
        ([0, 1, "undo 2", 1, "undo 4"], {2: 3, 4: 5}),
    ],
)
def test_an_undo_takes_back_every_entry_of_its_action_and_no_other(entries, undone):
    """Each entry is the one that undo reaches after it, or None if it cannot be undone."""
    events = [
        SimpleNamespace(seq=seq, action="game.undo", data={"seq": int(each[5:])}, undo_prev=None)
        if isinstance(each, str)
        else SimpleNamespace(seq=seq, action="toy.move", data={}, undo_prev=each)
        for seq, each in enumerate(entries, 1)
    ]
    assert reports.undone_in(events) == undone
