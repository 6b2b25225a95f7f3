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
    """Type these orders and send them."""
    await talk(f"as {user}", "/squad orders")
    if asks:
        await talk(f"pick {asks}")
    await talk("click Type them")
    talk.rig(*faces)
    return await talk(f'fill lines="{lines}" then=send')
