"""Sends a scene's commands, and presses each control that they lead to, always from a saved position."""

import sqlite3
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from simcord import BackendError, SetupError
from simcord.backend.models import Message
from simcord.results import InteractionResult

from benchmarks.actions.meter import Cost, Meter
from benchmarks.actions.rows import Row
from bot.demo import internals
from bot.demo.chat import BadLine, Chat
from bot.demo.club import ORGANISER, Club
from bot.demo.transcript import BUTTON, FILE_UPLOAD, MEMBER, MENU, RADIO, Seen, controls
from bot.play.game import Actor, Game, Step
from bot.ui import ids
from bot.ui.controls import ACTIONS
from bot.ui.router import Router

TRIES = 3
"""Of a control that is refused."""
Send = Callable[[], Awaitable[list[Seen]]]


@dataclass(frozen=True)
class Scene:
    """A game in some position. Lines are the console's, with ` | ` between those that are sent in a row."""

    play: Sequence[str] = ()
    """Sent first, and kept."""
    visits: Sequence[str] = ()
    """Each is sent as Ana from the position that `play` left, with the game not in memory."""
    depth: int = 7
    """Controls pressed one after another."""
    starts_games: bool = False
    """Whether to follow them into another kind of game."""


def row_name(data: Any) -> str:
    """A command, an option that is being completed, or a control's action with its first argument if that is a word."""
    if control := ids.decode(data.get("custom_id", "")):
        return ":".join([control.action, *(arg for arg in control.args[:1] if arg.replace("-", "").isalpha())])
    words = [data["name"]]
    while (options := data.get("options")) and "value" not in options[0]:
        words.append((data := options[0])["name"])
    return "/" + " ".join(words)


