"""The figures of a finished comparison, as the JSON that the table and the report are drawn from."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from statistics import median_high, median_low
from typing import Any

from extraction.training.comparing import Comparison, Outcome
from extraction.training.intervals import RESAMPLES, difference_interval, score_with_intervals
from extraction.training.scoring import with_interval


def summarise(comparison: Comparison, files: Sequence[Path], options: dict[str, str]) -> dict[str, Any]:
    posts, sellers = comparison.posts, set(comparison.groups)
    languages = [post.fields.get("lang") for post in posts]
    return {
        "setup": {
            "files": [{"path": str(file), "sha256": hashlib.sha256(file.read_bytes()).hexdigest()} for file in files],
            "posts": len(posts),
            "sellers": len(sellers),
            "names_sellers": any(post.fields.get("seller") in sellers for post in posts),
            "folds": len(comparison.folds),
            "split": "seller" if comparison.by_seller else "random",
            "seed": comparison.seed,
            "resamples": RESAMPLES,
            "options": options,
        },
        "overall": _standings(comparison, range(len(posts))),
        "languages": {
            language: _standings(comparison, [number for number, own in enumerate(languages) if own == language])
            for language in sorted(set(filter(None, languages)))
        },
        "speed": {name: _speed(comparison, outcome) for name, outcome in comparison.outcomes.items()},
        "curves": {
            name: [point._asdict() for point in outcome.curve]
            for name, outcome in comparison.outcomes.items()
            if outcome.curve
        },
    }


def ranked(standings: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    return sorted(standings["taggers"].items(), key=lambda item: -item[1]["micro"]["muc_f2"])


def summary_table(summary: dict[str, Any]) -> str:
    rows = [["tagger", "micro MUC F2", "macro MUC F2", "exact F1", "train s", "chars/CPU s", "against the best"]]
    for name, scores in ranked(summary["overall"]):
        speed = summary["speed"][name]
        rows.append(
            [
                name,
                with_interval(scores["micro"], "muc_f2"),
                with_interval(scores["macro"], "muc_f2"),
                f"{scores['micro']['exact_f1']:.3f}",
                f"{speed['training_seconds']:.1f}",
                f"{speed['characters_per_cpu_second']:,}",
                scores["against_best"]["verdict"],
            ]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _standings(comparison: Comparison, numbers: Sequence[int]) -> dict[str, Any]:
    gold, groups, seed = comparison.gold(numbers), [comparison.groups[number] for number in numbers], comparison.seed
    found = {name: outcome.spans(numbers) for name, outcome in comparison.outcomes.items()}
    taggers = {name: score_with_intervals(gold, spans, groups, seed).as_json() for name, spans in found.items()}
    standings: dict[str, Any] = {"posts": len(numbers), "taggers": taggers}
    best, best_scores = ranked(standings)[0]
    for name, scores in taggers.items():
        interval = None if name == best else difference_interval(gold, found[name], found[best], groups, seed)
        scores["against_best"] = {
            "difference": scores["micro"]["muc_f2"] - best_scores["micro"]["muc_f2"],
            "interval": interval,
            "verdict": "best" if name == best else "worse" if interval and interval[1] < 0 else "no clear difference",
        }
    return {"best": best, **standings}


def _speed(comparison: Comparison, outcome: Outcome) -> dict[str, float]:
    """The median over the folds, as the first also pays for loading libraries."""
    # Equal texts in a fold are read once.
    sizes = [sum(map(len, {comparison.posts[number].text for number in fold.held})) for fold in comparison.folds]
    rates = [size / max(seconds, 1e-6) for size, seconds in zip(sizes, outcome.reading_cpu_seconds, strict=True)]
    return {
        "training_seconds": median_low(outcome.training_seconds),
        "characters_per_cpu_second": round(median_high(rates)),
    }
