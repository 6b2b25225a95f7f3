import pytest


@pytest.fixture(autouse=True)
def _no_pictures(undrawn):
    pass
