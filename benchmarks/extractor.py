"""The extractor's targets beside the peers, in one run: `python -m benchmarks.extractor [PEER ...]`.

The peers (spacy, crf, cnn, minilm, xlmr) come from the reference folder and are trained on the starter corpus.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.common import LANGUAGES, OWN_DATA, installation, real_adverts, reference, run, scores_of
from extraction.extractor import load_extractor
from extraction.paths import JUDGES, SHIPPED_MODEL
from extraction.spans import CONTACT_LABELS, Span
from extraction.training.corpus import read_corpus, read_inline
from extraction.training.scoring import score

_REPEATS = 3
Predict = Callable[[list[dict[str, Any]]], list[list[dict[str, Any]]]]


def show(what: str, figure: float, target: str = "", digits: int = 3) -> None:
    print(f"{what:58}{figure:>12,.{digits}f}   {target}", flush=True)


def accuracy() -> None:
    extractor, adverts = load_extractor(), real_adverts()
    for part, posts in adverts.items():
        for language in LANGUAGES:
            show(
                f"MUC F2, real adverts, {part}, {language}",
                scores_of(extractor, posts, language).micro.muc_f2,
                "target 0.88",
            )
    show("Stance right, real adverts", scores_of(extractor, adverts["all"]).stance_accuracy or 0, "target 0.93")
    underground = scores_of(extractor, list(read_inline(OWN_DATA / "underground.txt")))
    show("MUC F2, underground-style posts", underground.micro.muc_f2, "target 0.92")
    for label in CONTACT_LABELS:
        show(f"  {label}", underground.labels[label].muc_f2, "target 0.98")
    show("  stance right", underground.stance_accuracy or 0, "target 0.93")
    for language in LANGUAGES:
        print(f"\nReal adverts, {language}\n{scores_of(extractor, adverts['all'], language).table()}")
    spans = [(span, post) for post in adverts["held-out half"] for span in extractor.read_raw([post.text])[0]]
    print("\nHeld-out half: how often a span of each confidence overlaps one with its label")
    for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01)):
        if band := [_has_its_label(span, post.spans) for span, post in spans if low <= span.confidence < high]:
            show(f"  {low} to {min(high, 1)} ({len(band)} spans)", sum(band) / len(band))
    print()


def _has_its_label(span: Span, gold: list[Span]) -> bool:
    return any(other.label == span.label and other.start < span.end and span.start < other.end for other in gold)


def own_speed(scratch: Path, files: list[Path]) -> list[float]:
    """Characters per CPU second of the whole `extract` command, less that of one that reads a single line."""
    line = scratch / "line.jsonl"
    line.write_text(json.dumps({"id": 1, "text": "VPS in Riga for $5 a month, no spam. ICQ 700100200, a@b.example"}))
    start_up = min((run("extract", line) for _ in range(_REPEATS)), key=lambda one: one.cpu_seconds)
    show("Start-up: a whole `extract` of one line, seconds", start_up.seconds, "target 2", 2)
    size = sum(path.stat().st_size for folder in (SHIPPED_MODEL, JUDGES) for path in folder.iterdir())
    show("Weights, MB", size / 1e6, "target 45", 1)
    speeds = []
    for file in files:
        best = min((run("extract", file) for _ in range(_REPEATS)), key=lambda one: one.cpu_seconds)
        speeds.append(sum(len(record["text"]) for record in _records(file)) / (best.cpu_seconds - start_up.cpu_seconds))
        show(f"Hostscope on {file.name}: characters per CPU second", speeds[-1], digits=0)
        show("  peak memory, MB", best.megabytes, "target 600", 0)
    return speeds


def trained_peer(name: str) -> Predict:
    sys.path.insert(0, str(reference("tools")))
    import peers

    random.seed(0)
    starter = read_corpus(pattern="starter_*.txt")
    predict: Predict = peers.PEERS[name](
        [{"text": post.text, "spans": [span.as_json() for span in post.spans]} for post in starter]
    )
    return predict


def peer(name: str, files: list[Path], own_speeds: list[float]) -> None:
    predict = trained_peer(name)
    for language in LANGUAGES:
        posts = [post for post in real_adverts()["all"] if post.fields["lang"] == language]
        found = [[Span(**span) for span in spans] for spans in predict([{"text": post.text} for post in posts])]
        show(
            f"{name}: MUC F2, real adverts, all, {language}", score([post.spans for post in posts], found).micro.muc_f2
        )
    for file, own in zip(files, own_speeds, strict=True):
        records = _records(file)
        speed = sum(len(record["text"]) for record in records) / min(_cpu_seconds(predict, records) for _ in range(2))
        target = ", target 2" if name == "spacy" else ""
        show(
            f"{name} on {file.name}: characters per CPU second", speed, f"Hostscope {own / speed:.1f} times{target}", 0
        )


def _cpu_seconds(predict: Predict, records: list[dict[str, Any]]) -> float:
    started = time.process_time()
    predict(records)
    return time.process_time() - started


def _records(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]


if __name__ == "__main__":
    accuracy()
    adverts = [reference(f"data/adverts/{name}.jsonl") for name in ("labelled", "unlabelled")]
    with installation() as folder:
        speeds = own_speed(folder, adverts)
    for peer_name in sys.argv[1:] or ["spacy", "crf", "cnn"]:
        peer(peer_name, adverts, speeds)
