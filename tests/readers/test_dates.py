from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.readers.dates import DateOrder, find_date, is_relative, read_date, zone_named
from extraction.errors import InputError

MOSCOW = zone_named("Europe/Moscow")


@pytest.mark.parametrize(
    "written",
    [
        "2019-04-03T14:05:00",
        "2019-04-03T14:05:00Z",
        "2019-04-03 17:05:00+03:00",
        "2019-04-03 14:05:00 UTC",
        "2019/04/03 14:05",
        "03.04.2019 14:05",
        "3.4.19, 14:05",
        "03/04/2019 2:05 PM",
        "03.04.2019 17:05 MSK",
        "1554300300",
        "1554300300000",
        "43558.58680556",
        "3 апр. 2019 в 14:05",
        "April 3, 2019 2:05 pm",
        "Wed, 03 Apr 2019 14:05:00 GMT",
        "1554300300000000",
        "1554300300.0",
        "/Date(1554300300000)/",
        "20190403140500",
        "03.04.2019 14.05",
        "14:05 03.04.2019",
        "03/Apr/2019:17:05:00 +0300",
        "Wed Apr 03 14:05:00 +0000 2019",
        "Wed Apr 03 2019 17:05:00 GMT+0300 (Moscow Standard Time)",
        "Wednesday, April 3rd, 2019 at 2:05 p.m.",
        "Apr 3 '19 at 14:05",
        "3 Апрель 2019 - 14:05",
        "Ср апр 03, 2019 2:05 pm",
        "14:05, 3 апреля 2019 г.",
        "03-Апр-19 14:05",
        "3 кві 2019 у 14:05",
        "3. April 2019 um 14:05 Uhr",
        "3 avril 2019 à 14h05",
        "mié., 3 de abril de 2019 14:05",
        "3 kwietnia 2019, 14:05",
    ],
)
def test_every_spelling_gives_the_same_moment(written):
    assert read_date(written, "dmy") == datetime(2019, 4, 3, 14, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    "written", ["", "Вчера, 23:15", "2 days ago", "3 April", "0000-00-00 00:00:00", "0", "31.02.2019", "n/a"]
)
def test_an_unknown_date_stays_unknown(written):
    assert read_date(written, "dmy") is None


@given(
    st.datetimes(datetime(1990, 1, 1), datetime(2070, 1, 1)),
    st.sampled_from([("%d.%m.%Y %H:%M:%S", "dmy"), ("%m/%d/%y %I:%M:%S %p", "mdy")]),
)
def test_a_formatted_date_reads_back(moment, spelling):
    assert read_date(moment.strftime(spelling[0]), spelling[1]) == moment.replace(microsecond=0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("written", "utc"),
    [
        ("7 авг. 2018 в 09:30", "2018-08-07 06:30"),
        ("7 авг. 2012 в 09:30", "2012-08-07 05:30"),
        ("2018-08-07T09:30:00Z", "2018-08-07 09:30"),
        ("1554300300", "2019-04-03 14:05"),
        ("6 Август 2013", "2013-08-06 00:00"),
    ],
)
def test_the_zone_is_for_times_that_name_none(written, utc):
    assert read_date(written, "dmy", MOSCOW) == datetime.fromisoformat(f"{utc}Z")


@pytest.mark.parametrize(
    ("written", "moment"),
    [
        ("Вчера, 23:15", "2019-12-31 23:15"),
        ("Today at 9:05 AM", "2020-01-01 09:05"),
        ("yesterday", "2019-12-31 00:00"),
        ("3 hours ago", "2020-01-01 09:00"),
        ("an hour ago", "2020-01-01 11:00"),
        ("1 час 20 минут назад", "2020-01-01 10:40"),
        ("В понедельник в 10:00", "2019-12-30 10:00"),
        ("Wednesday at 10:00", "2019-12-25 10:00"),
        ("28 декабря", "2019-12-28 00:00"),
        ("Jan 1, 08:00", "2020-01-01 08:00"),
    ],
)
def test_a_relative_date_counts_from_the_capture(written, moment):
    assert read_date(written, "dmy", UTC, datetime(2020, 1, 1, 12, tzinfo=UTC)) == datetime.fromisoformat(f"{moment}Z")
    assert (is_relative(written), read_date(written, "dmy")) == (True, None)


