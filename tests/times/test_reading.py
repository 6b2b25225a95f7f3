from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.times.reading import END_OF_DAY, read_time

MADRID = ZoneInfo("Europe/Madrid")
NOW = datetime(2026, 12, 23, 11, 0, tzinfo=UTC)  # Noon on a Wednesday in Madrid.


@pytest.mark.parametrize(
    ("utc", "spellings"),
    [
        (
            "2027-01-15 18:30",
            "2027-01-15 19:30|2027-01-15T19:30|2027-01-15 19:30:00|15/01/2027 19:30|15/1 19.30|15-01-27 19h30|"
            "15.01.2027 19:30|15.01. 19.30|19:30 15/01|Jan 15th, 7:30 pm|15 January 2027 at 7.30PM|"
            "el 15 de enero a las 19:30|divendres 15 de gener, 19:30 h|Fri 15 Jan 19:30|<t:1800037800:F>",
        ),
        ("2026-12-23 18:00", "19:00|19h|7pm|hoy a las 19|avui a les 19.00|wednesday 19:00|in 7 hours|+7h|420 min"),
        ("2026-12-24 08:00", "9:00|tomorrow 9am|mañana a las 9|demà a les 9h|jueves 09:00"),
        ("2026-12-25 11:00", "in 2 days|en 2 días|d’aquí a 2 dies|pasado mañana 12pm|demà passat 12:00"),
        (
            "2027-01-15 18:30",
            "2027-01-15T18:30Z|2027-01-15T13:30:00-05:00|15/01 a las 7:30 de la tarde|15/1 19:30 horas",
        ),
        ("2026-12-24 08:00", "mañana a las 9 de la mañana|demà a les 9 del matí|el próximo jueves a las 9"),
        ("2026-12-30 19:00", "dimecres vinent a les 8 del vespre|el próximo miércoles a las 20 horas"),
        ("2026-12-30 11:00", "in a week|en una semana|d'aquí a una setmana"),
        ("2026-12-23 14:01", "15.01"),
        ("2026-12-23 23:00", "tomorrow 12am|24/12 0:00"),
        ("2026-12-30 09:00", "dimecres 10:00"),
        ("2027-03-02 09:00", "mar 2 10:00|2 mar 10:00|mar 2 mar 10:00|2 de març 10:00"),
        ("2027-04-06 08:00", "6 d'abril a les 10"),
        ("2027-03-28 01:00", "28/03 03:00"),
    ],
)
def test_times_as_people_type_them(utc, spellings):
    for typed in spellings.split("|"):
        assert f"{read_time(typed, MADRID, NOW):%Y-%m-%d %H:%M}" == utc, typed


@pytest.mark.parametrize("typed", ["15.01", "hasta el 15.01", "fins al 15 de gener", "by Jan 15"])
def test_a_deadline_is_a_day_before_it_is_a_time(typed):
    assert read_time(typed, MADRID, NOW, usual=END_OF_DAY) == datetime(2027, 1, 15, 22, 59, tzinfo=UTC)


def test_a_deadline_runs_to_the_end_of_its_day():
    assert read_time("31/01", MADRID, NOW, usual=END_OF_DAY) == datetime(2027, 1, 31, 22, 59, tzinfo=UTC)
    assert read_time("wednesday", MADRID, NOW, usual=END_OF_DAY) == datetime(2026, 12, 23, 22, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("28/03/2027 02:30", "does not exist in `Europe/Madrid`"),
        ("31/10/2027 02:30", "`UTC+02:00` for the first, or `UTC+01:00` for the second"),
        ("today 11:59", "already passed"),
        ("20/12 19:00", "already passed"),
        ("in 0 minutes", "already passed"),
        ("2030-01-01 10:00", "more than a year"),
        *((vague, "can't read") for vague in ("next friday 7pm", "hoy a las 12 de la noche", "próximo 15/01 9:00")),
        ("15/01", "Add the time of day"),
        ("monday 15/01 19:00", "2027-01-15 is not that day"),
        *((odd, "can't read") for odd in ("01/15 19:00", "30/02 9:00", "25:00", "13pm", "soon", "19", "de", "15/01 7")),
    ],
)
def test_times_that_are_refused(typed, why):
    with pytest.raises(Refusal) as refused:
        read_time(typed, MADRID, NOW)
    assert why in str(refused.value)


def test_december_is_in_the_past_in_january():
    with pytest.raises(Refusal, match="already passed"):
        read_time("30/12 19:00", MADRID, NOW + timedelta(days=12))


def test_a_clock_time_needs_a_zone_and_a_delay_does_not():
    assert read_time("in 1 week", None, NOW) == NOW + timedelta(days=7)
    with pytest.raises(Refusal, match="Whose clock"):
        read_time("19:00", None, NOW)


def test_a_date_is_not_guessed_where_months_often_come_first():
    with pytest.raises(Refusal, match="month first"):
        read_time("03/04 19:00", ZoneInfo("America/New_York"), NOW)


WORDS = ["15", "/", ":", ".", "-", "9999", "0", "h", "pm", "mar", "in", "weeks", "a las", " ", "<t:", ">", "²", "@here"]


@settings(max_examples=400)
@given(st.text(max_size=200) | st.lists(st.sampled_from(WORDS), max_size=9).map("".join))
def test_any_text_is_a_future_time_or_refused(typed):
    try:
        assert read_time(typed, MADRID, NOW) > NOW
    except Refusal as refusal:
        assert "@here" not in str(refusal)
