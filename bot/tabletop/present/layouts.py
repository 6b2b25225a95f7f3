"""The private cards for looking through layouts and saving one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.i18n import Domain
from bot.markup import plain
from bot.present.card import Button, Card, Menu, Option, Tone
from bot.rules.dice.source import SeededDice
from bot.tabletop.play.layouts import MAX_SAVED, Terrain
from bot.tabletop.present.picture import table_picture
from bot.tabletop.rules.layouts import LAYOUTS
from bot.tabletop.rules.model import Tabletop

_ = Domain("map")


def _menu(saved: Sequence[str], shown: str = "") -> Menu:
    yours = [Option(name, name, _("Saved by you"), selected=name == shown) for name in saved]
    ours = [Option(str(layout.name), key, selected=key == shown) for key, layout in LAYOUTS.items()]
    return Menu(_("Look at a layout"), "map.layout", [*yours, *ours])


def layouts_card(saved: Sequence[str], notice: str = "") -> Card:
    text = _(
        "Pick one to see it. You have saved {count} of {most}: `/map save` keeps the terrain of this channel's map.",
        count=len(saved),
        most=MAX_SAVED,
    )
    return Card("🗺️ " + _("Layouts"), f"{notice}\n{text}".strip(), rows=[_menu(saved)])


def layout_card(terrain: Terrain, bare: Tabletop, saved: Sequence[str], draft: str) -> Card:
    """A ready or saved layout, as it would lie on this table."""
    buttons = [Button(_("Lay it out here"), "map.layout-use", (draft,), "primary")]
    if terrain.saved:
        buttons.append(Button(_("Delete this layout"), "map.layout-delete", (draft,), "danger"))
    return Card(
        "🗺️ " + plain(terrain.title),
        picture=table_picture(replace(bare, features=terrain.features(bare, SeededDice(0), 0))),
        rows=[_menu(saved, terrain.key), buttons],
    )


def saved_card(layout: Terrain) -> Card:
    return Card(
        "✅ " + _("Layout saved: {name}", name=plain(layout.title)),
        _(
            "Choose it as the `terrain` of `/map new` or `/mission post`, in any server. "
            "It holds the terrain, but no pieces or photo. `/map layouts` shows or deletes it."
        ),
        Tone.GOOD,
    )


def overwrite_question(layout: Terrain, draft: str) -> Card:
    return Card(
        "⚠️ " + _("You already have a layout called {name}", name=plain(layout.title)),
        _("Replace it, or save again under another name."),
        Tone.WARNING,
        rows=[
            [Button(_("Replace the layout"), "map.layout-save", (draft,), "danger"), Button(_("Keep it"), "dismiss")]
        ],
    )
