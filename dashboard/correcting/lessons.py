"""What a case teaches, as labelled posts: its corrections, and examples of its own terms."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from dashboard.bulk import batches
from dashboard.lexicon.terms import word_forms, words_of
from dashboard.marks import Marked, Part, marked_posts
from dashboard.models import Case, Correction, Post
from dashboard.models import Span as StoredSpan
from extraction.amending import LEXICON_TAGGER, PERSON, Mark
from extraction.spans import Span, by_start
from extraction.text.markup import clean
from extraction.training.labelled import Labelled

# More would only teach that one word again, and drown the corrections.
POSTS_A_TERM = 5


class Lesson(NamedTuple):
    post: Post
    part: str
    # Those of people, whose offsets index the readable text.
    marked: Marked
    labelled: Labelled


def lessons(case: Case) -> list[Labelled]:
    """One for each corrected body or title, however often it was posted, and for each spelling of the case's own a few
    posts in which it made a span. Only a fully reviewed body is not partial."""
    return _teaching(lessons_with_posts(case, term_examples(case)))


def lessons_with_posts(case: Case, examples: dict[str, list[StoredSpan]]) -> Iterator[Lesson]:
    """Also those that teach a tagger nothing, as only a link in them was corrected."""
    corrected = set(Correction.objects.filter(edit__case=case, edit__undoing=None).values_list("post", flat=True))
    illustrating = {span.post_id for spans in examples.values() for span in spans}
    seen = set()
    for ids in batches([*sorted(corrected), *sorted(illustrating - corrected)], 1000):
        posts = Post.objects.select_related("thread", "account__source").in_bulk(ids)
        marked = marked_posts(case, list(posts.values()))
        for post in map(posts.__getitem__, ids):
            parts = {Part.BODY: "", Part.TITLE: post.thread.title} if post.pk in corrected else {Part.BODY: ""}
            for part, title in parts.items():
                key = part, title, post.digest
                if key not in seen and (lesson := _lesson(post, part, marked.get(post.pk, Marked()), examples)):
                    seen.add(key)
                    yield lesson


def term_examples(case: Case) -> dict[str, list[StoredSpan]]:
    """Spans by their post's digest. Providers' offers are taken first."""
    spellings = case.terms.exclude(term="").values_list("label", "spelling")
    if not (wanted := {(label, word_forms(words_of(spelling))): POSTS_A_TERM for label, spelling in spellings}):
        return {}
    made = StoredSpan.objects.filter(post__case=case, post__stale=0, part=Part.BODY, tagger=LEXICON_TAGGER)
    in_order = made.select_related("post").order_by("-post__is_offer", "post", "start").iterator()
    examples: dict[str, list[StoredSpan]] = {}
    for post, spans in groupby(in_order, attrgetter("post")):
        spelled = [(span, (span.label, word_forms(span.words))) for span in spans]
        if post.digest not in examples and (needed := {key for _, key in spelled if wanted.get(key)}):
            examples[post.digest] = [span for span, key in spelled if key in needed]
            wanted.update({key: wanted[key] - 1 for key in needed})
    return examples


def _teaching(found: Iterable[Lesson]) -> list[Labelled]:
    return [lesson.labelled for lesson in found if lesson.labelled.teaches]


def _lesson(post: Post, part: str, marked: Marked, examples: dict[str, list[StoredSpan]]) -> Lesson | None:
    is_body, marks = part == Part.BODY, marked.marks[part]
    complete = is_body and bool(marked.reviewed_in)
    if is_body and not complete:
        marks = marks + _unopposed(examples.get(post.digest, []), post, marked)
    if not (marks or complete or (is_body and marked.marks[Part.LINK])):
        return None
    text = post.raw if is_body else post.thread.title
    to_raw = clean(text).offsets.to_raw if is_body else lambda start, end: (start, end)
    spans = [_span(mark, to_raw(*mark[:2])) for mark in marks if mark.label]
    cleared = sorted(to_raw(*mark[:2]) for mark in marks if not mark.label and not complete)
    seller = f"{post.account.source.name}/{post.account.name}" if post.account else ""
    fields = {key: value for key, value in {"seller": seller, "lang": post.languages[:2]}.items() if value}
    name = post.citation if is_body else f"{post.citation} title"
    return Lesson(post, part, marked, Labelled(name, text, sorted(spans, key=by_start), fields, not complete, cleared))


def _unopposed(examples: list[StoredSpan], post: Post, marked: Marked) -> list[Mark]:
    """A repost's spans are used only where its readable text is the very same."""
    return [
        Mark(span.start, span.end, span.label, span.value, tagger=LEXICON_TAGGER)
        for span in examples
        if span.post.text == post.text and not marked.touches(Part.BODY, span.start, span.end)
    ]


def _span(mark: Mark, place: tuple[int, int]) -> Span:
    tagger = "" if mark.tagger == PERSON else mark.tagger
    return Span(*place, mark.label, 1.0, tagger, mark.value, {"stance": mark.stance} if mark.stance else {})
