"""Fits the linear judges: relevance, a post's role, and a use's stance."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from extraction.extractor import Extractor
from extraction.linear import Linear
from extraction.sellers.relevance import relevance_features
from extraction.sellers.roles import BUYER, OTHER, SELLER, Speech, role_features
from extraction.text.markup import clean
from extraction.text.readable import blank_regions
from extraction.training.labelled import Labelled
from extraction.values.lines import split_lines
from extraction.values.normalise import name_spans
from extraction.values.stance import FORBIDDEN, stance_features

_ROLE_OF_KIND = {"bulletproof": SELLER, "ordinary": SELLER, "landing": SELLER, "buyer": BUYER, "goods": OTHER, "talk": OTHER, "reply": OTHER}
_SMALLEST_WEIGHT = 0.01


def fit_stance_judges(corpus: Sequence[Labelled], folder: Path) -> None:
    rows = []
    for post in corpus:
        document, spans, _ = post.example()
        name_spans(document.text, spans)
        for span, features in stance_features(document.text, split_lines(document.text, spans)):
            rows.append((dict.fromkeys(features, 1.0), span.details.get("stance")))
    _fit([(features, bool(stance)) for features, stance in rows], 0.3).save(folder / "stated.json")
    _fit([(features, stance == FORBIDDEN) for features, stance in rows if stance], 0.5).save(folder / "forbidden.json")


def fit_seller_judges(corpus: Sequence[Labelled], titled: Sequence[Labelled], extractor: Extractor, folder: Path) -> None:
    """`titled` are the posts of data/roles, whose first line is their thread's title. A seller's bump in the corpus
    says too little without its thread, and is left out."""
    posts = [(*post.text.partition("\n")[::2], post.fields["opens"] == "yes", post.fields["role"], post.fields["topic"] == "hosting") for post in titled]
    for post in corpus:
        kind = post.fields["kind"]
        if kind in _ROLE_OF_KIND:
            posts.append(("", post.text, kind not in ("reply", "talk"), _ROLE_OF_KIND[kind], kind not in ("goods", "talk")))
    titles, bodies, opens, roles, on_topic = zip(*posts, strict=True)
    texts = [blank_regions(readable.text, readable.regions) for readable in map(clean, bodies)]
    wordings = (dict.fromkeys(relevance_features(*pair), 1.0) for pair in zip(titles, texts, strict=True))
    _fit(zip(wordings, on_topic, strict=True), 0.3).save(folder / "relevant.json")
    speeches = map(Speech, texts, extractor.read(texts), titles, extractor.read(titles), opens)
    features = list(map(role_features, speeches))
    for name in (SELLER, BUYER):
        _fit(zip(features, (role == name for role in roles), strict=True), 10).save(folder / f"{name}.json")


def _fit(rows: Iterable[tuple[Mapping[str, float], bool]], looseness: float) -> Linear:
    features, answers = zip(*rows, strict=True)
    counts = Counter(name for row in features for name in row)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([{name: row[name] for name in sorted(row) if counts[name] > 1} for row in features])
    fitted = LogisticRegression(C=looseness, max_iter=1000).fit(matrix, answers)
    weights = zip(vectorizer.feature_names_, fitted.coef_[0].tolist(), strict=True)
    kept = {name: round(weight, 3) for name, weight in weights if abs(weight) >= _SMALLEST_WEIGHT}
    return Linear(round(float(fitted.intercept_[0]), 3), kept)
