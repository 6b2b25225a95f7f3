import pytest

from bot.markup import plain
from bot.present.plain_text import plain_text


@pytest.mark.parametrize(
    "markdown, text",
    [
        ("🎲 `2d6` → **7** · *Smoke*", "2d6 → 7 · Smoke"),
        ("[~~1~~ → **5**✓] [2]", "[1 (discarded) → 5 (hit)] [2]"),
        ("<@12> beat <@34> in <#56>, <t:0:R>", "Ana beat a player in a channel, 1970-01-01 00:00 UTC"),
        ("-# ↳ saved\n> 🏳️ Fled", "- saved\nFled"),
        ("🔵 Hale 🟧 Max", "[Blue] Hale [Red] Max"),
        ("✅ Rally · 🔒", "Rally · (secret)"),
        ("🔒 · pinned", "(secret) · pinned"),
        ("Holds (🎲 7)", "Holds (rolled 7)"),
        ("a .50 cal, `3d6*2`", "a .50 cal, 3d6*2"),
    ],
)
def test_markup_and_pictograms_become_words(markdown, text):
    assert plain_text(markdown, {12: "Ana"}, ["Blue", "Red"]) == text


@pytest.mark.parametrize(
    "typed", ["**a** ~~b~~ `c` ||d||", "<@12> <t:0> @everyone", "🔥 Tiger_1 \\ https://x.y", "- 1"]
)
def test_a_players_text_comes_out_as_it_was_typed(typed):
    assert plain_text(f"💀 **{plain(typed)}**", {12: "Ana"}, typed=typed) == typed
