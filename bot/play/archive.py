"""The file that holds an exported game, read and written piece by piece. docs/proof.md describes it."""

import base64
import binascii
import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import clip, quote, tidy
from bot.play.json_stream import JsonStream
from bot.play.quotas import MAX_PHOTO_BYTES, MAX_PHOTOS
from bot.store.history import PackedLog
from bot.store.records import Event, Photo, to_json

_ = Domain("record")


MARK = "sitrep-game"
VERSION = 1
MAX_BYTES = 10 * 2**20
"""Of a file, which is Discord's limit."""
MAX_UNPACKED = 64 * 2**20
MAX_EVENTS = 50_000
MAX_DATA = 2**18
MAX_TEXTS = {"label": 100, "note": 1000, "text": 1000}
"""The longest that a player can type of what an entry keeps under these keys."""
MAX_STRING = 6000
"""Of any other text. Discord takes no longer one in a command."""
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
    dice_withheld: bool = False
    """Its dice would give that away, so it has none, nor the digests and seeds by which they could be found."""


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


class _Photo(_Part):
    key: Hash
    user_id: Snowflake
    data: Annotated[str, Field(max_length=(MAX_PHOTO_BYTES + 2) // 3 * 4)]


@dataclass(frozen=True, slots=True)
class Archive:
    head: Head
    state: Any
    """As JSON values."""
    events: Sequence[Event]
    photos: Sequence[Photo] = ()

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


def packed(name: str, data: bytes | Iterable[bytes]) -> tuple[str, bytes]:
    """A file's name and contents, compressed past `MAX_BYTES`. If that passes it too, they stop just beyond it."""
    pieces, plain, small = iter([data] if isinstance(data, bytes) else data), io.BytesIO(), io.BytesIO()
    for piece in pieces:
        plain.write(piece)
        if plain.tell() > MAX_BYTES:
            break
    else:
        return name, plain.getvalue()
    with gzip.GzipFile(fileobj=small, mode="wb", compresslevel=6, mtime=0) as packing:
        packing.write(plain.getvalue())
        plain.close()
        for piece in pieces:
            packing.write(piece)
            if small.tell() > MAX_BYTES:
                break
    return f"{name}.gz", small.getvalue()


def entry_of(event: Event) -> dict[str, Any]:
    entry = {name: getattr(event, name) for name in _Entry.model_fields}
    # The id is a string because anyone may recompute dice from it, and many JSON readers round large numbers.
    entry.update(at=event.at.isoformat(), interaction_id=str(event.interaction_id))
    return {**entry, "before": event.before and base64.b64encode(event.before).decode()}


def lines(archive: Archive) -> Iterator[bytes]:
    """JSON with an event on each line."""
    head = {"format": MARK, "version": VERSION, **archive.head.model_dump(mode="json"), "state": archive.state}
    if archive.photos:
        head["photos"] = [
            {"key": each.key, "user_id": each.user_id, "data": base64.b64encode(each.data).decode()}
            for each in archive.photos
        ]
    yield b"{\n"
    yield from (f"{to_json(key)}: {to_json(value)},\n".encode() for key, value in head.items())
    yield b'"events": ['
    for position, event in enumerate(archive.events):
        yield (b",\n" if position else b"\n") + to_json(entry_of(event)).encode()
    yield b"\n]}\n"


def write(archive: Archive) -> bytes:
    return b"".join(lines(archive))


def read(data: bytes) -> Archive:
    """Check a file's form, but not what it claims. Raises `Refusal`. Slow: call it in a thread."""
    document = _parse(data)
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise too_new()
    log = document.get("events")
    if version != VERSION or not isinstance(log, PackedLog | Refusal):
        raise damaged("events" if version == VERSION else "version")
    try:
        head = Head.model_validate(document)
    except ValidationError as error:
        raise damaged(_place(error)) from None
    state = _storable(document.get("state"), "state")
    if isinstance(log, Refusal):
        raise log
    return Archive(head, state, log.events, _photos(document.get("photos", [])))


def _photos(entries: Any) -> list[Photo]:
    if not isinstance(entries, list) or len(entries) > MAX_PHOTOS:
        raise damaged("photos")
    photos: dict[str, Photo] = {}
    for position, raw in enumerate(entries):
        try:
            entry = _Photo.model_validate(raw)
            photo = Photo.of(entry.user_id, base64.b64decode(entry.data, validate=True), imported=True)
        except ValueError:
            raise damaged(f"photos.{position}") from None
        if photo.key != entry.key or photo.key in photos:
            raise damaged(f"photos.{position}.key")
        photos[photo.key] = photo
    return list(photos.values())


def _too_large() -> Refusal:
    return Refusal(
        _.lazy(
            "That file is too large: a game's file holds at most {entries} entries and unpacks to at most {size} MB.",
            entries=MAX_EVENTS,
            size=MAX_UNPACKED // 2**20,
        )
    )


@dataclass(slots=True)
class Bulk:
    """How much of a file has gone by. Every list or object costs far more to read than its bracket."""

    size: int = 0
    marks: int = 0

    def add(self, piece: bytes) -> bytes:
        self.size += len(piece)
        self.marks += sum(map(piece.count, (b"[", b"{", b",")))
        return piece

    @property
    def readable(self) -> bool:
        return self.size <= MAX_UNPACKED and self.marks <= MAX_UNPACKED // 16


def readable(data: bytes) -> bool:
    """Whether this JSON is small enough to read."""
    bulk = Bulk()
    bulk.add(data)
    return bulk.readable


class _Text:
    """A file's text, unpacked as it is read and refused as soon as there is too much."""

    def __init__(self, data: bytes) -> None:
        self._file = gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(_GZIP) else io.BytesIO(data)
        self._bulk = Bulk()
        self.start = self._bytes(200)
        self._decode = codecs.getincrementaldecoder(json.detect_encoding(self.start))().decode
        self._unread = self.start

    def _bytes(self, size: int) -> bytes:
        try:
            piece = self._bulk.add(self._file.read(size))
        except (OSError, EOFError, zlib.error):
            raise damaged("gzip") from None
        if not self._bulk.readable:
            raise _too_large()
        return piece

    def read(self, size: int) -> str:
        # Never under four bytes, which may be a single character: no text must mean the end.
        piece, self._unread = self._unread + self._bytes(max(size, 4)), b""
        return self._decode(piece, not piece)


def _parse(data: bytes) -> dict[str, Any]:
    """The file's known keys, with its log packed."""
    text = _Text(data)
    document: dict[str, Any] = {}
    stream = JsonStream(text.read)
    try:
        for key in stream.keys():  # noqa: SIM118 (it is no dict)
            ours = (document.get("format"), document.get("version")) == (MARK, VERSION)
            value = _log(stream.items(), ours) if key == "events" and stream.peek() == "[" else stream.value()
            if key in ("format", "version", "state", "photos", "events", *Head.model_fields):
                document[key] = value
        if stream.peek():
            raise ValueError("more after the end")
    except (ValueError, RecursionError):
        if MARK.encode() in text.start:
            raise damaged("JSON") from None
        document = {}
    if document.get("format") != MARK:
        raise Refusal(_.lazy("That is not an exported game. Use the .json file from `/game export`, not the report."))
    return document


def _log(entries: Iterator[Any], ours: bool) -> PackedLog | Refusal:
    """Unless the file is known to be `ours`, a fault is returned: a later key may show another format or version."""
    log, fault = PackedLog(), None
    for position, entry in enumerate(entries):
        if position == MAX_EVENTS:
            raise _too_large()
        try:
            if fault is None:
                log.append(_event(entry, f"events.{position}"))
        except Refusal as refusal:
            if ours:
                raise
            fault = refusal
    return fault or log


def _place(error: ValidationError) -> str:
    return ".".join(map(str, error.errors()[0]["loc"]))


def _out_of_bounds(value: Any, texts: Mapping[str, int], longest: int = MAX_STRING, room: int = _MAX_DEPTH) -> bool:
    """Whether it is nested too deeply, or holds a text that is longer than its key allows."""
    if isinstance(value, dict):
        return not room or any(
            len(key) > longest or _out_of_bounds(item, texts, min(texts.get(key, longest), longest), room - 1)
            for key, item in value.items()
        )
    if isinstance(value, list):
        return not room or any(_out_of_bounds(item, texts, longest, room - 1) for item in value)
    return isinstance(value, str) and len(value) > longest


def _storable(value: Any, where: str, most: int = MAX_UNPACKED, texts: Mapping[str, int] | None = None) -> Any:
    try:
        if _out_of_bounds(value, texts or {}) or len(to_json(value).encode()) > most:
            raise damaged(where)
    except UnicodeEncodeError:
        raise damaged(where) from None
    return value


def _event(raw: Any, where: str) -> Event:
    try:
        entry = _Entry.model_validate(raw)
        before = base64.b64decode(entry.before.encode(), validate=True) if entry.before else None
    except ValidationError as error:
        raise damaged(f"{where}.{_place(error)}") from None
    except (binascii.Error, UnicodeEncodeError):
        raise damaged(f"{where}.before") from None
    _storable(entry.data, f"{where}.data", MAX_DATA, MAX_TEXTS)
    if not all(1 <= face <= sides for sides, face in entry.dice):
        raise damaged(f"{where}.dice")
    return Event(**{**vars(entry), "before": before})
