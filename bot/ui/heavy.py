"""The one queue for heavy work: downloading, decoding, drawing and reading whole logs. Users take turns."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.i18n import Domain

_ = Domain("messages")

MAX_AT_ONCE = 2
"""Jobs that run together, never two of one user. It bounds memory, and the threads that compete with the event loop.

If both are long, one brief job may run beside them, so that play with pictures goes on during exports.
"""
MAX_JOBS_PER_USER = 5
"""Running or waiting."""
MAX_JOBS = 500
"""Well under the router's limit on pending interactions, so that waiting jobs never crowd out a roll."""

THE_BOT = 0
"""The user of work that answers no interaction, such as a reminder's picture."""

_TOO_MANY = _.lazy(
    "I'm still working on several of your pictures or files, so I haven't started this one. "
    "Send it again once those are answered."
)
BUSY = _.lazy("I'm busy right now, so nothing was rolled or changed. Try again in a moment.")


class QueueFull(Refusal):
    """The job was not started."""


@dataclass(eq=False, slots=True)
class _Job:
    brief: bool
    started: asyncio.Event = field(default_factory=asyncio.Event)


class FairQueue:
    def __init__(self) -> None:
        self._lines: dict[int, deque[_Job]] = {}
        """Each user's jobs, with the users in the order of their next turn."""
        self._running: dict[int, _Job] = {}
        """By user. It is the first of their line."""
        self._tasks_with_a_turn: set[object] = set()

    def __len__(self) -> int:
        return sum(map(len, self._lines.values()))

    @asynccontextmanager
    async def turn(self, user_id: int, *, owed: bool = False, brief: bool = False) -> AsyncIterator[None]:
        """Wait for this user's turn, or raise `QueueFull` at once. A job that is `owed` is never refused.

        A `brief` one takes a fraction of a second and little memory, whatever a user sends.
        A task that has a turn keeps it, so these nest. Never wait for one under a channel's lock or in a transaction.
        """
        task = asyncio.current_task()
        if task in self._tasks_with_a_turn:
            yield
            return
        if not owed:
            self._require_room(user_id)
        job = _Job(brief)
        self._lines.setdefault(user_id, deque()).append(job)
        try:
            self._start_next()
            await job.started.wait()
            self._tasks_with_a_turn.add(task)
            yield
        finally:
            self._tasks_with_a_turn.discard(task)
            self._remove(user_id, job)
            self._start_next()

    def _require_room(self, user_id: int) -> None:
        if len(self._lines.get(user_id, ())) >= MAX_JOBS_PER_USER:
            raise QueueFull(_TOO_MANY)
        if len(self) >= MAX_JOBS:
            raise QueueFull(BUSY)

    def _remove(self, user_id: int, job: _Job) -> None:
        self._lines[user_id].remove(job)
        if job.started.is_set():
            del self._running[user_id]
            self._lines[user_id] = self._lines.pop(user_id)  # To the back.
        if not self._lines[user_id]:
            del self._lines[user_id]

    def _start_next(self) -> None:
        for user_id, line in self._lines.items():
            if user_id not in self._running and self._has_place_for(line[0]):
                self._running[user_id] = line[0]
                line[0].started.set()

    def _has_place_for(self, job: _Job) -> bool:
        running = self._running.values()
        return len(running) < MAX_AT_ONCE or (job.brief and not any(each.brief for each in running))


QUEUE = FairQueue()
"""One for the process, whose memory and cores it shares out."""
