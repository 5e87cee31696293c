"""Dates in the spellings that exports use. One that cannot be read stays unknown."""

from dashboard.readers.dates.finding import find_date
from dashboard.readers.dates.order import DateOrder
from dashboard.readers.dates.reading import is_date, is_relative, read_date
from dashboard.readers.dates.spelling import DAY_FIRST, MONTH_FIRST, ORDERS, YEAR_FIRST
from dashboard.readers.dates.zones import zone_named

__all__ = [
    "DAY_FIRST",
    "MONTH_FIRST",
    "ORDERS",
    "YEAR_FIRST",
    "DateOrder",
    "find_date",
    "is_date",
    "is_relative",
    "read_date",
    "zone_named",
]
