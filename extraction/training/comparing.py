"""Cross-validates several taggers on the same folds (Oonk 6.9)."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.extractor import Extractor
from extraction.spans import Span
from extraction.taggers.dictionary import DictionaryTagger
from extraction.taggers.rules import RuleTagger
from extraction.taggers.store import Model
from extraction.taggers.turns import combine
from extraction.training.choosing import choose_turns
from extraction.training.folds import Fold, cut_folds
from extraction.training.intervals import posts_by_seller
from extraction.training.labelled import Labelled
from extraction.training.scoring import score
from extraction.training.train import train
from extraction.training.variants import ENSEMBLE, Variant

_CURVE_SHARES = (0.125, 0.25, 0.5)


class CurvePoint(NamedTuple):
    posts: int
    muc_f2: float


@dataclass
class Outcome:
    """What a tagger found in the posts that it had not seen, by post number, and what each fold cost."""

    found: dict[int, list[Span]] = field(default_factory=dict)
    training_seconds: list[float] = field(default_factory=list)
    reading_cpu_seconds: list[float] = field(default_factory=list)
    curve: list[CurvePoint] = field(default_factory=list)

    def spans(self, numbers: Sequence[int]) -> list[list[Span]]:
        return [self.found[number] for number in numbers]


class Comparison:
    def __init__(self, posts: Sequence[Labelled], fold_count: int, by_seller: bool, seed: int) -> None:
        self.posts, self.by_seller, self.seed = posts, by_seller, seed
        examples = [post.example() for post in posts]
        self.groups = [example.group for example in examples]
        self._teaching = {number for number, example in enumerate(examples) if example.spans}
        self.outcomes: dict[str, Outcome] = {}
        self.folds = cut_folds(examples, fold_count, seed, by_seller)

    def gold(self, numbers: Sequence[int]) -> list[list[Span]]:
        return [self.posts[number].spans for number in numbers]

    def cross_validate(self, variants: Sequence[Variant]) -> None:
        # Otherwise the first tagger would be timed loading the lexicons and filling the caches that all share.
        for tagger in (RuleTagger(), DictionaryTagger()):
            Extractor(Model(tagger, tagger.name)).read_raw([post.text for post in self.posts])
        # Fold by fold, so that a tagger that cannot be trained says so early.
        for position, fold in enumerate(self.folds, 1):
            for variant in variants:
                variant.training.report(f"fold {position} of {len(self.folds)}")
                self._try(variant, fold, self.outcomes.setdefault(variant.name, Outcome()))

    def add_ensemble(self) -> None:
        """Each fold's turns are chosen on the other folds. Its cost is a ceiling: that of all the candidates."""
        members = self.outcomes
        ensemble = Outcome()
        for position, (seen, held) in enumerate(self.folds):
            ensemble.training_seconds.append(sum(one.training_seconds[position] for one in members.values()))
            ensemble.reading_cpu_seconds.append(sum(one.reading_cpu_seconds[position] for one in members.values()))
            turns = choose_turns({name: member.spans(seen) for name, member in members.items()}, self.gold(seen))
            combined = combine({name: member.spans(held) for name, member in members.items()}, turns)
            ensemble.found.update(zip(held, combined, strict=True))
        self.outcomes[ENSEMBLE] = ensemble

    def add_curves(self, variants: Sequence[Variant]) -> None:
        """Scores on the first fold, after training on ever more of its training sellers."""
        seen, held = self.folds[0]
        sellers = posts_by_seller([self.groups[number] for number in seen])
        random.Random(self.seed).shuffle(sellers)
        for count in sorted({round(share * len(sellers)) for share in (*_CURVE_SHARES, 1)}):
            part = sorted(seen[position] for seller in sellers[:count] for position in seller)
            if self._teaching.isdisjoint(part):
                continue
            for variant in variants:
                outcome = trial = self.outcomes[variant.name]
                if part != seen:
                    variant.training.report(f"learning curve, {len(part)} of {len(seen)} posts")
                    self._try(variant, Fold(part, held), trial := Outcome())
                outcome.curve.append(CurvePoint(len(part), score(self.gold(held), trial.spans(held)).micro.muc_f2))

    def _try(self, variant: Variant, fold: Fold, outcome: Outcome) -> None:
        # Fresh examples, as a document keeps the groundwork that an earlier tagger paid for.
        examples = [self.posts[number].example() for number in fold.seen]
        started = time.perf_counter()
        extractor = Extractor(Model(train(examples, variant.tagger, variant.training), variant.name))
        outcome.training_seconds.append(time.perf_counter() - started)
        started = time.process_time()
        found = extractor.read_raw([self.posts[number].text for number in fold.held])
        outcome.reading_cpu_seconds.append(time.process_time() - started)
        outcome.found.update(zip(fold.held, found, strict=True))
