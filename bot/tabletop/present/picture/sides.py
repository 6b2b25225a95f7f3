"""How each side looks. They differ in shape and in lightness as well as in hue."""

from dataclasses import dataclass

from bot.present.drawing.palette import INK, WHITE


@dataclass(frozen=True, slots=True)
class Look:
    shape: str
    """A key of `GLYPHS`."""
    fill: str
    ink: str
    """What reads on the fill."""
    rounding: int
    """Of a label's corners."""


LOOKS: dict[int | None, Look] = {
    0: Look("disc", "#0B4F9E", WHITE, 14),
    1: Look("friend", "#FFA72B", INK, 0),
    None: Look("foe", WHITE, INK, 6),
}
