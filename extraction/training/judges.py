"""Fits the linear judges: relevance, a post's role, and a use's stance."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from extraction.extractor import Extractor
from extraction.linear import Linear
from extraction.sellers.relevance import relevance_features
from extraction.sellers.roles import BUYER, OTHER, SELLER, Speech, speech_features
from extraction.taggers.rules import identifier_spans
from extraction.training.labelled import Labelled
from extraction.training.role_posts import RolePost, own_words, titled_post
from extraction.values.lines import split_lines
from extraction.values.normalise import name_spans
from extraction.values.owner_cues import OWN
from extraction.values.ownership import OTHERS, owner_features
from extraction.values.stance import FORBIDDEN, stance_features

# A seller's bump says too little without its thread, and is left out.
_ROLE_OF_KIND = {
    "bulletproof": SELLER,
    "ordinary": SELLER,
    "landing": SELLER,
    "buyer": BUYER,
    "goods": OTHER,
    "talk": OTHER,
    "reply": OTHER,
}
_SMALLEST_WEIGHT = 0.01
_ADVERT_WEIGHT = 0.3
# The corpus is nearly all adverts and has no titles, so it would drown the posts that were written for this question.
_UNTITLED_WEIGHT = 0.25
# Hosting is a far rarer subject in a forum than among the examples.
_ON_TOPIC_WEIGHT = 0.3
_OFF_TOPIC_WEIGHT = 0.2
# So are sellers. This moves their log-odds to where precision and recall balance on real forums.
_SELLER_SHIFT = -1.1
_LOOSENESS = 6


def fit_stance_judges(corpus: Sequence[Labelled], folder: Path) -> None:
    rows = []
    for post in corpus:
        document, spans, *_ = post.example()
        name_spans(document.text, spans)
        for span, features in stance_features(document.text, split_lines(document.text, spans)):
            rows.append((dict.fromkeys(features, 1.0), span.details.get("stance")))
    _fit([(features, bool(stance)) for features, stance in rows], 0.3).save(folder / "stated.json")
    _fit([(features, stance == FORBIDDEN) for features, stance in rows if stance], 0.5).save(folder / "forbidden.json")


def fit_owner_judges(owned: Sequence[Labelled], others: Sequence[Labelled], folder: Path) -> None:
    """`owned` are the posts of data/owners, whose spans are labelled with their owner. The sellers' posts in `others`
    add the ordinary case: with no cue against it, a contact that a seller gives is their own."""
    rows = []
    for post in owned:
        document, marked, *_ = post.example()
        for span, features in owner_features(document.text, identifier_spans(document)):
            owners = [mark.label for mark in marked if mark.start < span.end and span.start < mark.end]
            rows += [(dict.fromkeys(features, 1.0), owner) for owner in owners[:1]]
    weights = [1.0] * len(rows)
    for post in others:
        if post.fields.get("role") == SELLER or _ROLE_OF_KIND.get(post.fields.get("kind", "talk"), SELLER) == SELLER:
            document = post.example().document
            for _, features in owner_features(document.text, identifier_spans(document)):
                if features.isdisjoint(f"{place}={owner}" for place in ("cue", "next cue") for owner in OTHERS):
                    rows.append((dict.fromkeys(features, 1.0), OWN))
                    weights.append(_ADVERT_WEIGHT if "long=True" in features else 1.0)
    _fit([(features, owner != OWN) for features, owner in rows], 0.7, weights).save(folder / "disowned.json")
    for name in OTHERS:
        _fit([(features, owner == name) for features, owner in rows if owner != OWN], 0.5).save(folder / f"{name}.json")


def fit_seller_judges(
    corpus: Sequence[Labelled], titled: Sequence[Labelled], extractor: Extractor, folder: Path
) -> None:
    """`titled` are the posts of data/roles, whose first line is their thread's title."""
    posts = [
        *map(titled_post, titled),
        *(_corpus_post(post) for post in corpus if post.fields["kind"] in _ROLE_OF_KIND),
    ]
    texts, titles = [post.text for post in posts], [post.title for post in posts]
    speeches = map(Speech, texts, extractor.read(texts), titles, extractor.read(titles), (post.opens for post in posts))
    subjects, voices = zip(*map(speech_features, speeches), strict=True)
    on_topic = [post.on_topic for post in posts]
    weights = [post.weight * (_ON_TOPIC_WEIGHT if post.on_topic else 1) for post in posts]
    _fit(zip(map(relevance_features, titles, texts), on_topic, strict=True), 1, weights).save(folder / "relevant.json")
    _fit(zip(subjects, on_topic, strict=True), _LOOSENESS, weights).save(folder / "topic.json")
    # The voice is judged given the subject, so posts on other subjects have little to teach it.
    weights = [post.weight * (1 if post.on_topic else _OFF_TOPIC_WEIGHT) for post in posts]
    for name in (SELLER, BUYER):
        fitted = _fit(zip(voices, (post.role == name for post in posts), strict=True), _LOOSENESS, weights)
        replace(fitted, bias=fitted.bias + (_SELLER_SHIFT if name == SELLER else 0)).save(folder / f"{name}.json")


def _corpus_post(post: Labelled) -> RolePost:
    kind = post.fields["kind"]
    opens, on_topic = kind not in ("reply", "talk"), kind not in ("goods", "talk")
    return RolePost("", own_words(post.text), opens, _ROLE_OF_KIND[kind], on_topic, _UNTITLED_WEIGHT)


def _fit(
    rows: Iterable[tuple[Mapping[str, float], bool]], looseness: float, weights: list[float] | None = None
) -> Linear:
    features, answers = zip(*rows, strict=True)
    counts = Counter(name for row in features for name in row)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        [{name: row[name] for name in sorted(row) if counts[name] > 1} for row in features]
    )
    fitted = LogisticRegression(C=looseness, max_iter=1000).fit(matrix, answers, weights)
    named = zip(vectorizer.feature_names_, fitted.coef_[0].tolist(), strict=True)
    kept = {name: round(weight, 3) for name, weight in named if abs(weight) >= _SMALLEST_WEIGHT}
    return Linear(round(float(fitted.intercept_[0]), 3), kept)
