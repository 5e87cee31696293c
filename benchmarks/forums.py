"""Imports whole forums: who is listed, and what the cheap pass loses: `python -m benchmarks.forums`."""

import json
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


def measure(export: Path, answers: Path) -> None:
    print(run("ingest", export, "--case", export.stem).output.splitlines()[0])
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


if __name__ == "__main__":
    adverts = [post for post in real_adverts()["all"] if len(post.spans) >= 10]
    turned_away = sum(relevance("", post.text) < LEAST_RELEVANCE for post in adverts)
    print(f"Untitled, the cheap pass turns away {turned_away} of {len(adverts)} real posts of ten spans or more")
    with installation():
        for forum in forums():
            measure(*forum)
