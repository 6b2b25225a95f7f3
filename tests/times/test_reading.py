import csv
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Correctable, Refusal
from bot.times.reading import END_OF_DAY, read_local_time
from bot.times.zones import find_zone

MADRID = ZoneInfo("Europe/Madrid")
NOW = datetime(2026, 12, 23, 11, 0, tzinfo=UTC)  # Noon on a Wednesday in Madrid.


def read_time(*args, **options):
    return read_local_time(*args, **options).astimezone(UTC)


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
        ("2026-12-24 08:00", "9:00|tomorrow 9am|mañana a las 09|demà a les 9h|jueves 09:00"),
        ("2026-12-25 11:00", "in 2 days|en 2 días|d’aquí a 2 dies|pasado mañana 12pm|demà passat 12:00"),
        (
            "2027-01-15 18:30",
            "2027-01-15T18:30Z|2027-01-15T13:30:00-05:00|15/01 a las 7:30 de la tarde|15/1 19:30 horas",
        ),
        (
            "2026-12-24 08:00",
            "mañana a las 9 de la mañana|demà a les 9 del matí|el jueves que viene a las nueve de la mañana",
        ),
        ("2026-12-30 19:00", "dimecres vinent a les 8 del vespre|el próximo miércoles a las 20 horas"),
        ("2026-12-30 11:00", "in a week|en una semana|d'aquí a una setmana"),
        ("2026-12-23 14:01", "15.01"),
        ("2026-12-23 23:00", "tomorrow 12am|24/12 0:00"),
        ("2026-12-30 09:00", "dimecres 10:00"),
        ("2027-03-02 09:00", "mar 2 10:00|2 mar 10:00|mar 2 mar 10:00|2 de març 10:00"),
        ("2027-04-06 08:00", "6 d'abril a les 10h"),
        ("2027-03-28 01:00", "28/03 03:00"),
        (
            "2026-12-23 19:45",
            "tonight at 8:45|esta noche a las nueve menos cuarto|aquest vespre a tres quarts de nou|"
            "quarter to nine this evening|8.45 de la tarde|hoy a las 8 y 45 de la noche",
        ),
        ("2026-12-26 22:00", "sábado a las 11 de la noche|dissabte a la nit a les onze|saturday night at 11"),
        ("2026-12-24 11:00", "tomorrow at noon|demà al migdia|mañana a las 12 del mediodía|in 1 day at noon"),
        ("2026-12-24 13:30", "mañana a las dos y media del mediodía|mañana por la tarde a las 2:30"),
        ("2026-12-24 07:30", "mañana por la mañana a las 8 y media|demà a les 8 i mitja del matí|tomorrow 08:30"),
        ("2026-12-23 23:00", "a medianoche|mitjanit|hoy a las 12 de la noche|today 24:00"),
        ("2026-12-23 12:30", "in 1h30|in an hour and a half|dentro de una hora y media|in 1 hour and 30 minutes"),
        ("2027-02-23 11:00", "in 2 months|d'aquí a dos mesos"),
        (
            "2027-02-02 20:00",
            "02/02 20:00 GMT|2 feb 8pm London time|02/02 21:00 hora peninsular|2/2 20:00 (hora de Canarias)|"
            "2/2 22:00 UTC+2|2 feb 3pm America/New_York",
        ),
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
        ("today 11:59", "already passed"),
        ("20/12 19:00", "already passed"),
        ("in 0 minutes", "already passed"),
        ("2030-01-01 10:00", "more than a year"),
        *(
            (vague, "can't read")
            for vague in ("9:00 - 11:00", "19:00 de la mañana", "7pm in the morning", "próximo 15/01 9:00")
        ),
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


