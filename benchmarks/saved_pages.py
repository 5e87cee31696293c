"""The engine profiles, the general reader and Harvest, side by side on saved pages.

    python -m benchmarks.saved_pages FOLDER [--harvest PYTHON] [--only NAME...]

PYTHON is the interpreter of an environment with `harvest-webforum`. A page's true posts are in a JSON file beside it
with the same stem: [{"author", "text"}]. Without one they are what its profile reads, so the profiles are then scored
only against `expected.json` in the folder above.

A post is matched when its words and those of a true post, each used once, overlap with an F1 of 0.8, with or without
the true post's quotes and signature. Posts without text are left out. "With author" also needs the author's name.
"""

import argparse
import json
import re
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from dashboard.readers.files import Options
from dashboard.readers.pages.capture import Capture
from dashboard.readers.pages.contents import contents_of_capture
from dashboard.readers.pages.encodings import page_encoding
from dashboard.readers.records import Row
from extraction.errors import InputError
from extraction.text.markup import clean
from extraction.text.readable import SIGNATURE, blank_regions

_HARVEST = """
import json, sys, time
from harvest import extract_data
def read(html):
    start = time.process_time()
    try:
        posts = extract_data(html, "https://forum.example/")["posts"]
    except Exception:
        posts = []
    return [[str(post.get("user") or ""), post["post_text"] or ""] for post in posts], time.process_time() - start
pages = json.load(sys.stdin)
read(pages[0])
print("\\n" + json.dumps([read(html) for html in pages]))
"""


@dataclass
class Score:
    true: int = 0
    found: int = 0
    matched: int = 0
    named: int = 0
    misnamed: int = 0
    dated: int = 0
    seconds: float = 0

    def add(self, truth: list[Row], found: list[Row]) -> None:
        waiting = [(post, _readings(post.text)) for post in truth if _words(clean(post.text).text)]
        self.true += len(waiting)
        for post in found:
            if not (words := _words(clean(post.text).text)):
                continue
            self.found += 1
            fits = [max(_overlap(words, reading) for reading in readings) for _, readings in waiting]
            if fits and max(fits) >= 0.8:
                true, _ = waiting.pop(fits.index(max(fits)))
                self.matched += 1
                self.named += post.author == true.author
                self.misnamed += post.author not in ("", true.author)
                self.dated += bool(post.date)

    def f1(self, matched: int) -> float:
        return 2 * matched / max(1, self.true + self.found)


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def _readings(raw: str) -> list[Counter[str]]:
    readable = clean(raw)
    signatures = [region for region in readable.regions if region.kind == SIGNATURE]
    return [_words(blank_regions(readable.text, regions)) for regions in ([], signatures, readable.regions)]


def _overlap(one: Counter[str], other: Counter[str]) -> float:
    return 2 * (one & other).total() / (one.total() + other.total())


def read(data: bytes, profiles: bool) -> tuple[list[Row], float]:
    options = Options(encoding=page_encoding(data))  # Harvest, too, is told the encoding
    start = time.process_time()
    try:
        rows = [row for row in contents_of_capture(Capture(data), options, profiles).rows if isinstance(row, Row)]
    except InputError:
        rows = []
    return rows, time.process_time() - start


def harvest(python: str, pages: list[bytes]) -> list[tuple[list[Row], float]]:
    texts = json.dumps([data.decode(page_encoding(data), "replace") for data in pages])
    done = subprocess.run([python, "-c", _HARVEST], input=texts, capture_output=True, text=True, check=True)
    results = json.loads(done.stdout.splitlines()[-1])
    return [([Row(0, author=user, text=text) for user, text in posts], seconds) for posts, seconds in results]


def _as_expected(path: Path, rows: list[Row]) -> bool | None:
    listing = path.parent.parent / "expected.json"
    if not (expected := listing.exists() and json.loads(listing.read_bytes()).get(f"{path.parent.name}/{path.name}")):
        return None
    counts = len(rows), len({row.author for row in rows}), rows and rows[0].author
    wanted = expected["posts"], expected["authors"], expected["first_author"]
    return counts == wanted and expected["first_post_contains"] in clean(rows[0].text).text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--harvest", metavar="PYTHON")
    parser.add_argument("--only", nargs="+", default=[""], metavar="NAME", help="the beginnings of file names")
    arguments = parser.parse_args()
    paths = sorted(path for path in arguments.folder.glob("*.htm*") if path.name.startswith(tuple(arguments.only)))
    pages = [path.read_bytes() for path in paths]
    read(pages[0], profiles=False)  # loads the month names, as the first page of an import does
    results = {name: [read(data, name == "profiles") for data in pages] for name in ("general", "profiles")}
    if arguments.harvest:
        results["Harvest"] = harvest(arguments.harvest, pages)
    scores = {name: Score() for name in results if name != "profiles"}
    for number, path in enumerate(paths):
        truth = results["profiles"][number][0]
        expected = _as_expected(path, truth)
        if path.with_suffix(".json").exists():
            truth = [Row(0, **post) for post in json.loads(path.with_suffix(".json").read_bytes())]
        line = f"{path.name[:44]:45}{'' if expected is None else 'as expected' if expected else 'NOT AS EXPECTED':16}"
        for name, score in scores.items():
            page = Score()
            for one in (page, score):
                one.add(truth, results[name][number][0])
            line += f"  {name} {page.matched}/{page.true} of {page.found} found, {page.named} named"
        print(line)
    for name, timed in results.items():
        line = f"{name:9}{len(pages) / sum(seconds for _, seconds in timed):6.1f} pages a CPU second"
        if total := scores.get(name):
            line += f", F1 {total.f1(total.matched):.3f} on {total.true} posts"
        # Harvest gives a link to the author's profile, not a name.
        if total and name != "Harvest":
            line += f", with author {total.f1(total.named):.3f}; {total.misnamed} misnamed, {total.dated} dated"
        print(line)


if __name__ == "__main__":
    main()
