"""A comparison of taggers as one HTML file that needs nothing else.

Labels and post text reach the page only through the template's escaping. The charts are given neither, as plotly
reads markup in its labels.
"""

import hashlib
from base64 import b64encode
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from extraction.spans import Span
from extraction.training.comparing import Comparison
from extraction.training.labelled import Labelled
from extraction.training.mistakes import KINDS, Pair, confusions, pair_spans, sample_mistakes
from extraction.training.standings import ranked
from extraction.training.variants import ENSEMBLE

MOST_MISTAKES = 3000
MOST_CONFUSED_LABELS = 30
_CONTEXT = 60


def render_report(comparison: Comparison, summary: dict[str, Any]) -> str:
    overall, everything = summary["overall"], range(len(comparison.posts))
    gold = comparison.gold(everything)
    limit = MOST_MISTAKES // len(comparison.outcomes)
    taggers = []
    for name, scores in ranked(overall):
        pairs = pair_spans(gold, comparison.outcomes[name].spans(everything))
        shown = sample_mistakes(pairs, limit, comparison.seed)
        counts = Counter(pair.mistake for pair in pairs)
        taggers.append(
            {
                "name": name,
                "scores": scores,
                "speed": summary["speed"][name],
                "confusions": _confusion_table(pairs),
                "mistake_counts": [(kind, counts[kind]) for kind in KINDS],
                "mistakes": [_excerpt(comparison.posts[pair.post], pair) for pair in shown],
            }
        )
    languages = [item for item in summary["languages"].items() if item[1]["posts"] < overall["posts"]]
    scripts = [_static("plotly/plotly.min.js"), render_to_string("report/report.js")]
    context = {
        "setup": summary["setup"],
        "best": overall["best"],
        "taggers": taggers,
        "has_ensemble": ENSEMBLE in comparison.outcomes,
        "label_tables": [_label_table(*item) for item in [("", overall), *languages]],
        "labels": sorted({label for scores in overall["taggers"].values() for label in scores["labels"]}),
        "kinds": KINDS,
        "mistake_limit": limit,
        "confusion_limit": MOST_CONFUSED_LABELS,
        "charts": {
            "quality": {name: scores["micro"] for name, scores in overall["taggers"].items()},
            "speed": summary["speed"],
            "curves": summary["curves"],
        },
        "styles": [_static("base.css"), _static("records.css"), render_to_string("report/report.css")],
        "scripts": scripts,
        "script_hashes": [b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts],
    }
    return render_to_string("report/comparison.html", context)


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def _label_table(language: str, standings: dict[str, Any]) -> dict[str, Any]:
    """Oonk's table 7.1."""
    taggers = standings["taggers"].values()
    labels = standings["taggers"][standings["best"]]["labels"]
    frequencies = Counter({label: row["gold"] for label, row in labels.items() if row["gold"]})
    return {
        "language": language,
        "posts": standings["posts"],
        "names": list(standings["taggers"]),
        "rows": [
            (label, count, _marked([scores["labels"][label] for scores in taggers]))
            for label, count in frequencies.most_common()
        ],
        "averages": [(name, _marked([scores[name] for scores in taggers])) for name in ("micro", "macro")],
        "verdicts": [scores["against_best"]["verdict"] for scores in taggers],
    }


def _marked(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    best = max(row["muc_f2"] for row in rows)
    return [{**row, "is_best": 0 < best == row["muc_f2"]} for row in rows]


def _confusion_table(pairs: list[Pair]) -> dict[str, Any]:
    counts = confusions(pairs)
    frequencies = Counter(span.label for pair in pairs for span in pair.spans)
    labels = sorted(label for label, _ in frequencies.most_common(MOST_CONFUSED_LABELS))
    sides, rows = [*labels, None], []
    for gold in sides:
        total = sum(counts[gold, found] for found in sides) or 1
        cells = [(counts[gold, found], 100 * counts[gold, found] // total, gold == found) for found in sides]
        rows.append((gold, cells))
    return {"labels": labels, "rows": rows, "is_cut": len(labels) < len(frequencies)}


def _excerpt(post: Labelled, pair: Pair) -> dict[str, Any]:
    """The words round a mistake, cut wherever its labelled or its predicted span starts or ends."""
    borders = sorted({border for span in pair.spans for border in (span.start, span.end)})
    first, last = borders[0], borders[-1]
    return {
        "post": post.id,
        "pair": pair,
        "before": "…" * (first > _CONTEXT) + post.text[max(first - _CONTEXT, 0) : first],
        "pieces": [
            (post.text[start:end], _covers(pair.gold, start), _covers(pair.predicted, start))
            for start, end in pairwise(borders)
        ],
        "after": post.text[last : last + _CONTEXT] + "…" * (last + _CONTEXT < len(post.text)),
    }


def _covers(span: Span | None, position: int) -> bool:
    return span is not None and span.start <= position < span.end
