"""Distances on the table."""

from bot.i18n import number

CM_PER_INCH = 2.5
"""The game's own conversion, not the true one: 16″ is 40 cm."""


class Inches(int):
    """A distance. It is a number for the map, and reads in both units in a text: `16″/40 cm`."""

    @property
    def imperial(self) -> str:
        return f"{int(self)}″"

    @property
    def metric(self) -> str:
        return f"{number(self * CM_PER_INCH)}\N{NO-BREAK SPACE}cm"

    def __str__(self) -> str:
        return f"{self.imperial}/{self.metric}"
