"""The papers' methods and our best on public data: `python -m benchmarks.public [RUN ...]`.

A run trains on the training part, chooses its recall bias on the development part, and scores the test part once.
"""

import random
import sys
import time
from typing import NamedTuple

from benchmarks.common import reference
from extraction.extractor import Extractor
from extraction.taggers.base import Tagger, Training
from extraction.taggers.sequence.tagger import SequenceTagger
from extraction.taggers.store import Model
from extraction.training.intervals import score_with_intervals
from extraction.training.labelled import Labelled, read_labelled
from extraction.training.scoring import Scores, with_interval
from extraction.training.train import train

_BIASES = (-1.0, -0.5, 0.0, 1.0, 2.0, 3.0)
_ENGLISH = "FacebookAI/roberta-base"


class Run(NamedTuple):
    sets: tuple[str, ...]
    tagger: str
    encoder: str | None = None
    epochs: int | None = None


RUNS = {
    "wnut-ldn": Run(("wnut17",), "ldn"),
    "wnut-best": Run(("wnut17",), "bert-crf", _ENGLISH, 4),
    "nutot-ldn": Run(("wnut17", "nutot"), "ldn"),
    "nutot-best": Run(("wnut17", "nutot"), "bert-crf", _ENGLISH, 3),
    "malware-dm-nlp": Run(("malwaretextdb",), "bilstm-cnn-crf"),
    "malware-best": Run(("malwaretextdb",), "bert-crf", _ENGLISH, 2),
    "weibo-plain": Run(("weibo",), "bert-crf", epochs=3),
    "weibo-chen": Run(("weibo",), "bert-idcnn-crf", epochs=3),
    "factrueval-plain": Run(("factrueval",), "bert-crf", epochs=5),
    "factrueval-chen": Run(("factrueval",), "bert-idcnn-crf", epochs=5),
}


def parts_of(sets: tuple[str, ...]) -> dict[str, list[Labelled]]:
    def read(part: str) -> list[Labelled]:
        return [post for name in sets for post in read_labelled(reference(f"data/benchmarks/{name}/{part}.jsonl"))]

    if sets == ("factrueval",):  # it has no development part
        dev, rest = _a_fifth(read("train"))
        return {"train": rest, "dev": dev, "test": read("test")}
    if sets == ("malwaretextdb",):
        # DM_NLP's development figure is on a random fifth of the training and development sentences together.
        held, rest = _a_fifth(read("train"))
        return {
            "train": rest,
            "dev": read("dev"),
            "random fifth": held + _a_fifth(read("dev"))[0],
            "test": read("test"),
        }
    return {part: read(part) for part in ("train", "dev", "test")}


def _a_fifth(posts: list[Labelled]) -> tuple[list[Labelled], list[Labelled]]:
    shuffled = random.Random(0).sample(posts, len(posts))
    return shuffled[: len(posts) // 5], shuffled[len(posts) // 5 :]


def scores_on(tagger: Tagger, posts: list[Labelled]) -> Scores:
    found = Extractor(Model(tagger, "")).read_raw([post.text for post in posts])
    return score_with_intervals([post.spans for post in posts], found, [""] * len(posts))


def measure(name: str, tagger: Tagger, parts: dict[str, list[Labelled]]) -> None:
    assert isinstance(tagger, SequenceTagger)

    def on_dev(bias: float) -> float:
        tagger.learned["recall_bias"] = bias
        return scores_on(tagger, parts["dev"]).micro.figures()["exact_f1"]

    chosen = max(_BIASES, key=on_dev)
    for part, posts in parts.items():
        if part != "train":
            # The random fifth is drawn as the training part is, and needs no bias.
            tagger.learned["recall_bias"] = bias = 0.0 if part == "random fifth" else chosen
            scores = scores_on(tagger, posts).as_json()
            figures = (
                f"exact F1 {with_interval(scores['micro'], 'exact_f1')}, relevance F1 {scores['relevance']['f1']:.3f}"
            )
            print(f"{name:18}{part:14}{figures}, recall bias {bias}", flush=True)


def fit(name: str, posts: list[Labelled]) -> Tagger:
    run, started = RUNS[name], time.process_time()
    training = Training(epochs=run.epochs, encoder=run.encoder, report=lambda line: print(line, file=sys.stderr))
    tagger = train([post.example() for post in posts], run.tagger, training)
    print(f"{name:18}trained in {(time.process_time() - started) / 60:.1f} CPU minutes", flush=True)
    return tagger


if __name__ == "__main__":
    for name in sys.argv[1:] or RUNS:
        parts = parts_of(RUNS[name].sets)
        measure(name, fit(name, parts["train"]), parts)
