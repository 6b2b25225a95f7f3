import pytest

from tests.duel import add_toys


@pytest.fixture
def with_toys(monkeypatch):
    add_toys(monkeypatch)