class Driver(Chat):
    def __init__(self, club: Club, meter: Meter, folder: Path, report: Callable[[Row], object]) -> None:
        super().__init__(club)
        self.folder = folder
        self.random = Random()
        self._report = report
        self._meter, self._database = meter, sqlite3.connect(folder / "bot.db")
        self._empty = self._saved()
        self._places = {self.channel.id}
        self._blank, self._name, self._kind = Row(), "", ""
        self._tried: Counter[str] = Counter()

    @contextmanager
    def naming(self) -> Iterator[None]:
        """Learn each row's name from what the bot received."""
        handle = Router.handle

        async def noting(router: Router, interaction: Any, work: Any) -> None:
            self._name = row_name(interaction.data)
            await handle(router, interaction, work)

        with patch.object(Router, "handle", noting), closing(self._database):
            yield

    def begin(self, game: str, size: str, seed: int) -> None:
        self._restore(self._empty)
        for message in internals.all_messages(self.club.env):
            self.club.env.backend.delete_message(message.channel_id, message.id)
        self.random.seed(f"{game} {size} {seed}")
        self._blank, self._tried = Row(game, size), Counter()
        self.user, self.place = ORGANISER, f"{game}-{size}"

    def file(self, name: str, data: bytes) -> Path:
        (path := self.folder / name).write_bytes(data)
        return path

    def acting(self) -> Actor:
        env = self.club.env
        return Actor(self.actor.id, self.user, self.channel.id, self.club.guild.id, env.backend.snowflake(), env.now())

    async def game(self) -> Game:
        return await self.club.bot.play.game(self.acting())

    async def arrange(self, state: Any) -> None:
        """Put the channel's game in a position, logged as its first entry was."""
        game = await self.game()
        first = await self.club.bot.store.games.event(game.id, 1)
        assert first
        step = Step(first.action, None, first.data, state, undoable=False, move=True)
        await self.club.bot.play.record(self.acting(), lambda _game, _dice: step)

    async def send(self, *lines: str) -> list[Seen]:
        """What the last line brought."""
        said: list[Seen] = []
        for line in (each for joined in lines for each in joined.split(" | ")):
            try:
                said = await self._timed(partial(self.enter, line))
            except BadLine as error:
                print(f"Not sent in {self.place}: {line[:60]}: {error}", file=sys.stderr)
                return []
        return said

    async def run(self, scene: Scene, wanted: Callable[[str], object]) -> None:
        await self.send(*scene.play)
        place, self._kind = self.place, "" if scene.starts_games else (await self.game()).kind
        with closing(self._saved()) as position:
            for visit in filter(wanted, scene.visits):
                self._restore(position)
                self.user, self.place = ORGANISER, place
                await self._explore(await self.send(visit), scene.depth)
                self._restore(position)
                self.user, self.place = ORGANISER, place
                await self._complete(visit.split(" | ")[-1])
            self._restore(position)
            self.user, self.place = ORGANISER, place

    async def _run(self, line: str) -> InteractionResult | None:
        """Besides the console's lines, `press ACTION` clicks the newest button of that action, whatever its label."""
        verb, _space, name = line.partition(" ")
        if verb != "press":
            return await super()._run(line)
        for message in self._newest_first():
            for button in controls(message, BUTTON):
                if "custom_id" in button and row_name(button) == name:
                    return await self.press(message, button["custom_id"])
        raise BadLine("No button here has that action.")

    def _saved(self) -> sqlite3.Connection:
        self._database.backup(copy := sqlite3.connect(":memory:"))
        return copy

    def _restore(self, saved: sqlite3.Connection) -> None:
        saved.backup(self._database)
        self.club.bot.store.preferences.forget()
        for place in self._places:
            self.club.bot.play.channels.forget(place)

    def _size(self) -> int:
        pages, free, size = (
            self._database.execute(f"PRAGMA {each}").fetchone()[0]
            for each in ("page_count", "freelist_count", "page_size")
        )
        return int((pages - free) * size)

    async def _measured(self, send: Send) -> tuple[Cost, list[Seen]]:
        size = self._size()
        with self._meter.measuring() as cost:
            said = await send()
        cost.stored = max(self._size() - size, 0)
        return cost, said

    async def _timed(self, send: Send, name: str = "") -> list[Seen]:
        self._name = name
        self._places.add(self.channel.id)
        cost, said = await self._measured(send)
        if self._name:
            refusal = next((each.text for each in said if _is_refusal(each)), "")
            self._report(replace(self._blank, name=self._name, cost=cost, refusal=refusal))
        return said

    async def _complete(self, line: str) -> None:
        """Ask for the suggestions of each of a command's options."""
        if not line.startswith("/"):
            return
        name, filled = self.read(line)
        command: Any = next(each for each in self.club.bot.tree.walk_commands() if each.qualified_name == name)
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            others = {key: value for key, value in filled.items() if key != option and isinstance(value, str)}

            async def ask(option: str = option, others: Any = others) -> list[Seen]:
                await self.actor.autocomplete(self.channel, name, option, "", **others)
                return []

            if not self._tried[row := f"/{name} {option}:…"]:
                self._tried[row] = TRIES
                await self._timed(ask, name=row)

    async def _explore(self, said: Sequence[Seen], depth: int) -> None:
        """Press each control of these replies that has not been tried in this game, and follow where it leads."""
        game, user, place = await self.game(), self.user, self.place
        offered = [
            (message, message.components, control)
            for message in (each.source for each in reversed(said))
            if message and depth and message.channel_id == self.channel.id
            for control in (*controls(message, BUTTON), *controls(message, MENU))
            if _works(control, game) and self._tried[row_name(control)] < TRIES
        ]
        if not offered or self._kind not in ("", game.kind):
            return
        with closing(self._saved()) as position:
            for number, (message, components, control) in enumerate(offered):
                if self._tried[name := row_name(control)] >= TRIES:
                    continue
                self._tried[name] += 1
                if number:
                    self._restore(position)
                message.components, self.user, self.place = components, self._presser(message, game, user), place
                try:
                    after = await self._timed(partial(self._use, message, control))
                    if self.result and self.result.modal:
                        after = await self._timed(partial(self._submit, self.result))
                except (BadLine, SetupError, BackendError):
                    continue
                self._tried[name] += 0 if any(map(_is_refusal, after)) else TRIES
                await self._explore(after, depth - 1)

    def _presser(self, message: Message, game: Game, user: str) -> str:
        """A public card is for whoever the game waits on."""
        owing = [name for each in game.owing if (name := internals.name_of(self.club.env, each))]
        return user if message.is_ephemeral or user in owing or not owing else owing[0]

    def _picks(self, menu: Any) -> list[str]:
        values = [option["value"] for option in menu["options"]]
        return self.random.sample(values, max(menu.get("min_values", 1), 1))

    async def _use(self, message: Message, control: Any) -> list[Seen]:
        if control["type"] == BUTTON:
            self.result = await self.press(message, control["custom_id"])
        else:
            target = internals.clickable(self.club.env, message)
            self.result = await self.actor.select(target, self._picks(control), custom_id=control["custom_id"])
        return self.news()

    async def _submit(self, opened: InteractionResult) -> list[Seen]:
        form: Any = opened.modal
        fields = [label["component"] for label in form["components"]]
        answers = {each["custom_id"]: answer for each in fields if (answer := self._answer(each))}
        self.result = await self.actor.submit_modal(opened, answers)
        return self.news()

    def _answer(self, part: Any) -> object:
        if "options" in part:
            picks = [each["value"] for each in part["options"] if each.get("default")] or self._picks(part)
            return picks[0] if part["type"] == RADIO else picks
        if part["type"] == MEMBER:
            return [self.club.member("ben")]
        if part["type"] == FILE_UPLOAD:
            return None
        return part.get("value") or (self.random.choice("345") if part.get("required") else None)


def _works(control: Any, game: Game) -> bool:
    named = ids.decode(control.get("custom_id", ""))
    if named is None or control.get("disabled"):
        return False
    return ACTIONS[named.action].binding != "state" or named.version == game.version


def _is_refusal(seen: Seen) -> bool:
    return seen.private and seen.text.startswith("⚠️") and not (seen.source and seen.source.embeds)
