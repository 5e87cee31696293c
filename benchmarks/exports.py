"""Reads every file of a folder of real exports with no options, and checks it against the folder's expected.json.

python -m benchmarks.exports [FOLDER]
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

import django

from benchmarks.common import reference
from dashboard.readers.export import survey
from dashboard.readers.records import PostRecord
from extraction.errors import InputError
from extraction.text.markup import clean


def differences(posts: list[PostRecord], expected: dict[str, Any]) -> list[str]:
    found = {
        "posts": len(posts),
        "authors": len({post.author for post in posts} - {""}),
        "first_author": posts[0].author,
    }
    wrong = [
        f"{name} {value!r}, not {expected[name]!r}"
        for name, value in found.items()
        if expected[name] is not None and value != expected[name]
    ]
    firsts = {"first_post_contains": posts[0], "first_text_post_contains": next(post for post in posts if post.body)}
    for name, post in firsts.items():
        if expected.get(name) and " ".join(expected[name].split()) not in " ".join(clean(post.body).text.split()):
            wrong.append(f"the first text lacks {expected[name]!r}")
    return wrong


def check(path: Path, expected: dict[str, Any]) -> tuple[str, float, str]:
    """The verdict, the CPU seconds of reading, and the remarks."""
    started = time.process_time()
    try:
        records = list(survey(path, path.name).records())
    except InputError as error:
        return "message" if expected["posts"] else "right", time.process_time() - started, str(error)
    seconds, notes = time.process_time() - started, []
    posts = [record for record in records if isinstance(record, PostRecord)]
    reasons = [record.reason for record in records if not isinstance(record, PostRecord)]
    # expected.json counts only the comments of such a file, and allows its submissions to be imported too.
    if (submissions := expected.get("submissions")) and sum(bool(post.opens) for post in posts) == submissions:
        posts = [post for post in posts if not post.opens]
        notes.append(f"its {submissions} submissions are imported too, as expected.json allows")
    # Fewer posts than expected are never right, but the report may account for each that is missing.
    if reasons and len(records) == expected["posts"] and not differences(posts, expected | {"posts": len(posts)}):
        return "message", seconds, f"{len(posts)} posts, and {len(reasons)} rows rejected: {reasons[0]}"
    wrong = differences(posts, expected)
    return "WRONG" if wrong else "right", seconds, "; ".join(wrong + notes)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    folder = Path(sys.argv[1]) if sys.argv[1:] else reference("data/exports")
    files = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    verdicts, total = [], 0.0
    for name, expected in files.items():
        verdict, seconds, remarks = check(folder / name, expected)
        verdicts.append(verdict)
        total += seconds
        print(f"{verdict:8}{seconds:6.2f} s  {name}  {remarks}")
    megabytes = sum((folder / name).stat().st_size for name in files) / 1e6
    print(
        f"{verdicts.count('right')} of {len(files)} right, {verdicts.count('message')} with a message, "
        f"{verdicts.count('WRONG')} wrong; {megabytes:.1f} MB in {total:.1f} CPU s"
    )


if __name__ == "__main__":
    main()
