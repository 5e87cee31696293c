"""Imports whole forums: who is listed, what the cheap pass loses, and how long it takes.

`python -m benchmarks.forums [--tenfold]`
"""

import csv
import json
import sys
from pathlib import Path

from benchmarks.common import LANGUAGES, OWN_DATA, ROOT, installation, real_adverts, reference, run
from dashboard.readers.export import survey
from dashboard.readers.records import PostRecord
from extraction.sellers.relevance import LEAST_RELEVANCE, relevance


def forums() -> list[tuple[Path, Path]]:
    """Each export with the file that says who sells there."""
    return [
        *(
            (reference(f"data/forums/{name}.csv"), reference(f"data/forums/{name}.providers.json"))
            for name in LANGUAGES
        ),
        (ROOT / "dashboard/demo/stoyka.csv", ROOT / "tests/data/demo_truth.json"),
        (OWN_DATA / "hosting_forum.csv", OWN_DATA / "hosting_forum.truth.json"),
    ]


def posts_of(export: Path) -> list[PostRecord]:
    return [record for record in survey(export, export.name).records() if isinstance(record, PostRecord)]


def timed_ingest(export: Path) -> None:
    posts, done = posts_of(export), run("ingest", export, "--case", export.stem)
    characters = sum(len(post.body) for post in posts)
    print(f"{export.name}: {len(posts):,} posts in {done.seconds:.1f} s, {done.megabytes:.0f} MB", end=", ")
    print(f"{characters / done.cpu_seconds:,.0f} characters per CPU second", flush=True)


def measure(export: Path, answers: Path) -> None:
    timed_ingest(export)
    truth = json.loads(answers.read_bytes())
    sellers = set(truth["providers"])
    exported = json.loads(run("export", "--case", export.stem).output)["providers"]
    listed = {provider["name"]: provider for provider in exported if provider["name"] not in truth.get("unclear", [])}
    right = sellers & listed.keys()
    print(
        f"  providers: recall {len(right)}/{len(sellers)}, precision {len(right)}/{len(listed)}; targets 0.90 and 0.80"
    )
    posts = posts_of(export)
    passed = [post for post in posts if relevance(post.thread_title, post.body) >= LEAST_RELEVANCE]
    lost = sellers - {post.author for post in passed}
    print(f"  the cheap pass lets {len(passed) / len(posts):.0%} of posts through, and no post of {len(lost)} sellers")
    if isinstance(truth["providers"], dict):
        claimed = {(name, one["value"].lower()) for name in right for one in listed[name]["identifiers"]}
        own, others = (
            {(name, value) for name in right for value in truth["providers"][name][key]} for key in ("own", "not_own")
        )
        print(
            f"  contacts in profiles: {len(claimed & own)}/{len(own)} of their own, "
            f"{len(claimed & others)}/{len(others)} of others'"
        )


def tenfold(export: Path, folder: Path) -> Path:
    """Ten copies of a forum, with no author, thread or text shared between them."""
    path, posts = folder / f"{export.stem}-tenfold.csv", posts_of(export)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["post_id", "thread_id", "thread_title", "author", "date", "text"])
        for copy in range(10):
            for _, post_id, thread, title, author, date, body in posts:
                writer.writerow(
                    [f"{post_id}-{copy}", f"{thread}-{copy}", title, f"{author}{copy}", date, f"{body}\n{copy}"]
                )
    return path


if __name__ == "__main__":
    adverts = [post for post in real_adverts()["all"] if len(post.spans) >= 10]
    turned_away = sum(relevance("", post.text) < LEAST_RELEVANCE for post in adverts)
    print(f"Untitled, the cheap pass turns away {turned_away} of {len(adverts)} real posts of ten spans or more")
    with installation() as scratch:
        for forum in forums():
            measure(*forum)
        if "--tenfold" in sys.argv:
            timed_ingest(tenfold(forums()[0][0], scratch))
