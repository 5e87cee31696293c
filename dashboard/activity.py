"""The chart of an account's or a provider's posts over time."""

from collections import Counter
from datetime import date, datetime, timedelta
from typing import Any

from plotly.graph_objects import Bar, Layout

_DAILY_UP_TO, _WEEKLY_UP_TO = 60, 400
_DAY_MS = 86_400_000


def activity_chart(posts: list[tuple[datetime | None, bool]]) -> dict[str, Any] | None:
    """From each post's date and whether it is an offer. The page's script adds the colours of its theme."""
    dated = Counter((when.date(), is_offer) for when, is_offer in posts if when)
    if not dated:
        return None
    first, last = min(dated)[0], max(dated)[0]
    days = (last - first).days
    unit, length = ("day", 1) if days <= _DAILY_UP_TO else ("week", 7) if days <= _WEEKLY_UP_TO else ("month", 30)
    counts = Counter[tuple[date, bool]]()
    for (day, is_offer), count in dated.items():
        counts[_period_start(day, unit), is_offer] += count
    bars = []
    for name, offers in (("Offers", True), ("Other posts", False)):
        starts = sorted(start for start, is_offer in counts if is_offer == offers)
        if starts:
            bar = Bar(
                name=name,
                meta="accent" if offers else "muted",
                x=[start.isoformat() for start in starts],
                y=[counts[start, offers] for start in starts],
                width=length * _DAY_MS * 0.85,
                offset=0,
                marker_pattern_shape="" if offers else "/",
                hovertemplate=f"{name}: %{{y}} in the {unit} from %{{x|%Y-%m-%d}}<extra></extra>",
            )
            bars.append(bar.to_plotly_json())
    margin = timedelta(days=max(days // 25, 3 * length, 10))
    layout = Layout(
        barmode="stack",
        height=170,
        showlegend=True,
        margin={"l": 45, "r": 10, "t": 24, "b": 28},
        legend={"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"},
        xaxis={
            "type": "date",
            "range": [(first - margin).isoformat(), (last + margin).isoformat()],
            "fixedrange": True,
        },
        yaxis={"title": {"text": f"Posts a {unit}"}, "fixedrange": True, "dtick": 1 + max(counts.values()) // 4},
    )
    return {"data": bars, "layout": layout.to_plotly_json()}


def _period_start(day: date, unit: str) -> date:
    if unit == "week":
        return day - timedelta(days=day.weekday())
    return day.replace(day=1) if unit == "month" else day
