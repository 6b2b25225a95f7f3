import pytest

from tests import duel, toy


@pytest.fixture
def with_toys(add_game):
    add_game(toy)
    add_game(duel)
