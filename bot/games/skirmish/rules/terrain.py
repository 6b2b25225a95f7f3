"""The terrain table: what each terrain does to each way of moving, and the cover that it gives."""

from dataclasses import dataclass

from bot.games.skirmish.rules.request import Drive
from bot.i18n import Domain, Text

_ = Domain("skirmish")

DRIVES: dict[Drive, Text] = {
    "infantry": _.lazy("Infantry"),
    "two-wheel": _.lazy("Two wheels"),
    "wheeled": _.lazy("Wheeled"),
    "mixed": _.lazy("Half-track"),
    "tracked": _.lazy("Tracked"),
}
TYRES_TO_STOP: dict[Drive, int] = {"two-wheel": 2, "wheeled": 3, "mixed": 3}
"""The flat tyres that immobilise each kind of vehicle that has tyres."""

COVERS = (_.lazy("No cover"), _.lazy("Light cover"), _.lazy("Medium cover"), _.lazy("Heavy cover"))
"""By number of dice."""


@dataclass(frozen=True, slots=True)
class Terrain:
    name: Text
    moves: tuple[int | None, ...]
    """The d6 of centimetres gained or lost, in the order of `DRIVES`. None is impassable."""
    cover: int
    linear: bool = False
    """An obstacle, not an area."""
    aliases: tuple[Text, ...] = ()

    def move(self, drive: Drive) -> int | None:
        return self.moves[tuple(DRIVES).index(drive)]


X = None
ROAD, BUILDING = "road", "building"

TERRAINS: dict[str, Terrain] = {
    "barricade": Terrain(_.lazy("Barricade"), (-1, X, -2, -2, -2), 1, True, (_.lazy("Barrels"),)),
    "wood": Terrain(_.lazy("Wood"), (-1, -1, -3, -2, -2), 2, aliases=(_.lazy("Woods"), _.lazy("Forest"))),
    "bunker": Terrain(_.lazy("Bunker"), (-1, X, X, X, X), 3),
    "crops": Terrain(_.lazy("Crop fields"), (-1, -1, -1, -1, -1), 1, aliases=(_.lazy("Field"),)),
    "vegetation": Terrain(_.lazy("Thick vegetation"), (-1, -2, -2, -2, -2), 1, aliases=(_.lazy("Vegetation"),)),
    BUILDING: Terrain(_.lazy("Building"), (-1, X, X, X, X), 2, aliases=(_.lazy("House"),)),
    "wall": Terrain(_.lazy("Wall"), (-1, X, X, X, -2), 2, True),
    "ruins": Terrain(_.lazy("Ruins"), (-1, X, X, X, -2), 2),
    "sandbags": Terrain(_.lazy("Sandbags"), (-1, X, -3, -2, -2), 2, True, (_.lazy("Trench"),)),
    "hedge": Terrain(_.lazy("Hedges"), (-1, X, -2, -1, -1), 1, True, (_.lazy("Hedge"),)),
    ROAD: Terrain(_.lazy("Road"), (1, 2, 2, 1, 1), 0, aliases=(_.lazy("Path"),)),
    "rough": Terrain(_.lazy("Rough ground"), (-1, -1, -3, -2, -2), 1),
    "rocky": Terrain(_.lazy("Rocky ground"), (-1, -2, X, -2, -2), 2, aliases=(_.lazy("Rocks"),)),
    "motorcycle": Terrain(_.lazy("Motorcycles"), (-1, X, -2, -1, -1), 1, aliases=(_.lazy("Motorbike"),)),
    "armoured-vehicle": Terrain(_.lazy("Armoured vehicle"), (-1, X, X, X, X), 3),
    "soft-vehicle": Terrain(_.lazy("Unarmoured vehicle"), (-1, X, X, X, -1), 2),
}


def cover_dice(cover: int | str | None) -> int:
    return TERRAINS[cover].cover if isinstance(cover, str) else cover or 0
