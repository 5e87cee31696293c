"""The dictionary of Russian word forms."""

from functools import cache
from typing import Any


@cache
def russian_analyser() -> Any:
    from pymorphy3 import MorphAnalyzer  # slow to load, and an import does without it

    return MorphAnalyzer()
