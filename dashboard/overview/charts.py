"""What a chart is: rows of numbers, each of which leads to what it counts. The figure and the table both show them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.http import urlencode

from dashboard.models import Case

Figure = dict[str, Any]


class Count(NamedTuple):
    number: int
    url: str


class Row(NamedTuple):
    name: str
    # One for each of the chart's columns.
    counts: list[Count]
    # For a row that counts providers, their offers.
    posts: str = ""
    # The cells of the table's further columns.
    more: tuple[str, ...] = ()


@dataclass
class Chart:
    key: str
    title: str
    # The headings of the table: of the rows' names, of their counts, and of what more they hold.
    columns: list[str]
    rows: list[Row]
    figure: Figure
    remarks: list[str] = field(default_factory=list)
    wide: bool = False


class Pages:
    """The addresses of a case's filtered lists."""

    def __init__(self, case: Case) -> None:
        self._providers, self._posts = (reverse(name, args=[case.pk]) for name in ("providers", "search"))

    def providers(self, filters: dict[str, Any]) -> str:
        return f"{self._providers}?{urlencode(filters)}"

    def posts(self, filters: dict[str, Any]) -> str:
        return f"{self._posts}?{urlencode(filters)}"

    def offers(self, filters: dict[str, Any]) -> str:
        return self.posts({"offers": 1} | filters)
