"""Posts by month, weekday, hour, language and length (Oonk 5.2)."""

from bisect import bisect_right
from collections import Counter
from datetime import time

from django.db.models import QuerySet
from django.db.models.functions import Coalesce, Length

from dashboard.models import Post

# Each band of lengths starts at one of these, in characters. Most posts are short and a few are very long.
LENGTHS = (0, 25, 50, 100, 200, 400, 800, 1600, 3200, 6400)
TOTAL, CHARACTERS = "posts", "characters"
_MIDNIGHT = time()


def count_posts(posts: QuerySet[Post]) -> Counter[str]:
    """By keys such as "hour 13", so that the counts of two sets of posts can be added."""
    counts: Counter[tuple[str, object]] = Counter()
    total = characters = 0
    rows = posts.order_by().values_list("date", "languages", Length(Coalesce("cleaned", "raw")))
    for date, languages, length in rows.iterator(5000):
        total, characters = total + 1, characters + length
        counts["length", LENGTHS[bisect_right(LENGTHS, length) - 1]] += 1
        for language in languages.split() or [""]:
            counts["language", language] += 1
        if date:
            counts["month", date.year * 12 + date.month - 1] += 1
            counts["weekday", date.isoweekday()] += 1
            # An export that gives only the day has its posts stored at midnight.
            if date.time() != _MIDNIGHT:
                counts["hour", date.hour] += 1
    named = {f"{what} {value}": count for (what, value), count in counts.items()}
    return Counter(named | {TOTAL: total, CHARACTERS: characters})


def part(counts: Counter[str], what: str) -> dict[str, int]:
    return {key.partition(" ")[2]: count for key, count in counts.items() if key.startswith(f"{what} ") and count > 0}
