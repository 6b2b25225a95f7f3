"""Which parts of a picture are taken, so that a label can find a free one."""

from bot.present.drawing.shapes import Box

_CELL = 3


class Space:
    """Each row of cells is an integer with a bit for each cell, so a test costs the same however much is taken."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._rows = [0] * (int(bounds[3]) // _CELL + 1)

    def take(self, box: Box) -> None:
        rows, bits = self._cells(box)
        self._rows[rows] = [row | bits for row in self._rows[rows]]

    def is_free(self, box: Box) -> bool:
        """Whether the box is within the bounds and touches nothing that was taken."""
        left, top, right, bottom = self._bounds
        if box[0] < left or box[1] < top or box[2] > right or box[3] > bottom:
            return False
        rows, bits = self._cells(box)
        return not any(map(bits.__and__, self._rows[rows]))

    @staticmethod
    def _cells(box: Box) -> tuple[slice, int]:
        left, top, right, bottom = (max(int(edge), 0) // _CELL for edge in box)
        return slice(top, bottom + 1), (2 << right) - (1 << left)
