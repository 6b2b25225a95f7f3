import pytest

from bot.errors import Refusal
from bot.integers import number_between, read_count


@pytest.mark.parametrize("typed", ["7", " 7 ", "+7", "007", "7.0", "7,0", "７", "٧"])
def test_a_count_is_read_however_it_is_written(typed):
    assert read_count(typed) == 7


@pytest.mark.parametrize(
    ("typed", "words"),
    [("seven", "Write it in digits"), ("7.5", "in digits"), ("", "in digits"), ("-1", "0 to 20"), ("21", "0 to 20")],
)
def test_a_bad_count_is_refused(typed, words):
    with pytest.raises(Refusal, match=words):
        read_count(typed, 20)


def test_both_bounds_are_included():
    assert [number_between(typed, -1, 1) for typed in ("-2", "−1", "0", "1", "2", "x")] == [None, -1, 0, 1, None, None]
