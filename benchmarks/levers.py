"""What each part of the model adds, on real adverts. Each row trains a model: `python -m benchmarks.levers PART ...`.

curve      the corpus at doubling sizes, plotted to docs/images/learning-curve.svg
ablations  the network with one ingredient taken away
members    each tagger alone, label by label, and the turns that the study half would choose
"""

import math
import random
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any
from unittest.mock import patch

import numpy as np
import torch

from benchmarks.common import LANGUAGES, ROOT, real_adverts, scores_of
from extraction.document import Document
from extraction.extractor import Extractor
from extraction.paths import SHIPPED_MODEL
from extraction.taggers.base import Example, Tagger, Training
from extraction.taggers.cnn import CnnTagger
from extraction.taggers.cnn.subwords import Subwords
from extraction.taggers.registry import tagger_class
from extraction.taggers.store import Model, load_model
from extraction.training.augment import Augmenter
from extraction.training.choosing import choose_turns
from extraction.training.corpus import read_corpus
from extraction.training.scoring import score
from extraction.training.shipped import fit_shipped

# Shorter than the shipped model's training, so that a row takes minutes.
_EPOCHS = 10
_ABLATION_SHARE = 1 / 4


def corpus_share(share: float) -> list[Example]:
    posts = read_corpus()
    random.Random(0).shuffle(posts)
    return [post.example() for post in posts[: round(share * len(posts))]]


def report(name: str, tagger: Tagger) -> dict[str, float]:
    extractor, adverts = Extractor(Model(tagger, name)), real_adverts()
    figures = {part: scores_of(extractor, posts).micro.muc_f2 for part, posts in adverts.items()}
    figures |= {language: scores_of(extractor, adverts["all"], language).micro.muc_f2 for language in LANGUAGES}
    print(f"{name:28}" + "  ".join(f"{part} {figure:.3f}" for part, figure in figures.items()), flush=True)
    return figures


def curve() -> None:
    points = {}
    for share in (1 / 16, 1 / 8, 1 / 4, 1 / 2):
        examples = corpus_share(share)
        spans = sum(len(example.spans) for example in examples)
        # A small corpus needs more passes to be learned at all.
        training = Training(epochs=round(_EPOCHS / share**0.35))
        points[spans] = report(f"{spans:,} spans", fit_shipped(Subwords.load(SHIPPED_MODEL), examples, training))
    spans = sum(len(example.spans) for example in corpus_share(1))
    points[spans] = report(f"{spans:,} spans (shipped)", load_model(SHIPPED_MODEL).tagger)
    (ROOT / "docs" / "images" / "learning-curve.svg").write_text(_plot(points))


def _plot(points: dict[int, dict[str, float]]) -> str:
    def x(spans: int) -> int:
        return round(70 + 380 * math.log(spans / min(points)) / math.log(max(points) / min(points)))

    def y(figure: float) -> int:
        return round(20 + (0.9 - figure) * 1600)

    parts = [
        '<rect width="560" height="280" fill="white"/>',
        '<text x="260" y="272" text-anchor="middle">spans in the corpus</text>',
    ]
    for level in (0.78, 0.82, 0.86, 0.9):
        parts.append(f'<path d="M50 {y(level)}H460" stroke="#ddd"/><text x="14" y="{y(level) + 4}">{level:.2f}</text>')
    parts += [f'<text x="{x(spans)}" y="252" text-anchor="middle">{spans:,}</text>' for spans in points]
    for part, dashes, nudge in (("study half", "none", -2), ("held-out half", "5 4", 12)):
        line = " ".join(f"{x(spans)},{y(figures[part])}" for spans, figures in points.items())
        parts.append(
            f'<polyline points="{line}" fill="none" stroke="#1a5ca3" stroke-width="2" stroke-dasharray="{dashes}"/>'
        )
        parts.append(f'<text x="464" y="{y(points[max(points)][part]) + nudge}">{part}</text>')
    frame = (
        'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 560 280" width="560" font-family="sans-serif" font-size="12"'
    )
    return f"<svg {frame}>\n" + "\n".join(parts) + "\n</svg>\n"


def _without_crf(_: Any, emissions: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.cross_entropy(emissions, tags)


def ablations() -> None:
    shipped = Subwords.load(SHIPPED_MODEL)
    blank = Subwords(shipped.pieces, np.zeros_like(shipped.vectors))
    rows: Sequence[tuple[str, Subwords, AbstractContextManager[Any]]] = [
        ("everything", shipped, nullcontext()),
        ("no pretrained vectors", blank, nullcontext()),
        ("no lexicon features", shipped, patch.object(Document, "matches", [])),
        ("no augmentation", shipped, patch.object(Augmenter, "vary", lambda _, example: example)),
        ("no CRF loss", shipped, patch("extraction.taggers.cnn.trainer.crf_loss", _without_crf)),
    ]
    for name, subwords, change in rows:
        with change:
            report(name, fit_shipped(subwords, corpus_share(_ABLATION_SHARE), Training(epochs=_EPOCHS)))


def members() -> None:
    taggers: list[Tagger] = [CnnTagger.load(SHIPPED_MODEL)]
    taggers += [
        tagger_class(name).fit(corpus_share(_ABLATION_SHARE), Training())
        for name in ("hybrid-crf", "rules", "dictionary")
    ]
    study = [post.example() for post in real_adverts()["study half"]]
    proposals = {tagger.name: tagger.tag([example.document for example in study]) for tagger in taggers}
    gold = [example.spans for example in study]
    scores = {name: score(gold, found).labels for name, found in proposals.items()}
    print(f"{'study half':16}" + "".join(f"{name:>12}" for name in scores))
    for label in scores["cnn"]:
        print(f"{label:16}" + "".join(f"{labels[label].muc_f2:12.3f}" for labels in scores.values()))
    print("Chosen:", choose_turns(proposals, gold))
    for tagger in taggers:
        report(f"{tagger.name} alone", tagger)


if __name__ == "__main__":
    torch.set_num_threads(1)
    for name in sys.argv[1:] or sys.exit(__doc__):
        {"curve": curve, "ablations": ablations, "members": members}[name]()
