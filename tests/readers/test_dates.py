from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.readers.dates import read_date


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
