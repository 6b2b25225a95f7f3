"""The kinds of terrain that a table can hold. What each does to a move or a shot is for a game to say."""

from dataclasses import dataclass

from bot.i18n import Domain, Text

_ = Domain("map")


@dataclass(frozen=True, slots=True)
class TerrainKind:
    name: Text
    width_cm: float = 0
    """For terrain that runs along a line. An area has none."""
    cover: bool = True
    """Whether it is offered to a piece that looks for cover."""
    aliases: tuple[Text, ...] = ()

    @property
    def linear(self) -> bool:
        return self.width_cm > 0


TERRAIN_KINDS: dict[str, TerrainKind] = {
    "wood": TerrainKind(_.lazy("Wood"), aliases=(_.lazy("Woods"), _.lazy("Forest"))),
    "building": TerrainKind(_.lazy("Building"), aliases=(_.lazy("House"),)),
    "ruins": TerrainKind(_.lazy("Ruins")),
    "bunker": TerrainKind(_.lazy("Bunker")),
    "crops": TerrainKind(_.lazy("Crop fields"), aliases=(_.lazy("Field"),)),
    "vegetation": TerrainKind(_.lazy("Thick vegetation"), aliases=(_.lazy("Vegetation"),)),
    "rough": TerrainKind(_.lazy("Rough ground")),
    "rocky": TerrainKind(_.lazy("Rocky ground"), aliases=(_.lazy("Rocks"),)),
    "hill": TerrainKind(_.lazy("Hill"), cover=False),
    "minefield": TerrainKind(_.lazy("Minefield"), cover=False),
    "wall": TerrainKind(_.lazy("Wall"), 1),
    "hedge": TerrainKind(_.lazy("Hedge"), 1.5, aliases=(_.lazy("Hedges"),)),
    "sandbags": TerrainKind(_.lazy("Sandbags"), 1.5, aliases=(_.lazy("Trench"),)),
    "barricade": TerrainKind(_.lazy("Barricade"), 1.5, aliases=(_.lazy("Barrels"),)),
    "wire": TerrainKind(_.lazy("Barbed wire"), 2, cover=False),
    "road": TerrainKind(_.lazy("Road"), 7, cover=False, aliases=(_.lazy("Path"),)),
    "river": TerrainKind(_.lazy("River"), 8, cover=False),
    "sea": TerrainKind(_.lazy("Sea"), cover=False),
    "surf": TerrainKind(_.lazy("Surf"), cover=False),
    "beach": TerrainKind(_.lazy("Beach"), cover=False),
    "motorcycle": TerrainKind(_.lazy("Motorcycles"), aliases=(_.lazy("Motorbike"),)),
    "armoured-vehicle": TerrainKind(_.lazy("Armoured vehicle")),
    "soft-vehicle": TerrainKind(_.lazy("Unarmoured vehicle")),
}
