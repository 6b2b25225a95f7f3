import pytest

from bot.errors import Refusal
from bot.times.zones import find_zone, search_zones


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        ("Europe/Madrid", "Europe/Madrid|madrid|Barcelona|España|CEST"),
        ("Europe/London", "londres|europe london"),
        ("America/New_York", "Nueva York|new york|Nova York"),
        ("Atlantic/Canary", "Canarias"),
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
