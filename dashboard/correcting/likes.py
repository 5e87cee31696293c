"""The other places in a case to which one correction applies."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from dashboard.bulk import batches
from dashboard.correcting.intents import Intent, Old
from dashboard.marks import Marked, Part, marked_posts, text_of
from dashboard.models import Post, Span
from dashboard.search.mentions import posts_that_may_say
from dashboard.wording import label_name
from extraction.document import Document
from extraction.errors import InputError

MOST_PLACES, MOST_POSTS = 200, 2000
_CONTEXT = 70


class Like(NamedTuple):
    intent: Intent
    # The spans that are there now.
    spans: list[Span]

    @property
    def key(self) -> str:
        change = self.intent.change
        return f"{change.post.pk}:{change.part}:{change.start}"

    @property
    def labels(self) -> list[str]:
        return [label_name(span.label) for span in self.spans]

    @property
    def context(self) -> tuple[str, str, str]:
        post, part, start, end = self.intent.change[:4]
        text = text_of(post, part)
        before, after = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0]
        return (
            "…" * (len(before) > _CONTEXT) + before[-_CONTEXT:],
            text[start:end],
            after[:_CONTEXT] + "…" * (len(after) > _CONTEXT),
        )


class Likes(NamedTuple):
    places: list[Like]
    # False when a limit was reached, so that there may be more.
    complete: bool


def find_likes(model: Intent, among: Collection[int] | None = None) -> Likes:
    """None lies in a fully reviewed post or on corrected words. Of reposts one is given, as it stands for the rest."""
    pattern, case = _Pattern(model), model.change.post.case
    posts = posts_that_may_say(case, pattern.words) if among is None else case.posts.filter(pk__in=among)
    if model.old:
        posts = posts.filter(Exists(Span.objects.filter(post=OuterRef("pk"), label=model.old.label)))
    posts = posts.filter(superseded=False).exclude(depth=Post.Depth.UNREAD).order_by("-is_offer", "-depth", "pk")
    ids = list(posts.values_list("pk", flat=True)[: MOST_POSTS + 1])
    places = list(islice(_in_posts(pattern, ids[:MOST_POSTS]), MOST_PLACES + 1))
    return Likes(places[:MOST_PLACES], len(ids) <= MOST_POSTS and len(places) <= MOST_PLACES)


def _in_posts(pattern: "_Pattern", ids: list[int]) -> Iterator[Like]:
    read: set[tuple[str, str, str]] = set()
    for batch in batches(ids, 250):
        posts = Post.objects.select_related("thread", "account").in_bulk(batch)
        marked = marked_posts(pattern.model.change.post.case, list(posts.values()))
        spans: defaultdict[tuple[int, str], list[Span]] = defaultdict(list)
        for span in Span.objects.filter(post__in=batch).only("post", "part", "start", "end", "label"):
            spans[span.post_id, span.part].append(span)
        for post in map(posts.__getitem__, batch):
            marks = marked.get(post.pk, Marked())
            for part in [Part.TITLE, Part.BODY] if post.opens_thread else [Part.BODY]:
                if not marks.reviewed_in and (key := (post.digest, part, text_of(post, part))) not in read:
                    read.add(key)
                    yield from pattern.likes(post, part, spans[post.pk, part], marks)


class _Pattern:
    """The word forms of a correction, and of the span that it replaces."""

    def __init__(self, model: Intent) -> None:
        change, self.model, self._document = model.change, model, cache(Document)
        if change.part == Part.LINK:
            raise InputError("A link's target is corrected one post at a time.")
        document = Document(text_of(change.post, change.part))
        places = [(change.start, change.end), *([model.old[:2]] if model.old else [])]
        if any(start not in document.tokens.starts or end not in document.tokens.ends for start, end in places):
            raise InputError("Only a correction of whole words can be applied to others.")
        tokens = [document.tokens_of(*place) for place in places]
        first, last = min(one.start for one in tokens), max(one.stop for one in tokens)
        self._stems = document.stems[first:last]
        self._within = [(one[0] - first, one[-1] - first) for one in tokens]
        self.words = document.text[document.tokens.starts[first] : document.tokens.ends[last - 1]]

    def likes(self, post: Post, part: str, spans: list[Span], marked: Marked) -> Iterator[Like]:
        document, size, free_from = self._document(text_of(post, part)), len(self._stems), 0
        _, starts, ends = document.tokens
        for at, stem in enumerate(document.stems):
            if at < free_from or stem != self._stems[0] or document.stems[at : at + size] != self._stems:
                continue
            start, end = starts[at], ends[at + size - 1]
            new, *old = [(starts[at + first], ends[at + last]) for first, last in self._within]
            intent = Intent(
                self.model.change._replace(post=post, part=part, start=new[0], end=new[1]),
                Old(*old[0], self.model.old.label) if self.model.old else None,
            )
            there = [span for span in spans if span.start < end and start < span.end]
            # A longer span means something else by these words.
            within = all(start <= span.start and span.end <= end for span in there)
            if within and _is_needed(intent, there) and not marked.touches(part, start, end):
                free_from = at + size
                yield Like(intent, there)


def _is_needed(intent: Intent, spans: list[Span]) -> bool:
    change, there = intent.change, [(span.start, span.end, span.label) for span in spans]
    if intent.old:
        return intent.old in there
    if not change.label:
        return bool(there)
    return bool(change.value or change.stance) or (change.start, change.end, change.label) not in there
