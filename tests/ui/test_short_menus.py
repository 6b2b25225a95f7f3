"""A form lays out a short menu, which saves the tap that opens it."""

import pytest

from bot.present.card import Form, Input, Option
from bot.ui.message import build_modal

MENU, RADIO, CHECKBOXES = 3, 21, 22


@pytest.mark.parametrize(
    "count, given, kind, most",
    [
        (2, {}, RADIO, None),
        (6, {}, RADIO, None),
        (7, {}, MENU, 1),
        (1, {}, CHECKBOXES, 1),
        (3, {"required": False}, CHECKBOXES, 1),
        (3, {"most": 2}, CHECKBOXES, 2),
        (3, {"placeholder": "Do it now"}, MENU, 1),
    ],
)
async def test_it_takes_no_more_picks_than_the_menu_did(count, given, kind, most):
    field = Input("key", "Label", "menu", options=[Option(str(n), str(n)) for n in range(count)], **given)
    (label,) = build_modal(Form("Title", "x", [field]), None).to_dict()["components"]
    assert (label["component"]["type"], label["component"].get("max_values")) == (kind, most)
