"""Links between accounts: how right they are.

`python -m benchmarks.links [--real]`
"""

import csv
import json
import sys
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.common import LANGUAGES, OWN_DATA, installation, reference, run

CASES = (OWN_DATA / "links", OWN_DATA / "links_second")
Record = dict[str, Any]


class Score(NamedTuple):
    right: int
    # People whose accounts the suggestions do not join up.
    people_split: list[list[str]]
    wrong_strong: list[list[str]]
    wrong_weak: list[list[str]]
    impostors_missed: list[list[str]]


def names_in(link: Record) -> list[str]:
    return sorted(account["name"] for account in link["accounts"])


def judge(links: list[Record], truth: Record) -> Score:
    true_pairs = [sorted(pair) for person in truth["people"] for pair in combinations(person, 2)]
    impostors = list(map(sorted, truth["impostors"]))
    flagged = [names_in(link) for link in links if link["impersonation"] and names_in(link) in impostors]
    right = [names_in(link) for link in links if names_in(link) in true_pairs]
    wrong = [link for link in links if names_in(link) not in true_pairs + flagged]

    def is_joined(person: list[str]) -> bool:
        reached = {person[0]}
        for _ in person:
            reached = reached.union(*(pair for pair in right if not reached.isdisjoint(pair)))
        return reached == set(person)

    return Score(
        len(right),
        [person for person in truth["people"] if not is_joined(person)],
        [names_in(link) for link in wrong if link["strength"] == "strong"],
        [names_in(link) for link in wrong if link["strength"] == "weak"],
        [pair for pair in impostors if pair not in flagged],
    )


def linked(name: str, *exports: Path) -> list[Record]:
    run("ingest", *exports, "--case", name)
    exported = json.loads(run("export", "--case", name, "--format", "json").output)
    print(
        f"{name}: {exported['posts']:,} posts, {len(exported['providers'])} providers, {len(exported['links'])} links"
    )
    links: list[Record] = exported["links"]
    return links


def adverts_by_strangers(folder: Path) -> Path:
    """Gives each real advert an account of its own. Many sellers wrote several, so their links can be read."""
    lines = reference("data/adverts/unlabelled.jsonl").read_text(encoding="utf-8").split("\n")
    with (folder / "adverts.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["post_id", "thread_id", "thread_title", "author", "text"])
        for number, post in enumerate(map(json.loads, filter(None, lines))):
            title, _, text = post["text"].partition("\n")
            writer.writerow([number, number, title.lstrip("# "), f"user{number}", text])
    return folder / "adverts.csv"


if __name__ == "__main__":
    with installation() as scratch:
        for case in CASES:
            suggested = linked(case.name, *sorted(case.glob("*.csv")))
            print(" ", judge(suggested, json.loads((case / "truth.json").read_bytes())))
        if "--real" in sys.argv:
            forums = [reference(f"data/forums/{language}.csv") for language in LANGUAGES]
            for found in linked("Real forums", *forums) + linked("Real adverts", adverts_by_strangers(scratch)):
                print(" ", found["strength"], *names_in(found), "; ".join(found["evidence"]))
