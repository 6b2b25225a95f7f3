"""The file that holds an exported game. docs/proof.md describes it."""

import base64
import binascii
import gzip
import io
import json
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import clip, quote, tidy
from bot.store.records import Event, to_json

_ = Domain("record")

MARK = "sitrep-game"
VERSION = 1
MAX_BYTES = 10 * 2**20
"""Of a file, which is Discord's limit."""
MAX_UNPACKED = 64 * 2**20
MAX_EVENTS = 50_000
MAX_DATA = 2**18
_MAX_DEPTH = 24
_GZIP = b"\x1f\x8b"


def _in_utc(at: datetime) -> datetime:
    if not 2015 <= at.year < 2200:
        raise ValueError("not a time at which a game was played")
    return at.astimezone(UTC)


Count = Annotated[int, Field(strict=True, ge=0, lt=2**30)]
Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Digest = Annotated[str, Field(pattern="^([0-9a-f]{64})?$")]
Moment = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Snowflake = Annotated[int, Field(gt=0, lt=2**63)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class Stretch(_Part):
    """The entries that were rolled with one seed: those after the previous stretch, up to `last`."""

    game: Annotated[str, Field(pattern="^[0-9a-f]{1,32}$")]
    last: Count
    fingerprint: Hash
    digest: Digest
    seed: Hash | None
    loose: bool = False
    """Set by the import that ended it, if no game had been started: it held only loose rolls."""


class Head(_Part):
    kind: Annotated[str, Field(pattern="^[a-z-]{1,32}$")]
    created_at: Moment
    closed_at: Moment | None
    undo_seq: Count
    stretches: Annotated[tuple[Stretch, ...], Field(min_length=1, max_length=100)]
    """One for each import that the game has been through, and last its own."""
    partial: bool = False
    """It lacks something that its exporter may not see, so it can be verified but not imported."""


class _Entry(_Part):
    seq: Count
    action: Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,32}\.[a-z0-9._-]{1,48}$")]
    at: Moment
    user_id: Snowflake
    user_name: Annotated[str, Field(max_length=200), AfterValidator(lambda name: clip(tidy(name), 32))]
    interaction_id: Snowflake
    counter: Count
    dice: Annotated[tuple[tuple[Count, Count], ...], Field(max_length=20_000)]
    data: dict[str, Any]
    revealing: bool
    undo_prev: Count | None
    before: str | None


@dataclass(frozen=True, slots=True)
class Archive:
    head: Head
    state: Any
    """As JSON values."""
    events: Sequence[Event]

    @property
    def own(self) -> Stretch:
        return self.head.stretches[-1]


def damaged(where: str) -> Refusal:
    return Refusal(
        _.lazy(
            "That file is damaged or was edited (at {where}). Use the file just as `/game export` gave it.",
            where=quote(where),
        )
    )


def too_new() -> Refusal:
    return Refusal(_.lazy("That file is from a newer version of Sitrep. Ask whoever hosts this one to update it."))


def packed(name: str, data: bytes) -> tuple[str, bytes]:
    """A file's name and contents, compressed if it is too large for Discord."""
    return (name, data) if len(data) <= MAX_BYTES else (f"{name}.gz", gzip.compress(data, 6, mtime=0))


def entry_of(event: Event) -> dict[str, Any]:
    entry = {name: getattr(event, name) for name in _Entry.model_fields}
    # The id is a string because anyone may recompute dice from it, and many JSON readers round large numbers.
    entry.update(at=event.at.isoformat(), interaction_id=str(event.interaction_id))
    return {**entry, "before": event.before and base64.b64encode(event.before).decode()}


def write(archive: Archive) -> bytes:
    """JSON with an event on each line."""
    head = {"format": MARK, "version": VERSION, **archive.head.model_dump(mode="json"), "state": archive.state}
    lines = [f"{to_json(key)}: {to_json(value)}," for key, value in head.items()]
    events = ",\n".join(to_json(entry_of(event)) for event in archive.events)
    return "\n".join(["{", *lines, '"events": [', events, "]}\n"]).encode()


def read(data: bytes) -> Archive:
    """Check a file's form, but not what it claims. Raises `Refusal`. Slow: call it in a thread."""
    document = _parse(_unpacked(data))
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise too_new()
    entries = document.get("events")
    if version != VERSION or not isinstance(entries, list):
        raise damaged("events" if version == VERSION else "version")
    if len(entries) > MAX_EVENTS:
        raise _too_large()
    try:
        head = Head.model_validate(document)
    except ValidationError as error:
        raise damaged(_place(error)) from None
    return Archive(head, _storable(document.get("state"), "state"), list(_events(entries)))


def _too_large() -> Refusal:
    return Refusal(
        _.lazy(
            "That file is too large: a game's file holds at most {entries} entries and unpacks to at most {size} MB.",
            entries=MAX_EVENTS,
            size=MAX_UNPACKED // 2**20,
        )
    )


def readable(data: bytes) -> bool:
    """Whether this JSON is small enough to parse. Every list or object costs far more in memory than its bracket."""
    return len(data) <= MAX_UNPACKED and sum(map(data.count, (b"[", b"{", b","))) <= MAX_UNPACKED // 16


def _unpacked(data: bytes) -> bytes:
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED + 1)
        except (OSError, EOFError, zlib.error):
            raise damaged("gzip") from None
    if not readable(data):
        raise _too_large()
    return data


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a repeated key, which readers resolve differently. Being Python, it also lets other threads run."""
    if len(found := dict(pairs)) != len(pairs):
        raise ValueError("a repeated key")
    return found


def _parse(data: bytes) -> dict[str, Any]:
    try:
        document = json.loads(data, object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError):
        if MARK.encode() in data[:200]:
            raise damaged("JSON") from None
        document = None
    if not isinstance(document, dict) or document.get("format") != MARK:
        raise Refusal(_.lazy("That is not an exported game. Use the .json file from `/game export`, not the report."))
    return document


def _place(error: ValidationError) -> str:
    return ".".join(map(str, error.errors()[0]["loc"]))


def _too_deep(value: Any, room: int = _MAX_DEPTH) -> bool:
    if not isinstance(value, dict | list):
        return False
    return not room or any(_too_deep(item, room - 1) for item in (value.values() if isinstance(value, dict) else value))


def _storable(value: Any, where: str, most: int = MAX_UNPACKED) -> Any:
    try:
        if _too_deep(value) or len(to_json(value).encode()) > most:
            raise damaged(where)
    except UnicodeEncodeError:
        raise damaged(where) from None
    return value


def _events(entries: list[Any]) -> Iterator[Event]:
    for position, raw in enumerate(entries):
        where = f"events.{position}"
        try:
            entry = _Entry.model_validate(raw)
            before = base64.b64decode(entry.before.encode(), validate=True) if entry.before else None
        except ValidationError as error:
            raise damaged(f"{where}.{_place(error)}") from None
        except (binascii.Error, UnicodeEncodeError):
            raise damaged(f"{where}.before") from None
        _storable(entry.data, f"{where}.data", MAX_DATA)
        if not all(1 <= face <= sides for sides, face in entry.dice):
            raise damaged(f"{where}.dice")
        yield Event(**{**vars(entry), "before": before})
