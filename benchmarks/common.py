"""The data that the benchmarks read, and the throw-away installation that they run."""

import hashlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from extraction.extractor import Extractor
from extraction.training.labelled import Labelled, read_labelled
from extraction.training.scoring import Scores, score

ROOT = Path(__file__).resolve().parent.parent
OWN_DATA = ROOT / "benchmarks" / "data"
# Third parties' adverts and forums, which are not in the repository.
REFERENCE = Path(os.environ.get("HOSTSCOPE_REFERENCE", ROOT.parent / "shared"))
MANAGE = [sys.executable, str(ROOT / "manage.py")]
LANGUAGES = ("en", "ru")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as `./run` does


def reference(name: str) -> Path:
    if not (REFERENCE / name).exists():
        print(f"Skipped: {REFERENCE / name} is missing. HOSTSCOPE_REFERENCE names the reference data's folder.")
        sys.exit(0)
    return REFERENCE / name


def real_adverts() -> dict[str, list[Labelled]]:
    """Split by seller. Errors may be studied in the first half; the second is only ever scored."""
    posts = read_labelled(reference("data/adverts/labelled.jsonl"))
    is_held = {post.id: hashlib.sha256(post.fields["seller"].encode()).digest()[0] % 2 for post in posts}
    return {
        "study half": [post for post in posts if not is_held[post.id]],
        "held-out half": [post for post in posts if is_held[post.id]],
        "all": posts,
    }


def scores_of(extractor: Extractor, posts: list[Labelled], language: str | None = None) -> Scores:
    posts = [post for post in posts if language in (None, post.fields["lang"])]
    return score([post.spans for post in posts], extractor.read_raw([post.text for post in posts]))


class Run(NamedTuple):
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(*arguments: str | Path) -> Run:
    """One command in a process of its own, timed."""
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen([*MANAGE, *arguments], stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if status:
            sys.exit(errors.read())
        return Run(output.read(), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


@contextmanager
def installation(is_set_up: bool = True) -> Iterator[Path]:
    """A new SQLite installation, whatever the environment names, and a folder for scratch files."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HOSTSCOPE_HOME=f"{folder}/home", DATABASE_URL="", CELERY_BROKER_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"  # for a benchmark that calls the code itself
        if is_set_up:
            run("check")
        yield Path(folder)
