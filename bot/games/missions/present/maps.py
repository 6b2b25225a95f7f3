"""A mission's map as a picture for a card."""

import threading
from functools import partial

from cachetools import LRUCache, cached

from bot.games.missions.present.drawing import Drawing
from bot.games.missions.rules.mission import Mission
from bot.i18n import Language, language, speaking
from bot.present.card import Picture

CACHE_BYTES = 2_000_000


def map_picture(mission: Mission) -> Picture:
    """The map, fixed to the current language although it is drawn later."""
    return Picture(f"{mission.key}.png", str(mission.layout.description), partial(map_png, mission, language()))


@cached(
    LRUCache(CACHE_BYTES, getsizeof=len),
    key=lambda mission, code: (mission.reference, code),
    condition=threading.Condition(),
)
def map_png(mission: Mission, code: Language) -> bytes:
    with speaking(code):
        return Drawing(mission).sheet.png()
