import pytest

from bot.tabletop.play.kind import table_of


@pytest.fixture
async def table(talk):
    """Zoe's Puig at E5 and Ben's Hans at E9, with a wood from G4 to H6, and no other game. Returns a reader of it."""
    await talk("as zoe", "/map new", "/map terrain kind:wood from:G4 to:H6", "/map place piece:Puig at:E5")
    await talk("as ben", "/map place piece:Hans at:E9", "as zoe")

    async def read():
        return table_of(await talk.game())

    return read


@pytest.fixture
def where(table):
    async def read():
        return {piece.name: piece.at for piece in (await table()).pieces}

    return read
