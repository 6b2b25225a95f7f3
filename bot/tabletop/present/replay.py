"""The cards of a replay."""

from collections.abc import Sequence

from bot.i18n import Domain
from bot.present.card import Button, Card, Picture
from bot.tabletop.play.replay import Scene
from bot.tabletop.present.picture.alt import alt_text
from bot.tabletop.present.picture.view import View

_ = Domain("map")


def _whole_button() -> Button:
    return Button(_("Post the whole game"), "map.replay", (1,), emoji="🎞️")


def replay_card(film: bytes, scenes: Sequence[Scene], side_names: Sequence[str], *, whole: bool) -> Card:
    table, trails = scenes[-1].table, [trail for scene in scenes for trail in scene.trails]
    return Card(
        "🎞️ " + (_("The game so far") if whole else _("Since you last acted")),
        picture=Picture("replay.gif", alt_text(table, View.of(table), trails, side_names), lambda: film),
        rows=[] if whole else [[_whole_button()]],
    )


def nothing_new_card(*, whole: bool) -> Card:
    if whole:
        return Card(text=_("Nothing has happened on this map yet, so there is nothing to replay."))
    return Card(text=_("Nothing has changed on the map since you last acted."), rows=[[_whole_button()]])
