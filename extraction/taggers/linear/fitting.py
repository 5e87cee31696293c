"""Fits a linear tagger's weights with CRFsuite, and reads them out as arrays."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

import numpy as np
import pycrfsuite
from sklearn_crfsuite import CRF

from extraction.taggers.base import Training
from extraction.taggers.linear.tagger import WIDEST_REACH, Features, LinearTagger
from extraction.taggers.sequence.known import numbered
from extraction.taggers.sequence.source import Learned

_ITERATIONS = 80
_REPORT_EVERY = 20
_UNSEEN = -100


def fit_weights(
    method: type[LinearTagger], sequences: Iterable[tuple[Features, list[int]]], tags: int, training: Training
) -> Learned:
    # CRFsuite gets numbers for names, as its listing of the weights cannot be read back when names are any text.
    codes: defaultdict[tuple[str, int], str] = defaultdict(map(str, count()).__next__)
    tokens: list[list[list[str]]] = []
    answers: list[list[str]] = []
    for features, own_tags in sequences:
        seen, named = _with_neighbours(features, method.reach, codes), list(map(str, own_tags))
        tokens += [seen] if method.chained else [[token] for token in seen]
        answers += [named] if method.chained else [[tag] for tag in named]
    training.report(f"Fitting {len(codes):,} features on {sum(map(len, answers)):,} tokens")
    crf = _fit(method, tokens, answers, training)
    names = list(codes)
    rows = numbered(sorted({"bias", *(names[int(code)][0] for code, _ in crf.state_features_)}), first=1)
    weights = np.zeros((len(rows) + 1, 2 * WIDEST_REACH + 1, tags), np.float32)
    for (code, tag), weight in crf.state_features_.items():
        feature, step = names[int(code)]
        weights[rows[feature], WIDEST_REACH + step, int(tag)] = weight
    # A tag that the data never had has no weights, which would pass for an even chance.
    weights[rows["bias"], WIDEST_REACH, sorted(set(range(tags)) - set(map(int, crf.classes_)))] = _UNSEEN
    transitions = np.zeros((tags, tags), np.float32)
    for (before, after), weight in crf.transition_features_.items():
        transitions[int(before), int(after)] = weight
    return {"features": list(rows), "weights": weights, "transitions": transitions}


def _with_neighbours(
    tokens: Features, reaches: Mapping[str, int], codes: Mapping[tuple[str, int], str]
) -> list[list[str]]:
    seen: list[list[str]] = [[] for _ in tokens]
    for position, features in enumerate(tokens):
        for feature in features:
            reach = reaches.get(feature.partition("=")[0], 1)
            for other in range(max(0, position - reach), min(len(tokens), position + reach + 1)):
                seen[other].append(codes[feature, other - position])
    return seen


def _fit(
    method: type[LinearTagger], tokens: list[list[list[str]]], answers: list[list[str]], training: Training
) -> Any:
    iterations = training.epochs or _ITERATIONS

    class Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
        def message(self, line: str) -> None:
            if self.logparser.feed(line) == "iteration" and self.logparser.last_iteration["num"] % _REPORT_EVERY == 0:
                training.report(
                    "Pass {num} of {0}: loss {loss:.0f}".format(iterations, **self.logparser.last_iteration)
                )

    crf = CRF(c1=method.l1, c2=method.l2, max_iterations=iterations, all_possible_transitions=True, trainer_cls=Trainer)
    return crf.fit(tokens, answers)
