"""The bot as a player. It takes a seat as a user does, under one id for each level, and is nobody's opponent to ask."""

from collections.abc import Mapping
from typing import Literal

from bot.i18n import Domain, Text

_ = Domain("seats")

Level = Literal["easy", "normal", "hard"]

BOT_IDS: Mapping[Level, int] = {"easy": 8_001, "normal": 8_002, "hard": 8_003}
"""No Discord id is this small. Games, logs and results store them."""
BOT_LEVELS: Mapping[int | None, Level] = {user: level for level, user in BOT_IDS.items()}
BOT_NAMES: Mapping[Level, Text] = {
    "easy": _.lazy("Easy bot"),
    "normal": _.lazy("Normal bot"),
    "hard": _.lazy("Hard bot"),
}
