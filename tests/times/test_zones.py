from datetime import UTC, datetime
from zoneinfo import available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Correctable, Refusal
from bot.times.zones import find_zone, search_zones


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        ("Europe/Madrid", "Europe/Madrid|madrid|Barcelona|España|CEST|Almería|Castelló"),
        ("Europe/London", "londres|europe london"),
        ("America/New_York", "Nueva York|new york|Nova York"),
        ("Atlantic/Canary", "Canarias"),
        ("Europe/Paris", "Francia|França|Paris"),
        ("Asia/Tokyo", "asia/tokyo"),
        ("UTC", "utc|GMT|UTC+0"),
        ("UTC+02:00", "UTC+2|gmt +2|+02:00|UTC+02:00"),
        ("UTC-03:30", "UTC−3:30|-0330"),
    ],
)
def test_zones_as_people_name_them(zone, spellings):
    assert {str(find_zone(typed)) for typed in spellings.split("|")} == {zone}


@pytest.mark.parametrize("typed", ["Madird", "UTC+15", "Etc/GMT+2", "../zone", "\0", "@everyone" * 500])
def test_unknown_zones_are_refused(typed):
    with pytest.raises(Refusal) as refused:
        find_zone(typed)
    assert "@everyone" not in str(refused.value)


def test_zone_suggestions():
    assert search_zones("")[0] == "Europe/Madrid"
    assert search_zones("lisb") == ["Europe/Lisbon"]
    assert search_zones("utc-5") == ["UTC-05:00"]


def offered(typed):
    with pytest.raises(Correctable) as question:
        find_zone(typed, datetime(2027, 1, 10, 18, 5, tzinfo=UTC))
    return [str(offer.label) for offer in question.value.corrections]


def test_a_guess_shows_each_country_and_its_time_now():
    assert offered("Mérida") == ["Spain (Madrid) · 19:05 now", "Mexico (Mérida) · 12:05 now"]
    assert offered("Tokio")[0] == "Japan (Tokyo) · 03:05 now"
    assert {"United States (Chicago) · 12:05 now", "China (Shanghai) · 02:05 now"} <= set(offered("cst"))


@pytest.mark.parametrize("town", ["Manresa", "Getafe", "Mataró", "Reus"])
def test_an_unknown_town_gets_no_far_fetched_suggestion(town):
    assert offered(town)[0] == "Spain (Madrid) · 19:05 now"


@given(
    st.sampled_from(sorted(key for key in available_timezones() if key.startswith(("America/", "Europe/", "Asia/")))),
    st.sampled_from([datetime(2027, 1, 10, 18, tzinfo=UTC), datetime(2027, 7, 10, 18, tzinfo=UTC)]),
)
def test_a_city_gives_its_own_time_or_a_button_that_does(key, now):
    zone = find_zone(key)
    assert str(zone) == key
    try:
        found = [find_zone(key.rpartition("/")[2])]
    except Correctable as question:
        found = [find_zone(offer.value) for offer in question.corrections]
    assert zone.utcoffset(now.replace(tzinfo=None)) in [each.utcoffset(now.replace(tzinfo=None)) for each in found]
