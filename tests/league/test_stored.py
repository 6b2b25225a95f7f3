"""A league that was read once is not read again, unless what is stored has changed."""

from dataclasses import replace

from bot.league.play.leagues import League
from bot.league.rules.season import Season
from tests.store.rows import NOW

WINTER = League("kept", 1, 2, NOW, b"seed", Season("Winter", "mission", 7))


def test_the_same_state_is_decoded_once():
    assert League.from_row(WINTER.row()).season is League.from_row(WINTER.row()).season


def test_a_state_written_elsewhere_is_seen_even_at_the_same_version():
    restored = replace(WINTER, season=replace(WINTER.season, name="Spring"))
    assert [League.from_row(each.row()) for each in (WINTER, restored, WINTER)] == [WINTER, restored, WINTER]
