from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments.start_time import BadTime, Cause, read

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2026, 12, 31, 12, 30, tzinfo=BERLIN)  # a Thursday

READINGS = {
    "2026-12-31 20:00": "20:00|8pm|8 P.M.|20.00|20h|20h00|20 Uhr|at 8:00pm|tonight 8pm|thu 20:00"
    "|tonight 8:00|heute abend 20 Uhr|hoje à noite 20h|ce soir 8h|esta noche 20:00",
    "2026-12-31 20:30": "20.30|8.30pm|hoy a las 20:30|aujourd\u2019hui à 20h30|сегодня в 20:30",
    "2027-01-01 00:00": "12am|0:00",
    "2027-01-01 12:30": "12:30|12:30pm",
    "2027-01-01 20:00": "fri 8pm|8pm on Friday|tomorrow 20:00|Fr. 20:00|am Freitag um 20 Uhr"
    "|el viernes a las 20:00|vendredi 20h|sexta-feira às 20h|sexta 20h|в пятницу в 20:00"
    "|пт 20:00|morgen 20:00|mañana 20:00|demain 20h|amanha 20h|завтра 20:00|1/1 20:00",
    "2027-01-01 20:10": "fri 20.10|1.1. 20.10",
    "2027-01-05 20:00": "tues 8pm|mar 20:00|terça 20h|Di 20:00",
    "2027-01-07 09:00": "thursday 9am",
    "2027-01-08 20:00": "2027-01-08 20:00|2027-01-08T20:00:00|8 jan 20:00|Fri, Jan 8th 8pm"
    "|08.01.2027 20:00|8.1. 20:00|08.01 20.00|8. Januar 20 Uhr|8 de enero 20:00|8 января 20:00",
    "2027-01-13 20:00": "13/01 20:00|1/13 8pm|13.01.2027 20.00",
}
REFUSED = {
    Cause.NO_HOUR: "8|20|2000|friday|fri 8|03/04|soon|in 2 hours|8-10pm|<t:1800000000:f>",
    Cause.TWO_READINGS: "03/04 20:00|1/8/2027 8pm|08.01|tonight 1:00",
    Cause.UNKNOWN_WORD: "8pm EST|20:00 UTC|20:00+02:00|20:00 -5|in 2h|next fri 8pm|20:00-22:00",
    Cause.UNREADABLE: "25:00|20:61|31 feb 20:00|jan 20:00|8 20:00|19:00 20:00|" + "9" * 99 + " 8pm",
    Cause.WRONG_WEEKDAY: "mon 8 jan 20:00",
    Cause.PAST: "today 9am|2026-12-30 20:00|31 dec 12:30",
    Cause.TOO_FAR: "mar 8 20:00|30 dec 20:00|9999-12-31 23:59",
}


def cause(typed, now=NOW):
    with pytest.raises(BadTime) as refused:
        read(typed, now)
    return refused.value.cause


@pytest.mark.parametrize("meant", READINGS)
def test_a_typed_time_is_the_next_that_fits(meant):
    for typed in READINGS[meant].split("|"):
        assert read(typed, NOW) == datetime.fromisoformat(meant).replace(tzinfo=BERLIN), typed


@pytest.mark.parametrize("why", REFUSED)
def test_nothing_is_guessed(why):
    for typed in REFUSED[why].split("|"):
        assert cause(typed) is why, typed


def test_no_time_means_at_once():
    assert [read(typed, NOW) for typed in (" ", "Now", "jetzt")] == [None] * 3


def test_an_hour_is_by_the_clocks_of_its_own_day():
    spring, autumn = (datetime(2027, *day, tzinfo=BERLIN) for day in ((3, 26), (10, 29)))
    assert read("sun 20:00", spring).isoformat() == "2027-03-28T20:00:00+02:00"
    assert cause("sun 2:30", spring) is cause("sun 2:30", autumn) is Cause.CLOCKS_CHANGE
