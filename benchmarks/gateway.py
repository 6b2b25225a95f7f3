"""A stand-in for Discord's gateway and REST API on loopback. It drives the real library, races and load included."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import discord
from aiohttp import WSMsgType, web

from benchmarks import payloads
from benchmarks.payloads import APPLICATION, GUILD, Payload

TOKEN = "loopback.bot.token"
_THINKING, _DEFERRED_UPDATE, _UPDATE = 5, 6, 7
_DEFERRALS = (_THINKING, _DEFERRED_UPDATE)
_MAX_REQUEST_BYTES = 25 * 2**20
_SECONDS_TO_ANSWER = 3
_GUEST_FOLLOW_UPS = 5
_ENTRY_POINT = 4
_FOR_CREATORS = {"name", "auto_archive_duration", "locked"}


@dataclass
class Exchange:
    """One interaction, and what the bot did about it. Times are `time.perf_counter()`."""

    payload: Payload
    sent_at: float = 0
    acknowledged_at: float | None = None
    answered_at: float | None = None
    messages: list[Payload] = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    pings: list[int] = field(default_factory=list)
    """The users that Discord would have notified: none for an edit, and filling a deferred reply is one."""
    thinking: bool = False
    follow_ups: int = 0
    files: dict[str, bytes] = field(default_factory=dict)
    """What the bot attached to its answers, by name."""

    async def answer(self, patience: float = 30) -> Payload:
        await asyncio.wait_for(self.answered.wait(), patience)
        return self.messages[0]

    @property
    def text(self) -> str:
        return json.dumps([[each["content"], each["embeds"]] for each in self.messages], ensure_ascii=False)

    @property
    def private(self) -> bool:
        return all(each["flags"] & 64 for each in self.messages)


@dataclass
class Fault:
    """The next `times` requests whose "METHOD /path" matches get this error."""

    pattern: str
    status: int
    code: int = 0
    times: int = 1
    after_working: bool = False
    """The request takes effect all the same, as it may behind a 502."""


def _json(body: Any, status: int = 200, **headers: str) -> web.Response:
    # discord.py reads JSON only under this exact content type, with no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


def _error(status: int, code: int, **more: Any) -> web.Response:
    body = {"code": code, "message": "refused", "retry_after": 0.05, "global": False, **more}
    return _json(body, status, Via="1.1 loopback")


def _invalid(paths: Sequence[str]) -> web.Response:
    return _error(400, 50035, errors={path: {"_errors": [{"code": "INVALID", "message": "Invalid"}]} for path in paths})


def _pinged(body: Payload) -> list[int]:
    allowed = [] if body.get("flags", 0) & 64 else body.get("allowed_mentions", {}).get("users", [])
    return [int(user) for user in allowed if f"<@{user}>" in (body.get("content") or "")]


class Gateway:
    def __init__(self, guilds: Sequence[int] = (GUILD,)) -> None:
        self.port = 0
        self.guilds = guilds
        self.application = payloads.application()
        self.permissions = int(payloads.MEMBER_PERMISSIONS)
        """The bot's, in every server."""
        self.threads: dict[str, Payload] = {}
        """By id. An archived one refuses edits to its messages, until a new message reopens it."""
        self.invalid_emoji: set[str] = set()
        self.commands: list[Payload] = []
        self.identifies: list[Payload] = []
        self.resumes = 0
        self.requests: list[str] = []
        """Each "METHOD /path", except the answers to interactions."""
        self.posts: list[Payload] = []
        """Messages sent to channels, as opposed to answers."""
        self.faults: list[Fault] = []
        self.downloads = 0
        """How many times the bot has fetched an upload."""
        self.latency = 0.0
        """Seconds for which each request holds its connection before it counts as received: a whole round trip."""
        self.uplink = 62_500
        """The host's bytes a second. Nothing is slowed, but a first answer that would arrive too late is lost."""
        self.may_make_threads = asyncio.Event()
        """Clear it, and a request for a thread waits, as it does for minutes past Discord's unpublished limit."""
        self.may_make_threads.set()
        self.exchanges: dict[str, Exchange] = {}
        self._uploads: dict[str, bytes] = {}
        self._shards: dict[int, web.WebSocketResponse] = {}
        self._shard_count = 1
        self._closed_to_bot: set[str] = set()
        """Channels where it is only a user's app."""
        self._sequence = count(1)
        self._changed = asyncio.Condition()

    async def connected(self, shard: int = 0, patience: float = 90) -> None:
        async with asyncio.timeout(patience), self._changed:
            await self._changed.wait_for(lambda: shard in self._shards)

    async def drop(self, shard: int = 0) -> None:
        await self._shards.pop(shard).close(code=4000)

    def forget(self, shard: int) -> None:
        self._shards.pop(shard, None)

    async def dispatch(self, event: str, data: Payload, guild_id: int = GUILD) -> None:
        await self._emit(self._shards[(guild_id >> 22) % self._shard_count], event, data)

    def upload(self, name: str, data: bytes) -> Payload:
        """Hold a file as Discord would a user's, and give the attachment for a command's option."""
        identity = str(payloads.snowflake())
        self._uploads[identity] = data
        url = f"http://127.0.0.1:{self.port}/attachments/{identity}"
        return {"id": identity, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    async def send(self, interaction: Payload) -> Exchange:
        exchange = self.exchanges.setdefault(interaction["token"], Exchange(interaction, time.perf_counter()))
        if "0" not in interaction["authorizing_integration_owners"]:
            self._closed_to_bot.add(interaction["channel_id"])
        await self.dispatch("INTERACTION_CREATE", interaction, int(interaction.get("guild_id", 0)))
        return exchange

    async def ask(self, interaction: Payload) -> Exchange:
        """Send an interaction and wait for its first message."""
        exchange = await self.send(interaction)
        await exchange.answer()
        return exchange

    async def _emit(self, socket: web.WebSocketResponse, event: str, data: Payload) -> None:
        await socket.send_str(json.dumps({"op": 0, "t": event, "s": next(self._sequence), "d": data}))

    async def _socket(self, request: web.BaseRequest) -> web.StreamResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            packet: Payload = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] == 2:
                await self._joined(socket, await self._identify(socket, packet["d"]))
            elif packet["op"] == 6:
                self.resumes += 1
                await self._emit(socket, "RESUMED", {})
                await self._joined(socket, int(packet["d"]["session_id"]))
        self._shards = {shard: other for shard, other in self._shards.items() if other is not socket}
        return socket

    async def _identify(self, socket: web.WebSocketResponse, identity: Payload) -> int:
        self.identifies.append(identity)
        shard, self._shard_count = identity.get("shard", [0, 1])
        mine = [guild for guild in self.guilds if (guild >> 22) % self._shard_count == shard]
        ready = {
            "user": payloads.user(APPLICATION),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in mine],
            "session_id": str(shard),
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": [shard, self._shard_count],
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        await self._emit(socket, "READY", ready)
        for guild in mine:
            await self._emit(socket, "GUILD_CREATE", payloads.guild(guild))
        return int(shard)

    async def _joined(self, socket: web.WebSocketResponse, shard: int) -> None:
        async with self._changed:
            self._shards[shard] = socket
            self._changed.notify_all()

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path.rstrip("/") == "/gateway":
            return await self._socket(request)
        if request.path.startswith("/attachments/"):
            self.downloads += 1
            return web.Response(body=self._uploads[request.path.removeprefix("/attachments/")])
        path = request.path.removeprefix("/api/v10")
        line, (body, files) = f"{request.method} {path}", await _body(request)
        if self.latency:
            await asyncio.sleep(self.latency)
        if fault := next((each for each in self.faults if each.times and re.search(each.pattern, line)), None):
            fault.times -= 1
            if fault.after_working:
                await self._work(request, line, body, files)
            return _error(fault.status, fault.code)
        return await self._work(request, line, body, files)

    async def _work(self, request: web.BaseRequest, line: str, body: Any, files: dict[str, bytes]) -> web.Response:
        parts = line.split("/")[1:]
        if parts[0] == "interactions" and sum(map(len, files.values())) > _SECONDS_TO_ANSWER * self.uplink:
            return _error(404, 10062)
        if parts[0] in ("interactions", "webhooks"):
            response = self._answer(request, parts, body)
            self.exchanges[parts[2]].files.update(files if response.status < 400 else {})
            return response
        self.requests.append(line)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _error(401, 0)
        if (request.method, parts[-1]) == ("POST", "threads"):
            return await self._make_thread(parts[1], body)
        return self._rest(request.method, parts, body)

    async def _make_thread(self, channel: str, body: Payload) -> web.Response:
        await self.may_make_threads.wait()
        guild = self._guild_of(channel)
        thread = {**payloads.thread(payloads.snowflake(), int(channel), guild), "name": body["name"]}
        self.threads[thread["id"]] = thread
        if self._shards:
            await self.dispatch("THREAD_CREATE", {**thread, "newly_created": True}, guild)
        return _json(thread)

    def _answer(self, request: web.BaseRequest, parts: list[str], body: Any) -> web.Response:
        exchange, now = self.exchanges[parts[2]], time.perf_counter()
        first = parts[0] == "interactions"
        if first and exchange.acknowledged_at:
            return _error(400, 40060)
        if not first and not exchange.acknowledged_at:
            return _error(404, 10015)
        if request.method == "DELETE":
            return web.Response(status=204)
        sent, channel = body.get("data") or {} if first else body, exchange.payload["channel_id"]
        edits = body["type"] == _UPDATE if first else request.method == "PATCH"
        if edits and not exchange.thinking and self._is_archived(channel):
            return _error(400, 50083)
        if not (edits or exchange.thinking):
            exchange.follow_ups += not first
            if exchange.follow_ups > _GUEST_FOLLOW_UPS and channel in self._closed_to_bot:
                return _error(400, 40094)
            exchange.pings += _pinged(sent)
        exchange.thinking = first and body["type"] == _THINKING
        exchange.acknowledged_at = exchange.acknowledged_at or now
        message = payloads.message(int(channel), sent)
        if not (first and body["type"] in _DEFERRALS):
            exchange.answered_at = exchange.answered_at or now
            exchange.messages.append(message)
            exchange.answered.set()
        if not first:
            return _json(message)
        if "with_response" not in request.query:
            return web.Response(status=204)
        resource = {"type": body["type"], "message": message}
        return _json({"interaction": {"id": parts[1], "type": exchange.payload["type"]}, "resource": resource})

    def _rest(self, method: str, parts: list[str], body: Any) -> web.Response:
        match method, parts:
            case "GET", ["users", "@me"]:
                return _json(payloads.user(APPLICATION))
            case "GET", [*_, "applications", "@me"]:
                return _json(self.application)
            case "GET", ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return _json({"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit})
            case "PUT" | "GET", ["applications", _, "commands"]:
                return self._replace_commands(body) if method == "PUT" else _json(self.commands)
            case "GET", ["users", "@me", "guilds"]:
                return _json([{**payloads.guild(each), "permissions": str(self.permissions)} for each in self.guilds])
            case "GET", ["guilds", _, "members", user]:
                return _json(payloads.member(int(user)))
            case _, ["channels", channel, *_] if channel in self._closed_to_bot:
                return _error(403, 50001)
            case _, ["channels", channel, *rest]:
                return self._in_channel(method, channel, rest, body)
        return _error(404, 0)

    def _replace_commands(self, commands: list[Payload]) -> web.Response:
        offered = set(map(int, self.application["integration_types_config"]))
        if wrong := [n for n, each in enumerate(commands) if not set(each["integration_types"] or ()) <= offered]:
            return _invalid([f"{n}.integration_types" for n in wrong])
        if any(each["type"] == _ENTRY_POINT for each in self.commands) > any(
            each["type"] == _ENTRY_POINT for each in commands
        ):
            return _error(400, 50240)
        stamp = {"application_id": str(APPLICATION), "version": str(payloads.snowflake())}
        self.commands = [{**each, **stamp, "id": str(payloads.snowflake())} for each in commands]
        return _json(self.commands)

    def _in_channel(self, method: str, channel: str, rest: list[str], body: Any) -> web.Response:
        match method, rest:
            case "GET", []:
                return _json(self.threads.get(channel) or payloads.channel(int(channel), self._guild_of(channel)))
            case "PATCH", []:
                if self.threads[channel]["owner_id"] != str(APPLICATION) and body.keys() & _FOR_CREATORS:
                    return _error(403, 50013)
                self.threads[channel]["thread_metadata"].update(body)
                return _json(self.threads[channel])
            case "DELETE", []:
                allowed = discord.Permissions(self.permissions).manage_threads
                return _json(self.threads.pop(channel)) if allowed else _error(403, 50013)
            case "PUT", ["thread-members", _]:
                return web.Response(status=204)
            case "PATCH", ["messages", message]:
                return self._edit(channel, message, body)
            case "GET", ["messages"]:
                return _json([post for post in reversed(self.posts) if post["channel_id"] == channel])
            case "POST", ["messages"]:
                return self._post(channel, body)
            case "DELETE", ["messages", message]:
                self.posts = [post for post in self.posts if post["id"] != message]
                return web.Response(status=204)
        return _error(404, 0)

    def _post(self, channel: str, body: Payload) -> web.Response:
        if body.get("attachments") and not discord.Permissions(self.permissions).attach_files:
            return _error(403, 50013)
        if invalid := [
            f"components.{row}.components.0.options.{n}.emoji.name"
            for row, controls in enumerate(body.get("components") or ())
            for n, option in enumerate(controls["components"][0].get("options", ()))
            if option.get("emoji", {}).get("name") in self.invalid_emoji
        ]:
            return _invalid(invalid)
        if self._is_archived(channel):
            self.threads[channel]["thread_metadata"]["archived"] = False
        self.posts.append(payloads.message(int(channel), body))
        return _json(self.posts[-1])

    def _edit(self, channel: str, message: str, body: Payload) -> web.Response:
        if self._is_archived(channel):
            return _error(400, 50083)
        edited = payloads.message(int(channel), body, int(message))
        self.posts = [edited if post["id"] == message else post for post in self.posts]
        return _json(edited)

    def _is_archived(self, channel: str) -> bool:
        return channel in self.threads and self.threads[channel]["thread_metadata"]["archived"]

    def _guild_of(self, channel: str) -> int:
        seen = (each.payload for each in self.exchanges.values() if each.payload["channel_id"] == channel)
        return next((int(payload.get("guild_id", GUILD)) for payload in seen), self.guilds[0])


async def _body(request: web.BaseRequest) -> tuple[Any, dict[str, bytes]]:
    """Its JSON, and its files by name."""
    if not request.content_type.startswith("multipart/"):
        return json.loads(await request.read() or "null"), {}
    parts: Any = await request.clone(client_max_size=_MAX_REQUEST_BYTES).multipart()
    files = {part.filename or part.name: bytes(await part.read()) async for part in parts}
    return json.loads(files.pop("payload_json")), files


@asynccontextmanager
async def open_gateway(guilds: Sequence[int] = (GUILD,)) -> AsyncIterator[Gateway]:
    gateway = Gateway(guilds)
    runner = web.ServerRunner(web.Server(gateway.handle, access_log=None), shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
        gateway.port = runner.addresses[0][1]
        yield gateway
    finally:
        await runner.cleanup()
