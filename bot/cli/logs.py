"""The log: one line for each event, on standard error, without secrets."""

import logging
import re
from collections.abc import Iterable

import aiohttp
import discord

_TOKEN_IN_PATH = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")
_NETWORK = (OSError, TimeoutError, aiohttp.ClientError, discord.ConnectionClosed, discord.HTTPException)


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        # A very short one would blank out ordinary words, and the gaps would give it away.
        self._secrets = [secret for secret in secrets if len(secret) >= 8]

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("discord") and isinstance(error, _NETWORK):
            # The library reconnects by itself, and would print a traceback for every try.
            brief = {"msg": f"{record.getMessage()} ({type(error).__name__}: {error})", "args": None}
            record = logging.makeLogRecord({**record.__dict__, **brief, "exc_info": None, "exc_text": None})
        line = _TOKEN_IN_PATH.sub(r"\1***", super().format(record))
        for secret in self._secrets:
            line = line.replace(secret, "***")
        return line


def start_logging(level: str, secrets: Iterable[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level)
    # Below this the libraries print whole payloads and rows: tokens, seeds and sealed lists.
    logging.getLogger("discord").setLevel("ERROR" if level == "ERROR" else "WARNING")
