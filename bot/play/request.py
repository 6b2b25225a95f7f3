"""A player's request for something that takes the opponent's yes."""

from dataclasses import dataclass, field
from datetime import datetime

from pydantic import TypeAdapter

from bot.store.records import Json

UNDO, END, RESULT = "game.undo", "game.end", "game.result"


@dataclass(frozen=True, slots=True)
class Request:
    """A game holds at most one. It lapses when the state changes, so a yes applies to what was shown, and once."""

    matter: str
    """`area.verb`. A game words it in `Declaration.questions`, and a cog carries it out in an `@on_yes` handler."""
    asker: int
    at: datetime
    key: str
    """Names it in its buttons."""
    data: Json = field(default_factory=dict)
    entry: int = 0
    """The entry that it would undo. It lapses too when another is the next to undo."""

    @property
    def closes(self) -> bool:
        """Whether a yes closes the game. A matter that does more than that is named `game.end.…`."""
        return self.matter.startswith(END)

    def repeats(self, other: "Request") -> bool:
        return (self.matter, self.asker, self.data, self.entry) == (other.matter, other.asker, other.data, other.entry)

    def encode(self) -> str:
        return _REQUEST.dump_json(self).decode()

    @staticmethod
    def decode(stored: str) -> "Request":
        return _REQUEST.validate_json(stored)


_REQUEST = TypeAdapter(Request)
