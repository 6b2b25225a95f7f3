"""The host's settings, from the environment and from a `.env` file in the working folder."""

import io
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from bot.encoding import decode
from bot.errors import StartupError
from bot.store.database import database_url
from bot.store.usage import MB, Quotas

ENV_FILES = (".env", ".env.txt")
"""Notepad adds `.txt`, and Windows hides it."""
MAX_SHARDS = 4096

_WRAPPING = "\"'“”‘’«»<> \t\u00a0\u200b\ufeff"


def checked_database(setting: str) -> str:
    """A database's URL or path, or a ValueError that does not repeat it, since it may hold a password."""
    if re.match(r"(sqlite|postgres)[\w+]*:(?!//)", setting):
        raise ValueError("lacks the // after its colon: write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME")
    try:
        url = database_url(setting)
    except ValueError:
        raise ValueError("must be a file's path, sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME") from None
    if url.get_backend_name() == "sqlite" and url.host:
        raise ValueError("needs three slashes before a file's name: sqlite:///FILE")
    if url.get_backend_name() == "sqlite" and url.query:
        raise ValueError("takes no options after a SQLite file's name: remove the ? and what follows")
    if "@" in (url.host or ""):
        raise ValueError("has an @ in its password: write it as %40")
    return setting


class Config(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True, hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    database_url: str = Field("sitrep.db", repr=False)
    shard_count: Annotated[int, Field(ge=1, le=MAX_SHARDS)] | None = None
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    user_quota_mb: Annotated[int, Field(ge=1)] = Quotas().user // MB
    server_quota_mb: Annotated[int, Field(ge=1)] = Quotas().server // MB

    @property
    def quotas(self) -> Quotas:
        return Quotas(self.user_quota_mb * MB, self.server_quota_mb * MB)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """The file's values come in as arguments, because its encoding has to be found out. The environment wins."""
        return env_settings, init_settings

    @field_validator("discord_token", mode="before")
    @classmethod
    def _token(cls, typed: str | None) -> str | None:
        token = (typed or "").removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("has spaces or odd characters in it: copy it again from the Developer Portal")
        return token or None

    @field_validator("database_url")
    @classmethod
    def _database(cls, typed: str) -> str:
        return checked_database(typed)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _shards(cls, typed: str | None) -> list[int] | None:
        if typed is None:
            return None
        ids: set[int] = set()
        for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", typed.strip("[], "))):
            span = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
            if not span or int(span[2] or span[1]) < int(span[1]):
                raise ValueError("must be numbers or ranges, such as 0,1 or 0-3")
            ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(ids)

    @field_validator("log_level", mode="before")
    @classmethod
    def _level(cls, typed: str) -> str:
        return typed.upper()

    @model_validator(mode="before")
    @classmethod
    def _unwrapped(cls, values: dict[str, str]) -> dict[str, str]:
        """Docker's `--env-file` and Windows' `set` keep quotes, and word processors curl them."""
        return {name: bare for name, value in values.items() if (bare := value.strip().strip(_WRAPPING))}

    @model_validator(mode="after")
    def _sharding(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards over all processes")
        if self.shard_ids[-1] >= self.shard_count:
            raise ValueError(f"SHARD_IDS run from 0 to {self.shard_count - 1} when SHARD_COUNT is {self.shard_count}")
        if len(self.shard_ids) < self.shard_count and database_url(self.database_url).get_backend_name() == "sqlite":
            raise ValueError("Several processes need PostgreSQL: set DATABASE_URL to it, or remove SHARD_IDS")
        return self


def read_env_file(path: Path) -> dict[str, Any]:
    """The file's settings, by lower-case name."""
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise StartupError(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    if text is None:
        raise StartupError(f"{path.absolute()} is not a text file. Copy .env.example over it and fill it in again.")
    # Backslashes are doubled between double quotes, where "C:\new" would otherwise hold a line break.
    text = re.sub(r'(?<==)[ \t]*"[^"\r\n]*"', lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    values = {}
    for binding in parse_stream(io.StringIO(re.sub("[\u200b\x1a]", "", text), newline=None)):
        if binding.error or (binding.key and binding.value is None):
            source = binding.original.string
            line = binding.original.line + source[: len(source) - len(source.lstrip())].count("\n")
            raise StartupError(f"Line {line} of {path.absolute()} is not NAME=VALUE, as in DISCORD_TOKEN=your-token.")
        if binding.key and binding.value:
            values[binding.key.lower()] = binding.value
    return values


def load_config(folder: Path = Path()) -> Config:
    values: dict[str, Any] = {}
    for name in reversed(ENV_FILES):
        if os.path.isfile(folder / name):  # noqa: PTH113 (unlike Path's, it is quiet about a folder that we may not read)
            values |= read_env_file(folder / name)
    try:
        return Config(**{name: value for name, value in values.items() if name in Config.model_fields})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        problem = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise StartupError(" ".join([*(str(name).upper() for name in error["loc"][:1]), problem]) + ".") from None
