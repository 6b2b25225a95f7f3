"""The `custom_id` of every button, menu and form: `sr:ACTION:GAME:VERSION[:ARG...]`. It never changes."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from bot.play.game import Game
from bot.present.card import Args

LIMIT = 100
PATTERN = re.compile(
    r"sr:(?P<action>[a-z0-9._-]+):(?P<game>[0-9a-f]*):(?P<version>[0-9]{1,12})(?::(?P<args>.*))?", re.S
)


@dataclass(frozen=True, slots=True)
class ControlId:
    action: str
    game_id: str
    version: int
    args: tuple[str, ...]


def encode(action: str, args: Args, game: Game | None) -> str:
    parts = ["sr", action, game.id if game else "", str(game.version if game else 0)]
    custom_id = ":".join(parts + [str(arg).replace("%", "%25").replace(":", "%3A") for arg in args])
    if len(custom_id) > LIMIT:
        raise ValueError(f"the id of a control for {action} has {len(custom_id)} characters: put its data in a draft")
    return custom_id


def decode(custom_id: str) -> ControlId | None:
    if (found := PATTERN.fullmatch(custom_id)) is None:
        return None
    args = () if found["args"] is None else tuple(unquote(arg) for arg in found["args"].split(":"))
    return ControlId(found["action"], found["game"], int(found["version"]), args)
