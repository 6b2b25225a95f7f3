"""Plays a mission on the map as its players would."""

from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.tabletop.play.kind import table_of
from tests.cogs.missions.tables import PLAYERS, answer, card, table, tap, until

FORCES = {
    "ana": "Major: warrior; Able: 3; Baker: 2 guns; Charlie: 2 tanks; Dog: 2",
    "ben": "Oberst: warrior; Rot: 3; Blau: 2 guns; Gelb: 2 tanks; Weiss: 2",
}


async def pieces(talk):
    return {piece.name: piece for piece in table_of(await talk.game()).pieces}


async def start(talk, mission, units="in"):
    """To the first card after the roles, with ana attacking on a bare map and both forces named."""
    await talk("as ana", f"/mission setup mission:{mission} opponent:ben", f"/map new units:{units}")
    for user, force in FORCES.items():
        await talk(f"as {user}", f'/mission force text:"{force}"')
    await talk("/mission status")
    return await until(talk, lambda state: state.attacker is not None and state.step > 1)


async def press(talk, label, user=None):
    """A button of the table's card. "Done" is the one that keeps the player's later goes."""
    await talk("/mission status")
    talk.user = user or talk.user
    return await (tap(talk, ":done:") if label == "Done" else talk.click(card(talk), label))


async def place(talk, piece, at):
    """At the nearest legal spot."""
    said = await talk(f"/map place piece:{piece} at:{at}")
    if said.private:
        said = await talk("click " + next(label for label in said.buttons if label.startswith("Nearest")))
    assert not said.private, said
    return said


async def confirm(talk, **picks):
    """Answer the card, with these platoons held back if it asks."""
    await talk("/mission status")
    waiting = prompt(await table(talk))
    if waiting.ask is not Ask.COUNT:
        return await answer(talk)
    talk.user = PLAYERS[waiting.seats[0]]
    await talk.click(card(talk), "Count platoons")
    fields = {each["component"]["custom_id"] for each in talk.result.modal["components"]}
    return await talk("fill " + " ".join(f'{key}="{value}"' for key, value in picks.items() if key in fields))
