"""What handlers and timers use of the running bot. `bot.client` builds the rest on it."""

from typing import Any

from bot.play.actions import Play
from bot.store import Store
from bot.ui.internals import StoppableBot
from bot.ui.names import PlayerNames


class BaseBot(StoppableBot):
    def __init__(self, store: Store, **options: Any) -> None:
        super().__init__(**options)
        self.store = store
        self.play = Play(store)
        self.names = PlayerNames(store.database)
        self.command_ids: dict[str, int] = {}
        """Discord's id for each top-level command, by its English name."""
        self.sync_failure = ""
        """Why Discord does not have this version's commands, if it does not."""
