"""Rows as plotly figures. A trace names its colour in `meta` and the addresses of its points in `customdata`.

They are plain dictionaries, as building a dozen with plotly's classes takes longer than all the rest of the page.
"""

from html import escape
from typing import Any

from dashboard.overview.charts import Figure, Row

_MOST_BARS = 12
_BAR_HEIGHT = 22
_LONGEST_NAME = 26
_STYLES = (("accent", ""), ("muted", "/"))


def columns(rows: list[Row], names: list[str]) -> Figure:
    across = {"type": "category", "nticks": 13, "showgrid": False, "autotickangles": [0, -40]}
    return _bars(rows, names, "x", "y", {"height": 210, "xaxis": across})


def bars(rows: list[Row], names: list[str]) -> Figure:
    """The first rows, lying down so that their names can be read. The table has all of them."""
    rows = rows[:_MOST_BARS]
    return _bars(rows, names, "y", "x", _lying(rows, len(names)))


def ranges(rows: list[Row], quartiles: list[list[float]]) -> Figure:
    """For each row a dot at the median, on a line over the middle half."""
    rows, quartiles = rows[:_MOST_BARS], quartiles[:_MOST_BARS]
    trace = {
        "type": "scatter",
        "mode": "markers",
        "meta": "accent",
        "marker": {"size": 11},
        "y": [_inert(row.name) for row in rows],
        "x": [median for _, median, _ in quartiles],
        "error_x": {
            "array": [high - median for _, median, high in quartiles],
            "arrayminus": [median - low for low, median, _ in quartiles],
            "width": 3,
        },
        "customdata": [row.counts[0].url for row in rows],
        "text": [f"{_inert(row.name)}: median {row.more[1]}, providers: {row.counts[0].number}" for row in rows],
        "hoverinfo": "text",
    }
    dollars = {
        "type": "log",
        "tickprefix": "$",
        "tickvals": [step * 10**power for power in range(-2, 7) for step in (1, 3)],
        "tickformat": ",~f",
    }
    return {"data": [trace], "layout": _lying(rows, 1) | {"xaxis": dollars}}


def world(rows: list[Row], codes: list[str]) -> Figure:
    """The page's script adds the shapes, and a dot for each country that is too small to see."""
    trace = {
        "type": "choropleth",
        "locations": codes,
        "z": [row.counts[0].number for row in rows],
        "customdata": [row.counts[0].url for row in rows],
        "text": [f"{_inert(row.name)}: {row.counts[0].number}" for row in rows],
        "hoverinfo": "text",
    }
    geo = {"visible": False, "projection": {"type": "natural earth"}, "lataxis": {"range": [-56, 82]}}
    return {"data": [trace], "layout": {"height": 380, "geo": geo}}


def _bars(rows: list[Row], names: list[str], along: str, size: str, layout: dict[str, Any]) -> Figure:
    traces = [
        {
            "type": "bar",
            "orientation": "v" if size == "y" else "h",
            "name": name,
            "meta": colour,
            "marker": {"pattern": {"shape": pattern}},
            along: [_inert(row.name) for row in rows],
            size: [row.counts[column].number for row in rows],
            "customdata": [row.counts[column].url for row in rows],
            "hovertemplate": f"%{{{along}}}<br>{name}: %{{{size}:,}}<extra></extra>",
        }
        for column, (name, (colour, pattern)) in enumerate(zip(names, _STYLES, strict=False))
    ]
    tallest = max((count.number for row in rows for count in row.counts), default=0)
    whole_numbers = {"tickformat": ",d", **({"dtick": 1} if tallest < 8 else {})}
    return {"data": traces, "layout": layout | {f"{size}axis": whole_numbers, "showlegend": len(names) > 1}}


def _lying(rows: list[Row], series: int) -> dict[str, Any]:
    names = [row.name if len(row.name) <= _LONGEST_NAME else row.name[: _LONGEST_NAME - 1] + "…" for row in rows]
    ticks = {"tickvals": [_inert(row.name) for row in rows], "ticktext": [f"{_inert(name)} " for name in names]}
    return {
        "height": 40 + 24 * (series - 1) + len(rows) * (_BAR_HEIGHT + 4 * (series - 1)),
        "yaxis": {"type": "category", "autorange": "reversed", "showgrid": False, **ticks},
    }


def _inert(name: str) -> str:
    """plotly reads some HTML in its labels, links included."""
    return escape(name, quote=False)