def meanings(typed, zone=MADRID):
    """The one reading, or what each button of the question leads to."""
    try:
        return [read_time(typed, zone, NOW)]
    except Correctable as question:
        return [meant for offer in question.corrections for meant in meanings(offer.value, zone)]


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("sábado a las 6", "12-26 05:00|12-26 17:00"),
        ("saturday 6:30", "12-26 05:30|12-26 17:30"),
        ("demà a dos quarts de vuit", "12-24 06:30|12-24 18:30"),
        ("half past nine", "12-23 20:30|12-24 08:30"),
        ("hoy a las 5", "12-23 16:00"),
        ("next monday 7pm", "12-28 18:00|01-04 18:00"),
        ("domingo a medianoche", "12-26 23:00|12-27 23:00"),
        ("sábado a la una de la noche", "12-26 00:00|12-27 00:00"),
        ("31/10/2027 02:30", "10-31 00:30|10-31 01:30"),
        ("03/04 19:00 New York", "03-05 00:00|04-03 23:00"),
        ("15/01 19:00 Córdoba", "01-15 18:00|01-15 22:00"),
    ],
)
def test_a_guess_is_a_question_with_each_reading(typed, utc):
    with pytest.raises(Correctable):
        read_time(typed, MADRID, NOW)
    assert "|".join(f"{each:%m-%d %H:%M}" for each in meanings(typed)) == utc


def test_a_month_ends_on_its_last_day():
    assert read_time("in a month", None, datetime(2027, 1, 31, 9, tzinfo=UTC)) == datetime(2027, 2, 28, 9, tzinfo=UTC)


def test_a_part_of_the_day_is_no_deadline():
    with pytest.raises(Refusal, match="Add the time of day"):
        read_time("viernes por la tarde", MADRID, NOW, usual=END_OF_DAY)


DAYS = {"mañana": (12, 24), "saturday": (12, 26), "el 9 de febrer": (2, 9), "20/01": (1, 20)}
HOURS = ["{h24:02}:{m:02}", "{h}:{m:02}{half}", "a las {h}:{m:02}", "a les {h} i {m}", "at {h}.{m:02}", "{h24}h{m:02}"]


@settings(max_examples=300)
@given(
    st.sampled_from(list(DAYS)),
    st.sampled_from(HOURS),
    st.integers(1, 23),
    st.integers(0, 59),
    st.sampled_from(["", "", "quizá", "later", "passat", "pasada", "antes", "not"]),
    st.integers(0, 8),
)
def test_the_time_meant_is_read_or_offered_and_a_foreign_word_is_refused(day, form, hour, minute, foreign, place):
    clock = form.format(h24=hour, h=hour % 12 or 12, m=minute, half="pm" if hour > 11 else "am")
    words = f"{day} {clock}".split()
    words.insert(place, foreign)
    if foreign:
        with pytest.raises(Refusal, match="can't read"):
            read_time(" ".join(words), MADRID, NOW)
    else:
        month, date = DAYS[day]
        assert datetime(2026 + (month < 12), month, date, hour, minute, tzinfo=MADRID) in meanings(" ".join(words))


SAMPLES = Path(__file__).parents[3] / "shared/inputs/times.tsv"


@pytest.mark.skipif(not SAMPLES.exists(), reason="the samples are not in the repository")
def test_the_reported_times():
    for row in csv.DictReader(SAMPLES.read_text().splitlines(), delimiter="\t"):
        right = row["right result"]
        try:
            zone = find_zone(row["timezone"]) if row["timezone"] else None
            meant = read_time(row["when"], zone, NOW).astimezone(zone or UTC)
        except Correctable as question:
            assert "question" in right, row
            assert all(hour in str(question.corrections) for hour in re.findall(r"\d\d:\d\d", right)), row
        else:
            assert f"{meant:%H:%M}" in right or str(zone) in right or (meant.month, "month" in right) == (1, True), row


WORDS = ["15", "/", ":", ".", "-", "9999", "0", "h", "pm", "mar", "in", "weeks", "a las", " ", "<t:", ">", "²", "@here"]


@settings(max_examples=400)
@given(st.text(max_size=200) | st.lists(st.sampled_from(WORDS), max_size=9).map("".join))
def test_any_text_is_a_future_time_or_refused(typed):
    try:
        assert read_time(typed, MADRID, NOW) > NOW
    except Refusal as refusal:
        assert "@here" not in str(refusal)
