"""Plays a mission table as its players would: from the newest card, in any language."""

from bot.demo.transcript import BUTTON, MENU, controls, read_message
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.games.missions.rules.turn.start import skipped_morale

PLAYERS = ("ana", "ben")
"""Force A and Force B. The helpers below make ana the attacker."""
ANA_LEAVES = ("as ana", "/mission replace player:ana substitute:guest", "as ben", "click Let them leave", "as ana")
"""She is then an organiser who is not playing."""


async def table(talk):
    return (await talk.game()).state


def card(talk):
    """The newest public message that has controls."""
    shown = (each for each in reversed(talk.everything()) if each.channel_id == talk.channel.id)
    return read_message(talk.club.env, next(each for each in shown if each.components and not each.is_ephemeral))


async def dice_of_last(talk):
    game = await talk.game()
    return [face for _sides, face in (await talk.club.bot.store.games.event(game.id, game.seq)).dice]


async def tap(talk, control):
    """Click the first button of the newest card whose id holds this text."""
    seen = card(talk)
    return await talk.click(seen, next(b["label"] for b in controls(seen.source, BUTTON) if control in b["custom_id"]))


async def answer(talk, **numbers):
    """Give the plainest answer to the set-up's card, as the first player that it waits for."""
    state = await table(talk)
    waiting = prompt(state)
    seat = waiting.seats[0]
    talk.user = "ana" if state.solo else PLAYERS[seat]
    if waiting.ask is Ask.COMPANY:
        assert list(controls(card(talk).source, MENU))
        return await talk("pick i0" if seat else "pick t0")
    said = await tap(talk, {Ask.LISTS: ":no-list:", Ask.DONE: ":done:"}.get(waiting.ask, "sr:mission."))
    if waiting.ask in (Ask.COUNT, Ask.TEAMS):
        fields = {each["component"]["custom_id"]: each["component"] for each in talk.result.modal["components"]}
        usual = {"platoons": 8, "vehicles": 5, "reserves": 4, "teams": 12}
        typed = {key: usual[key] for key, field in fields.items() if field.get("required")}
        if "ambush" in fields:
            typed["ambush"] = state.procedure.ambush.most
        typed |= {key: value for key, value in numbers.items() if key in fields}
        said = await talk("fill " + " ".join(f'{key}="{value}"' for key, value in typed.items()))
    return said


async def until(talk, reached, **numbers):
    """Answer until the table waits for this `Ask`, or until this test of the table holds."""
    for _card in range(40):
        state = await table(talk)
        if prompt(state).ask is reached or (callable(reached) and reached(state)):
            return card(talk)
        if prompt(state).ask is Ask.DIE:
            talk.rig(6, 1)
        await answer(talk, **numbers)
    raise AssertionError("the set-up does not get there")


async def start(talk, mission, reached, **numbers):
    await talk("as ana", f"/mission setup mission:{mission} opponent:ben")
    return await until(talk, reached, **numbers)


def on_last_card(state):
    return state.attacker is not None and prompt(state).steps[-1].stage == 12 and prompt(state).ask is not Ask.REVEAL


async def to_battle(talk, mission, *faces, **numbers):
    """Set a mission up. The faces are those of the last tap: the roll for first turn, then turn 1."""
    await start(talk, mission, on_last_card, **numbers)
    talk.rig(*faces)
    return await answer(talk, **numbers)


async def end_turn(talk, *faces):
    """Any morale test that is due is passed first."""
    state = await table(talk)
    talk.user = PLAYERS[state.battle.active]
    if any(skipped_morale(state)):
        talk.rig(*[6] * 30)
        await talk("/mission status", "click Start the turn")
    talk.rig(*faces)
    return await talk("/mission turn")


async def skip_turns(talk, count):
    for _turn in range(count):
        said = await end_turn(talk, *[1] * 30)
    return said


async def confirmed(talk, *lines):
    """Enter a result, and have the opponent confirm it if it is a claim."""
    said, user = await talk(*lines), talk.user
    if (await talk.game()).claim:
        said = await talk(f"as {PLAYERS[1 - PLAYERS.index(user)]}", "click Confirm")
        talk.user = user
    return said
