"""The markers that have a name in every language. Any other is kept in the player's own words."""

from bot.i18n import Domain, Text

_ = Domain("map")

MARKERS: dict[str, Text] = {
    "pinned": _.lazy("Pinned down"),
    "bailed-out": _.lazy("Bailed out"),
    "bogged": _.lazy("Bogged down"),
    "dug-in": _.lazy("Dug in"),
    "gone-to-ground": _.lazy("Gone to ground"),
    "shaken": _.lazy("Shaken"),
    "wounded": _.lazy("Wounded"),
    "hidden": _.lazy("Hidden"),
    "immobilised": _.lazy("Immobilised"),
    "acted": _.lazy("Has acted"),
    "destroyed": _.lazy("Destroyed"),
}


def marker_name(marker: str) -> str:
    return str(MARKERS.get(marker, marker))


def among(*keys: str) -> dict[str, Text]:
    """Those that one game uses."""
    return {key: MARKERS[key] for key in keys}
