import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.markup import plain, quote, tidy
from bot.matching import Names, fold
from bot.ui import ids

NASTY = st.lists(
    st.sampled_from(["@everyone", "<@1>", "<#2>", "\\", "*", "`", "\n", "# ", "[a](", "https://a.b", "\0"])
    | st.text(max_size=3)
).map("".join)


@given(NASTY)
def test_a_players_text_cannot_ping_link_or_format(text):
    unescaped = re.sub(r"\\.", "", plain(text))
    assert not re.search(r"[*_~`|<>\[\]#\n\\\0]|@[\w&!]|://", unescaped)


@given(NASTY)
def test_a_quotation_is_short(text):
    assert len(quote(text * 50)) <= 180


@pytest.mark.parametrize(
    ("typed", "stored"), [("  Sgt.\n Puig\t", "Sgt. Puig"), ("a\u202eb\0", "ab"), ("Núñez", "Núñez")]
)
def test_tidy(typed, stored):
    assert tidy(typed) == stored


@pytest.mark.parametrize(
    ("typed", "folded"),
    [("Mala-REPUTACIÓN", "mala reputacion"), ("No Man’s  Land", "no mans land"), ("Col·lisió", "collisio")],
)
def test_fold(typed, folded):
    assert fold(typed) == folded


def test_a_near_miss_is_suggested_but_never_found():
    names = Names({"x": ["experienced", "experimentado"], "w": ["wounded"]})
    assert (names.find("Experimentado"), names.find("wonded"), names.nearest("wonded")) == ("x", None, "w")


@given(st.lists(st.text(max_size=4), max_size=4))
def test_a_controls_arguments_come_back_as_they_went(args):
    assert ids.decode(ids.encode("a.b", tuple(args), None)).args == tuple(args)
