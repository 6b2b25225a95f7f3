import pytest

from tests import duel, toy


@pytest.fixture
def with_toys(add_game):
    add_game(toy)
    add_game(duel)


@pytest.fixture
def undrawn(monkeypatch):
    """Pictures are most of a reply's time. What they show is still read, in their descriptions."""

    async def blank(_draw):
        return b"picture"

    monkeypatch.setattr("bot.ui.message.painted", blank)
