from bot.present.card import Option
from bot.present.paging import Page, menus_for, page_of, paged, turned


def options(count):
    return [Option(f"Unit {n}", f"u{n}") for n in range(count)]


def test_a_menu_that_fits_is_left_alone():
    assert paged(options(25), 3) == options(25)


def test_more_reaches_every_option_and_comes_round():
    page, seen, values = 0, [], []
    for _turn in range(3):
        *shown, more = paged(options(60), page, "tank", "-")
        seen += shown
        values.append((more.value, more.description))
        page, context = turned(more.value)
        assert context == ["tank", "-"]
    assert seen == options(60)
    assert values == [("+1 tank -", "Page 1 of 3"), ("+2 tank -", "Page 2 of 3"), ("+3 tank -", "Page 3 of 3")]
    assert paged(options(60), page)[:24] == options(24)


def test_other_values_turn_no_page():
    assert {turned(value) for value in ("", "C4", "3", "+", "+x", "C4 +1")} == {None}


def test_a_lone_or_empty_page_has_no_label():
    assert page_of("abc", 7, 3) == Page("abc", 0, 1)
    assert page_of("", 1, 3).label == ""


def test_several_menus_hold_everything_under_different_ids():
    first, second = menus_for("", "pick", options(26), ("es",))
    assert [*first.options, *second.options] == options(26)
    assert (first.placeholder, first.args, second.args) == ("Unit 0 … Unit 24", ("es", 0), ("es", 1))
    assert menus_for("Pick", "pick", []) == []
