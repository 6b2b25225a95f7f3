from bot.present.card import Field
from bot.present.paging import chunks, fields


def test_a_run_may_fill_its_limit_exactly():
    assert chunks(["ab", "cd", "e"], 5) == [["ab", "cd"], ["e"]]
    assert chunks(["ab", "cd", "e"], 4) == [["ab"], ["cd", "e"]]


def test_no_line_is_lost_for_being_empty_or_too_long():
    assert chunks(["", "abcdef", "g"], 3) == [[""], ["abcdef"], ["g"]]


def test_fields_go_on_under_another_name():
    a, b = "a" * 1000, "b" * 23
    assert fields("Units", [a, b, "c"], "…") == [Field("Units", f"{a}\n{b}"), Field("…", "c")]
    assert fields("Units", []) == [Field("Units", "")]
