"""The charts of posts: when, in what language and at what length they were written (Oonk 5.2)."""

from collections import Counter
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from dashboard.overview import figures
from dashboard.overview.charts import Chart, Count, Row
from dashboard.overview.counting import CHARACTERS, LENGTHS, TOTAL, part
from dashboard.overview.periods import periods
from dashboard.wording import language_name

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def post_charts(counts: Counter[str], noun: str, page: Callable[[dict[str, Any]], str]) -> list[Chart]:
    """`page` gives the address at which these posts are filtered further."""
    total = counts[TOTAL]
    months, languages = part(counts, "month"), part(counts, "language")
    dated, timed = sum(months.values()), sum(part(counts, "hour").values())

    def row(name: str, number: int, filters: dict[str, Any]) -> Row:
        return Row(name, [Count(number, page(filters))])

    def chart(key: str, title: str, rows: list[Row], remarks: dict[str, int], draw: Any = figures.columns) -> Chart:
        rows = rows if any(row.counts[0].number for row in rows) else []
        said = [remark.format(f"{number:,}") for remark, number in remarks.items() if number]
        return Chart(key, title, [key.capitalize(), noun], rows, draw(rows, [noun]), said)

    undated = {"Left out: {} without a date.": total - dated}
    over_time = [
        row(period.name, sum(counts[f"month {month}"] for month in period.months), period.filters)
        for period in periods(list(map(int, months)))
    ]
    lengths = [
        row(
            f"{least:,}–{above - 1:,}" if above else f"{least:,}+",
            counts[f"length {least}"],
            {"min_length": least} | ({"max_length": above - 1} if above else {}),
        )
        for least, above in zip_longest(LENGTHS, LENGTHS[1:])
    ]
    spoken = [
        row(language_name(code), number, {"language": code})
        for code, number in Counter(languages).most_common()
        if code
    ]
    weekdays = [row(name, counts[f"weekday {day}"], {"weekday": day}) for day, name in enumerate(_WEEKDAYS, 1)]
    hours = [row(f"{hour:02}", counts[f"hour {hour}"], {"hour": hour}) for hour in range(24)]
    about_languages = {
        "Left out: {} too short to tell.": languages.get("", 0),
        "{} in two languages count for both.": sum(languages.values()) - total,
    }
    charts = [
        chart("period", f"{noun} over time", over_time, undated),
        chart(
            "length", "Length in characters", lengths, {"The mean is {}.": round(counts[CHARACTERS] / max(total, 1))}
        ),
        chart("language", "Languages", spoken, about_languages, figures.bars),
        chart("weekday", "Day of the week (UTC)", weekdays, undated),
        chart("hour", "Hour of the day (UTC)", hours, {"Left out: {} without a time of day.": total - timed}),
    ]
    charts[0].wide = True
    return charts