@pytest.mark.parametrize("written", ["2 years ago", "5 месяцев назад", "March 2019", "14:05", "12.50"])
def test_a_vague_date_is_not_made_exact(written):
    assert read_date(written, "dmy", UTC, datetime(2020, 1, 1, tzinfo=UTC)) is None


@pytest.mark.parametrize("name", ["UTC+3", "+03:00", "MSK", "gmt +3", "europe/moscow"])
def test_a_zone_has_many_names(name):
    assert read_date("2019-04-03 17:05", "dmy", zone_named(name)).hour == 14


@pytest.mark.parametrize("name", ["Mars/Base", "UTC+30", "../zone", "Europe"])
def test_an_unknown_zone_is_refused(name):
    with pytest.raises(InputError, match="no time zone"):
        zone_named(name)


@pytest.mark.parametrize(
    ("column", "hint", "order", "doubt"),
    [
        ("03/04/2019 04/23/2019", "dmy", "mdy", ""),
        ("03.04.2019", "mdy", "dmy", ""),
        ("03/04/2019", "mdy", "mdy", ""),
        ("03/03/2019 2019-04-03", "", "dmy", ""),
        ("01/05/19 01/09/19 02/01/19 02/07/19 03/02/19 03/04/19", "", "mdy", ""),
        ("01/05/19 01/06/19 01/07/19 01/08/19 01/09/19 01/10/19", "", "dmy", "could be day first or month first"),
        ("23/04/2019 04/23/2019 04/24/2019", "", "mdy", "the day first (23/04/2019 on line 1) and the month first"),
    ],
)
def test_the_order_is_settled_for_the_whole_column(column, hint, order, doubt):
    dates = DateOrder()
    for line, written in enumerate(column.split(), 1):
        dates.see(line, written)
    settled, question = dates.settle(hint)
    assert (settled, bool(question)) == (order, bool(doubt))
    assert not question or doubt in question.why


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("Posted by lis » Mon Sep 24, 2012 4:53 pm #3", "Mon Sep 24, 2012 4:53 pm"),
        ("« Reply #3 on: November 22, 2009, 06:04:28 PM »", "November 22, 2009, 06:04:28 PM"),
        ("Posts 24 Sep 2012", "24 Sep 2012"),
        ("24-Сен-12 16:53 (спустя 5 мин.)", "24-Сен-12 16:53"),
        ("lis, Вчера в 23:15", "Вчера в 23:15"),
        ("by lis 2 years ago", "2 years ago"),
        ("Joined: Mar 2010", ""),
        ("192.0.2.10, version 1.2.3", ""),
    ],
)
def test_a_date_is_found_among_other_words(line, date):
    assert find_date(line) == date


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"0129 :./-+²٣", "2019", "99", "pm", "мая", "ago", "h", "today", "utc"]), max_size=14))
def test_any_writing_gives_a_likely_date_or_none(pieces):
    written = "".join(pieces)
    date = read_date(written, "mdy", MOSCOW, datetime(2020, 1, 1, tzinfo=UTC))
    assert date is None or (date.tzinfo is UTC and 1980 <= date.year < 2100)
    assert find_date(written) in " ".join(written.split())


@pytest.mark.parametrize(
    ("column", "hint", "order"),
    [
        ("19-04-03 19-04-25 20-01-11", "", "ymd"),
        ("98/04/03 01/02/03", "", "ymd"),
        ("00.04.03", "dmy", "ymd"),
        ("03-04-19 25-04-19", "", "dmy"),
        ("04-03-19 04-23-19", "ymd", "mdy"),
        ("14.03.21", "", "dmy"),
        ("23/04/19", "", "dmy"),
        ("19-04-03", "", None),
        ("19/04/03 19/04/25", "", None),
        ("19-04-03", "ymd", "ymd"),
        ("19-04-03 03-04-2019", "ymd", "dmy"),
    ],
)
def test_a_short_year_is_proven_first_or_last_or_else_asked(column, hint, order):
    dates = DateOrder()
    for line, written in enumerate(column.split(), 1):
        dates.see(line, written)
    settled, question = dates.settle(hint)
    assert (None if question else settled) == order


def test_a_date_is_read_with_its_year_first():
    assert read_date("19-04-03 10:00", "ymd") == datetime(2019, 4, 3, 10, tzinfo=UTC)
