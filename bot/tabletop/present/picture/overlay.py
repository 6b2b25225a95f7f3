"""What one picture shows on top of the table, and no state holds. It may be a player's secret."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.i18n import Domain
from bot.markup import clip
from bot.tabletop.rules.model import Piece, Point

_ = Domain("map")


@dataclass(frozen=True, slots=True)
class Intent:
    """Something that a piece has yet to do."""

    piece: Piece
    what: Literal["move", "shot", "blast", "template"]
    path: Sequence[Point]
    """From where it is done to where it ends or falls."""
    target: Piece | None = None
    radius: float = 0
    """Of a blast, or half the side of a template."""


@dataclass(frozen=True, slots=True)
class FieldOfView:
    viewer: Piece
    seen: Sequence[Piece]
    """The enemies in it."""
    outline: Callable[[], Sequence[Point]]
    """Of the ground that it sees. This is called off the event loop."""
    moved: bool = False
    """It is seen from the end of the viewer's intended move."""

    @property
    def caption(self) -> str:
        """What the shade means."""
        if self.moved:
            return _("Out of sight of {name} after moving", name=clip(self.viewer.name, 24))
        return _("Out of sight of {name}", name=clip(self.viewer.name, 24))


@dataclass(frozen=True, slots=True)
class Overlay:
    intents: Sequence[Intent] = ()
    sight: FieldOfView | None = None


NO_OVERLAY = Overlay()
