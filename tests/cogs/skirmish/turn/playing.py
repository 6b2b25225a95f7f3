"""Plays a kept turn as its players would."""

FIRST = (6, 6, 1, 1)
"""Dice with which the first side wins an initiative or a priority."""
SECOND = (1, 1, 6, 6)


async def now(talk):
    return (await talk.game()).state.round


async def awaited(talk):
    users = (await talk.game()).awaited
    return [name for name in ("ana", "ben") if talk.club.member(name).id in users]


async def order(talk, user, lines, *faces, asks=None):
    """Type these orders and send them, in spite of any warning."""
    await talk(f"as {user}", "/squad orders")
    if asks:
        await talk("click Defaults", f"pick {asks}", "click Back to my orders")
    await talk("click Type them")
    talk.rig(*faces)
    said = await talk(f'fill lines="{lines}" then=send')
    return await talk("click Send") if "Send" in said.buttons else said
