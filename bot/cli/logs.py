"""The log: one line for each event, on standard error, without secrets."""

import logging
import re
from collections.abc import Iterable

import aiohttp
import discord

_TOKEN_IN_PATH = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")
_NETWORK = (OSError, TimeoutError, aiohttp.ClientError, discord.ConnectionClosed, discord.HTTPException)


def redacted(text: str, secrets: Iterable[str]) -> str:
    text = _TOKEN_IN_PATH.sub(r"\1***", text)
    for secret in secrets:
        if len(secret) >= 8:  # A very short one would blank out ordinary words, and the gaps would give it away.
            text = text.replace(secret, "***")
    return text


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("discord") and isinstance(error, _NETWORK):
            # The library reconnects by itself, and would print a traceback for every try.
            brief = {"msg": f"{record.getMessage()} ({type(error).__name__}: {error})", "args": None}
            record = logging.makeLogRecord({**record.__dict__, **brief, "exc_info": None, "exc_text": None})
        return redacted(super().format(record), self._secrets)


def start_logging(level: str, secrets: Iterable[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level)
    # Below this the libraries print whole payloads and rows: tokens, seeds and sealed lists.
    logging.getLogger("discord").setLevel("ERROR" if level == "ERROR" else "WARNING")
