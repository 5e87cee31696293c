"""The taggers of a comparison, each with one choice of options."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from extraction.errors import InputError
from extraction.taggers.base import Training
from extraction.taggers.registry import tagger_class

ENSEMBLE = "ensemble"
QUICK_TAGGERS = ("baseline", "dictionary", "rules", "maxent", "crf", "hybrid-crf", ENSEMBLE)


class Variant(NamedTuple):
    name: str
    tagger: str
    training: Training


def plan_variants(
    taggers: Sequence[str], training: Training, sequences: Sequence[str] = (), preprocess: Sequence[Sequence[str]] = ()
) -> list[Variant]:
    """One variant for each combination of the choices that a tagger takes. The ensemble is made from them later."""
    # Each choice, under the words that tell its variant from the others.
    choices: dict[str, dict[str, Any]] = {
        "sequence": {sequence: sequence for sequence in sequences},
        "preprocess": {"+".join(steps) or "no preprocessing": tuple(steps) for steps in preprocess},
        "vectors": {"": None, "vectors": training.vectors} if training.vectors else {},
    }
    options = {tagger: tagger_class(tagger).options for tagger in taggers if tagger != ENSEMBLE}
    given = training.options_given().union(option for option in choices if choices[option])
    if unused := given.difference(*options.values()):
        raise InputError(f"None of the chosen taggers takes --{min(unused).replace('_', '-')}.")
    variants = []
    for tagger, taken in options.items():
        varied = [option for option in choices if choices[option] and option in taken]
        for combination in product(*(choices[option] for option in varied)):
            chosen = dict(zip(varied, combination, strict=True))
            marks = ", ".join(words for option, words in chosen.items() if words and len(choices[option]) > 1)
            values = {option: choices[option][words] for option, words in chosen.items()}
            name = f"{tagger} ({marks})" if marks else tagger
            variants.append(Variant(name, tagger, replace(training, **values).only(taken).reporting_as(name)))
    if ENSEMBLE in taggers and len(variants) < 2:
        raise InputError("The ensemble is made from the other taggers in the comparison. Name at least two more.")
    return variants
