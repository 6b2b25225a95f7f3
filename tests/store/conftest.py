import pytest

from tests.databases import BACKENDS, empty_database, open_store


@pytest.fixture(params=BACKENDS)
async def url(request, tmp_path):
    async with empty_database(request.param, tmp_path) as empty:
        yield empty


@pytest.fixture
async def postgres(tmp_path):
    async with empty_database("postgresql", tmp_path) as empty:
        yield empty


@pytest.fixture
async def store(url):
    async with open_store(url) as opened:
        yield opened
