"""What corrections teach: `python -m benchmarks.retraining [ORDER:POSTS ...]`, such as `queue:25 random:50`.

The real adverts are cut into five folds by seller. For each, the shipped model is improved with so many of the other
folds' posts, taken at random or from the review queue, and scored on that fold.
"""

import random
import sys
import time

from benchmarks.common import LANGUAGES, OWN_DATA, real_adverts, scores_of
from extraction.extractor import Extractor, load_extractor
from extraction.spans import Span
from extraction.taggers.base import Example, Training
from extraction.taggers.store import Model
from extraction.training.corpus import read_inline, split_corpus
from extraction.training.folds import assign_folds
from extraction.training.intervals import difference_interval
from extraction.training.picking import Candidate, pick_for_review
from extraction.training.scoring import score

_FOLDS = 5
_RUNS = ("random:10", "random:25", "random:50", "random:75", "queue:25")


def in_order(order: str, pool: list[Example], seed: int) -> list[Example]:
    if order == "random":
        return random.Random(seed).sample(pool, len(pool))
    found = load_extractor().read([example.document.text for example in pool])
    candidates = [Candidate(one.document.text, one.group, spans) for one, spans in zip(pool, found, strict=True)]
    return [pool[pick.number] for pick in pick_for_review(candidates)]


def measure(order: str, count: int) -> None:
    posts, shipped, corpus = real_adverts()["all"], load_extractor(), split_corpus()
    examples, replay = [post.example() for post in posts], [post.example() for post in corpus.replayed]
    folds = assign_folds(examples, _FOLDS, 0)
    found: dict[int, list[Span]] = {}
    spans, seconds = 0, 0.0
    for fold in range(_FOLDS):
        taught = in_order(order, [one for one, holder in zip(examples, folds, strict=True) if holder != fold], fold)
        started = time.process_time()
        improved = Extractor(Model(shipped.tagger.improved(taught[:count], replay, Training(fold)), ""))
        seconds += time.process_time() - started
        spans += sum(len(example.spans) for example in taught[:count])
        held = [number for number, holder in enumerate(folds) if holder == fold]
        found |= dict(zip(held, improved.read_raw([posts[number].text for number in held]), strict=True))
    gold, after = [post.spans for post in posts], [found[number] for number in range(len(posts))]
    before = shipped.read_raw([post.text for post in posts])
    low, high = difference_interval(gold, after, before, [example.group for example in examples]) or (0, 0)
    print(f"{order}:{count}, {spans // _FOLDS} spans, {seconds / _FOLDS:.0f} CPU s each")
    print(f"  all {score(gold, before).micro.muc_f2:.3f} to {score(gold, after).micro.muc_f2:.3f}", end=", ")
    print(f"95% interval of the gain {low:+.3f} to {high:+.3f}")
    for language in LANGUAGES:
        own = [number for number, post in enumerate(posts) if post.fields["lang"] == language]
        print(f"  {language} {score([gold[n] for n in own], [after[n] for n in own]).micro.muc_f2:.3f}")
    for name, other in (
        ("underground posts", list(read_inline(OWN_DATA / "underground.txt"))),
        ("corpus", corpus.checked),
    ):
        old, new = (scores_of(extractor, other).micro.muc_f2 for extractor in (shipped, improved))
        print(f"  {name}, last fold: {old:.3f} to {new:.3f}", flush=True)


if __name__ == "__main__":
    for run in sys.argv[1:] or _RUNS:
        measure(run.split(":")[0], int(run.split(":")[1]))
