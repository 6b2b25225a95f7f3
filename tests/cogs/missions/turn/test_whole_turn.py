"""What an ordinary turn costs its player, and what it leaves in the channel."""

from bot.games.missions.play.turn_log import TurnEntry, is_turn_step, replays
from tests.cogs.missions.tables import table
from tests.cogs.missions.turn.test_start import change
from tests.games.missions.positions import FRONT, marked, position
from tests.games.missions.ready import start_ready
from tests.screen import Screen

ORDERS = {
    "Able Rifles": "Red Grenadiers",
    "Baker Rifles": "Blue Grenadiers",
    "Machine Guns": "Red Grenadiers",
    "Medium Tanks": "Panzers",
    "Tank Destroyers": "Panzers",
}


async def test_five_moves_four_volleys_a_bombardment_and_an_assault_in_25_taps(talk):
    await start_ready(talk)
    await change(talk, lambda state: marked(position(table=state, **FRONT), "Red Grenadiers", "pinned"))
    screen = Screen(talk)
    await screen.open("/mission status")
    screen.taps, earlier = 0, {message.id for message in talk.everything()}
    await screen.tap("Start the turn")
    for platoon, enemy in ORDERS.items():
        await screen.tap(platoon)
        await screen.tap(next(each for each in screen.controls if each.value and each.label.startswith(enemy)))
    for label in ("Make the moves", "Fire all", "Charge", "End turn"):
        talk.rig(*[3, 4, 2, 5, 3] * 80)
        await screen.tap(next((each for each in screen.controls if each.label.startswith(label)), label))
    steps = [each for each in await talk.events() if is_turn_step(each)]
    kinds = [beat.kind for each in steps for beat in TurnEntry.read(each.data).beats]
    assert (kinds.count("platoon-moved"), kinds.count("bombarded"), kinds.count("charged")) == (5, 1, 1)
    assert kinds[: kinds.index("charged")].count("shot") >= 4
    public = [each for each in talk.everything() if each.id not in earlier and not each.is_ephemeral]
    assert all(map(replays, steps))
    assert (await table(talk)).battle.active == 1
    assert screen.taps == 1 + 5 * 3 + 4 <= 25
    assert [len(each.attachments) for each in public] == [0, 1]
    assert [seen.pings for seen in screen.history if seen.pings] == [["ben"]]


async def test_the_record_leaves_out_an_undone_step_and_survives_a_restart(talk):
    await start_ready(talk)
    await change(talk, lambda state: position(table=state, **FRONT))
    record = (await talk("/mission status", "click Start the turn"))[0].source
    await talk("click Able Rifles", "pick Fall back", "click Make the moves", "/game undo", "restart")
    await talk("/mission status", "click Go on with the turn", "click Baker Rifles", "pick Fall back")
    (edited,) = [seen for seen in await talk("click Make the moves") if not seen.private]
    assert (edited.source.id, "Baker" in edited.text, "Able" in edited.text) == (record.id, True, False)


async def test_a_record_that_was_deleted_is_posted_anew(talk):
    await start_ready(talk)
    await change(talk, lambda state: position(table=state, **FRONT))
    record = (await talk("/mission status", "click Start the turn"))[0].source
    talk.club.env.backend.delete_message(record.channel_id, record.id)
    said = await talk("click Able Rifles", "pick Fall back", "click Make the moves")
    assert [("Able" in seen.text, seen.edited) for seen in said if not seen.private] == [(True, False)]
