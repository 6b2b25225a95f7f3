"""Templates and smoke, in words."""

from bot.i18n import Domain
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.model import Tabletop

_ = Domain("artillery")

BOMBARDMENT, SMOKE = _.lazy("Bombardment"), _.lazy("Smoke")


def template_words(square: str) -> str:
    return _("a bombardment at {square}", square=square)


def smoke_squares(table: Tabletop) -> list[str]:
    return [square_name(table, cloud.at) for cloud in table.smoke]
