"""A whole `ingest` of each real forum, beside the reference folder's CRF, which only tags the same posts."""

import time
from pathlib import Path

from benchmarks.common import LANGUAGES, installation, reference, run
from benchmarks.extractor import trained_peer
from benchmarks.forums import posts_of

_TIMES = 2


def measure(case: object, scratch: Path) -> None:
    tag = trained_peer("crf")
    print(f"Characters per CPU second, the best of {_TIMES} turns each; target twice the CRF's")
    for language in LANGUAGES:
        forum = reference(f"data/forums/{language}.csv")
        posts = [{"text": post.body} for post in posts_of(forum)]
        seconds: dict[str, list[float]] = {"the CRF": [], "ingest": [], "ingest in a new home": []}
        for _ in range(_TIMES):
            started = time.process_time()
            tag(posts)
            seconds["the CRF"].append(time.process_time() - started)
            for name, is_set_up in (("ingest", True), ("ingest in a new home", False)):
                with installation(is_set_up):
                    seconds[name].append(run("ingest", forum, "--case", language).cpu_seconds)
        characters = sum(len(post["text"]) for post in posts)
        for name, best in ((name, min(times)) for name, times in seconds.items()):
            ratio = min(seconds["the CRF"]) / best
            print(f"{forum.name}, {name:22}{characters / best:9,.0f}{best:6.1f} s{ratio:6.2f} times", flush=True)
