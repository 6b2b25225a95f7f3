"""A mission's map as a picture for a card."""

import threading
from functools import partial

from cachetools import LRUCache, cached

from bot.games.missions.present.drawing import Drawing
from bot.games.missions.rules.mission import Mission
from bot.i18n import Language, language, speaking
from bot.present.card import OnPhoto, Picture
from bot.present.photo import background

CACHE_BYTES = 2_000_000


def map_picture(mission: Mission) -> Picture:
    """The map, fixed to the current language although it is drawn later."""
    alt, draw = str(mission.layout.description), partial(map_png, mission, language())
    if not (mission.club and (key := mission.club.design.picture)):
        return Picture(f"{mission.key}.png", alt, draw)
    return Picture(f"{mission.key}.jpg", alt, lambda: background(draw())[0], OnPhoto(key, bytes, mission.club.server))


@cached(
    LRUCache(CACHE_BYTES, getsizeof=len),
    key=lambda mission, code: (mission.reference, code),
    condition=threading.Condition(),
)
def map_png(mission: Mission, code: Language) -> bytes:
    with speaking(code):
        return Drawing(mission).sheet.png()
