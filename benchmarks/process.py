"""A bot in a process of its own, connected to the loopback gateway."""

import asyncio
import contextlib
import os
import sys
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.gateway import TOKEN, Exchange, Gateway
from benchmarks.payloads import Payload

ROOT = Path(__file__).parent.parent
SITREP = ("bot.cli", "run")


@dataclass
class Running:
    process: asyncio.subprocess.Process
    log: Path

    @property
    def output(self) -> str:
        return self.log.read_text("utf-8")

    def memory(self, measure: str = "VmRSS") -> float:
        """Resident megabytes now, or at their peak with `VmHWM`. Linux only."""
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(measure)) / 1024

    def cpu(self) -> float:
        """Seconds used so far, by all its threads and in the kernel. Linux only."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def environment_for(folder: Path) -> dict[str, str]:
    defaults = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": f"sqlite:///{folder / 'sitrep.db'}"}
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("SHARD_", "DISCORD_"))}
    return {**inherited, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1", **defaults}


@contextlib.asynccontextmanager
async def run_bot(
    gateway: Gateway, folder: Path, program: Sequence[str] = SITREP, *, shard: int | None = 0, **settings: str
) -> AsyncIterator[Running]:
    """Start a bot in `folder` with these settings, and wait until `shard` connects (None: do not wait)."""
    environment = environment_for(folder) | settings
    log = folder / f"bot-{shard}.log"
    with log.open("wb") as output:
        command = ("-m", "benchmarks.launch", str(gateway.port), *program)
        process = await asyncio.create_subprocess_exec(
            sys.executable, *command, cwd=folder, env=environment, stdout=output, stderr=output
        )
    running = Running(process, log)
    try:
        if shard is not None:
            waits = [asyncio.create_task(gateway.connected(shard)), asyncio.create_task(process.wait())]
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            connected = waits[0].done() and not waits[0].exception()
            for wait in waits:
                wait.cancel()
            if not connected:
                raise RuntimeError(f"the bot did not connect:\n{running.output}")
        yield running
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
        if shard is not None:
            gateway.forget(shard)


async def real_answer(exchange: Exchange, patience: float) -> Payload:
    """The answer past any "…", which stands in for one that follows as a new message."""
    async with asyncio.timeout(patience):
        while not exchange.messages or exchange.messages[-1]["content"] == "…":
            exchange.answered.clear()
            await exchange.answered.wait()
    return exchange.messages[-1]
