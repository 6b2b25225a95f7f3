import asyncio

import pytest

from bot.ui.heavy import FairQueue, QueueFull
from tests.clocks import PATIENCE, let_tasks_run


class Jobs:
    """Jobs named by their user's letter and a number, each of which runs until it is told to finish."""

    def __init__(self):
        self.queue, self.started, self.tasks, self._ends = FairQueue(), [], {}, {}

    async def _run(self, name, options):
        async with self.queue.turn(ord(name[0]), **options):
            self.started.append(name)
            await self._ends[name].wait()

    async def settle(self):
        for _pass in range(3):
            await let_tasks_run()

    async def add(self, names, **options):
        for name in names.split():
            self._ends[name] = asyncio.Event()
            self.tasks[name] = asyncio.create_task(self._run(name, options))
        await self.settle()

    async def finish(self, names):
        for name in names.split():
            self._ends[name].set()
            await self.settle()


@pytest.fixture
async def jobs():
    yield (jobs := Jobs())
    for task in jobs.tasks.values():
        task.cancel()
    await asyncio.gather(*jobs.tasks.values(), return_exceptions=True)
    assert len(jobs.queue) == 0


async def test_users_take_turns_two_at_a_time(jobs):
    await jobs.add("a1 a2 a3 b1 b2 c1 d1")
    assert jobs.started == ["a1", "b1"]
    await jobs.finish("a1 b1 c1 d1 a2")
    assert jobs.started == ["a1", "b1", "c1", "d1", "a2", "b2", "a3"]


async def test_a_sixth_job_is_refused_at_once_unless_it_is_owed(jobs):
    await jobs.add("a1 a2 a3 a4 a5 a6 b1")
    assert isinstance(jobs.tasks["a6"].exception(), QueueFull) and "b1" in jobs.started
    await jobs.add("a7", owed=True)
    await jobs.finish("a1 a2 a3 a4 a5")
    assert jobs.started[-1] == "a7"


async def test_many_users_cannot_fill_it_without_end(jobs, monkeypatch):
    monkeypatch.setattr("bot.ui.heavy.MAX_JOBS", 3)
    await jobs.add("a1 b1 c1 d1")
    assert "busy" in str(jobs.tasks["d1"].exception())


async def test_brief_jobs_go_on_one_at_a_time_beside_two_long_ones(jobs):
    await jobs.add("a1 b1 c1")
    await jobs.add("d1 e1", brief=True)
    assert jobs.started == ["a1", "b1", "d1"]
    await jobs.finish("d1 a1 e1")
    assert jobs.started[3:] == ["e1", "c1"]


async def test_a_cancelled_job_gives_up_its_place_whether_it_ran_or_waited(jobs):
    await jobs.add("a1 b1 c1 d1")
    for name in ("c1", "a1"):
        jobs.tasks[name].cancel()
    await jobs.settle()
    assert jobs.started == ["a1", "b1", "d1"]


async def test_turns_nest():
    queue = FairQueue()
    async with asyncio.timeout(PATIENCE), queue.turn(1), queue.turn(1), queue.turn(2):
        assert len(queue) == 1
