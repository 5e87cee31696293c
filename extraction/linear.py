"""A logistic regression over named features, stored as JSON. It serves the small yes-or-no judgements."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from operator import mul
from pathlib import Path

from extraction.paths import JUDGES


@dataclass(frozen=True)
class Linear:
    bias: float
    weights: dict[str, float]

    def probability(self, features: Iterable[str]) -> float:
        return _sigmoid(self.bias + math.fsum(map(self.weights.get, features, repeat(0.0))))

    def weighted_probability(self, features: Mapping[str, float]) -> float:
        weights = map(self.weights.get, features, repeat(0.0))
        return _sigmoid(self.bias + math.fsum(map(mul, weights, features.values())))

    def save(self, path: Path) -> None:
        stored = {"bias": self.bias, "weights": self.weights}
        path.write_text(json.dumps(stored, ensure_ascii=False, sort_keys=True), encoding="utf-8")


def _sigmoid(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


@cache
def judge(name: str) -> Linear:
    return Linear(**json.loads((JUDGES / f"{name}.json").read_bytes()))
