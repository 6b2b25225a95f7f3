import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.config import Config, load_config
from bot.errors import StartupError

POSTGRES = "DATABASE_URL=postgresql://club:hunter2@db/sitrep\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.lower() in Config.model_fields:
            monkeypatch.delenv(name)

    def loaded(content, name=".env"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_config(tmp_path)

    return loaded


@pytest.mark.parametrize("name", [".env", ".env.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_every_way_that_notepad_saves(load, name, encoding, end):
    config = load(f'DISCORD_TOKEN=a.b-c{end}# Configuració{end}DATABASE_URL="C:\\new\\Martí.db"'.encode(encoding), name)
    assert (config.discord_token.get_secret_value(), config.database_url) == ("a.b-c", r"C:\new\Martí.db")


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"DISCORD_TOKEN={value}"
            for value in ('"a.b"', "'a.b'", "“a.b”", "<a.b>", "Bot a.b", "a.b # mine", "a.b\xa0")
        ),
        *(
            f"{name}a.b"
            for name in ("discord_token=", "  DISCORD_TOKEN = ", "export DISCORD_TOKEN=", "X=1\nDISCORD_TOKEN=")
        ),
    ],
)
def test_every_way_that_a_token_is_pasted(load, line):
    assert load(line).discord_token.get_secret_value() == "a.b"


def test_the_environment_wins_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"outer"')
    monkeypatch.setenv("DATABASE_URL", "")
    config = load("DISCORD_TOKEN=inner\nDATABASE_URL=club.db\nSHARD_COUNT=")
    assert (config.discord_token.get_secret_value(), config.database_url, config.shard_count) == (
        "outer",
        "club.db",
        None,
    )


@pytest.mark.parametrize("typed", ["0,1,2", "0-2", "[0, 1, 2]", "2 1 0", "0; 1 - 2,"])
def test_shard_ids(load, typed):
    assert load(f"{POSTGRES}SHARD_COUNT=4\nSHARD_IDS={typed}").shard_ids == [0, 1, 2]


def test_one_process_may_run_every_shard_on_sqlite(load):
    assert load("SHARD_COUNT=2\nSHARD_IDS=0,1").shard_ids == [0, 1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("SHARD_COUNT=two", "SHARD_COUNT should be a valid integer"),
        ("SHARD_COUNT=0", "SHARD_COUNT should be greater"),
        ("SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=1,2", "from 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=1-0", "numbers or ranges"),
        ("SHARD_COUNT=2\nSHARD_IDS=1", "need PostgreSQL"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(32)), "is not a text file"),
        ("LOG_LEVEL=loud", "LOG_LEVEL should be 'DEBUG'"),
        ("DISCORD_TOKEN=hunter2 and more", "copy it again"),
        ("\n# Mine\n\nhunter2", "Line 4 of"),
        ('DISCORD_TOKEN="hunter2', "Line 1 of"),
        ("DATABASE_URL=mysql://club:hunter2@db/sitrep", "DATABASE_URL must be"),
        ("DATABASE_URL=postgresql://club:hunter2/sitrep", "DATABASE_URL must be"),
        ("DATABASE_URL=postgresql:club:hunter2@db/sitrep", "lacks the //"),
        ("DATABASE_URL=postgresql://club:a@hunter2@db/sitrep", "%40"),
        ("DATABASE_URL=sqlite://club.db", "three slashes"),
        ("DATABASE_URL=sqlite:///club.db?mode=ro", "no options"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(load, content, cause):
    with pytest.raises(StartupError, match=cause) as caught:
        load(content)
    assert "hunter2" not in str(caught.value)


@settings(suppress_health_check=[*settings().suppress_health_check, HealthCheck.function_scoped_fixture])
@given(st.sampled_from(sorted(Config.model_fields)), st.binary(max_size=30) | st.text(max_size=30).map(str.encode))
def test_any_file_loads_or_gets_one_line(load, name, value):
    try:
        assert isinstance(load(f"{name}=".encode() + value), Config)
    except StartupError as trouble:
        assert "\n" not in str(trouble)


def test_the_quotas_are_set_in_megabytes(tmp_path):
    (tmp_path / ".env").write_text("USER_QUOTA_MB=5\n")
    quotas = load_config(tmp_path).quotas
    assert (quotas.user, quotas.server) == (5 * 2**20, 1000 * 2**20)
    (tmp_path / ".env").write_text("SERVER_QUOTA_MB=2 GB\n")
    with pytest.raises(StartupError, match="SERVER_QUOTA_MB should be a valid integer"):
        load_config(tmp_path)
