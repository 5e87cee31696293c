"""Improves a model in a process of its own, which takes torch away with it when it ends.

The process has a low priority, touches no database, and dies with its parent.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import extraction
from extraction.errors import InputError
from extraction.spans import Span
from extraction.taggers.base import Training
from extraction.taggers.store import load_model, save_model
from extraction.training.labelled import Labelled
from extraction.training.train import improve

_LIBRARIES = {"torch": "torch", "onnx": "onnx", "torchcrf": "pytorch-crf"}
_LESSONS = "lessons.json"
_DONE = "done "
# At the very lowest, a long import would leave it a hundredth of the processor. This leaves a tenth.
_NICENESS = 10
_MOST_THREADS = 4


def missing_libraries() -> list[str]:
    return [package for module, package in _LIBRARIES.items() if not find_spec(module)]


def improve_apart(base: Path, lessons: Sequence[Labelled], out: Path, progress: Callable[[float], None]) -> None:
    """`progress` may raise, which kills the process. All that it leaves behind lies beside `out`."""
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        _write_lessons(lessons, Path(scratch, _LESSONS))
        _supervise([base, Path(scratch, _LESSONS), out], scratch, progress)


def _write_lessons(lessons: Sequence[Labelled], path: Path) -> None:
    rows = [
        [name, text, [[span.start, span.end, span.label, span.details] for span in spans], *rest]
        for name, text, spans, *rest in lessons
    ]
    path.write_text(json.dumps(rows))


def _read_lessons(path: Path) -> list[Labelled]:
    return [
        Labelled(name, text, [Span(start, end, label, details=more) for start, end, label, more in spans], *rest)
        for name, text, spans, *rest in json.loads(path.read_bytes())
    ]


def _supervise(paths: list[Path], scratch: str, progress: Callable[[float], None]) -> None:
    threads = min(max(1, (os.cpu_count() or 1) // 2), _MOST_THREADS)
    with subprocess.Popen(
        [sys.executable, "-m", __name__, *paths],
        cwd=Path(extraction.__file__).parent.parent,
        env={"OMP_NUM_THREADS": str(threads), **os.environ, "TMPDIR": scratch},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as child:
        complaint = ""
        try:
            with suppress(ProcessLookupError):
                os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)
            for line in child.stdout or ():
                if line.startswith(_DONE):
                    progress(float(line.removeprefix(_DONE)))
                else:
                    complaint = line.strip() or complaint
            child.wait()
        finally:
            child.kill()
    if child.returncode:
        raise InputError(complaint if child.returncode > 0 else "The training was killed. It may lack memory.")


def _die_with_the_parent() -> None:
    os.read(0, 1)  # the parent holds the other end, and writes nothing
    os._exit(1)


def _main(base: Path, lessons: Path, out: Path) -> None:
    threading.Thread(target=_die_with_the_parent, daemon=True).start()
    examples = [lesson.example() for lesson in _read_lessons(lessons)]
    training = Training(progress=lambda done: print(f"{_DONE}{done}", flush=True))
    worded = [example for example in examples if example.document.tokens.words]
    save_model(improve(load_model(base).tagger, worded, training), out)


if __name__ == "__main__":
    try:
        _main(*map(Path, sys.argv[1:]))
    except InputError as error:
        sys.exit(str(error))
