"""Runs a bot with discord.py pointed at a loopback gateway: `python -m benchmarks.launch PORT MODULE [ARG...]`."""

import importlib
import sys
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.state import ConnectionState


def point_at(port: int) -> None:
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    original = ConnectionState.__init__

    def ready_sooner(state: ConnectionState, **options: Any) -> None:
        original(state, **{**options, "guild_ready_timeout": 0.05})

    ConnectionState.__init__ = ready_sooner  # type: ignore[method-assign, assignment]


if __name__ == "__main__":
    _script, port, module, *arguments = sys.argv
    point_at(int(port))
    sys.argv = ["sitrep", *arguments]
    sys.exit(importlib.import_module(module).main())
