"""A case's corrections as labelled posts, for retraining and for export."""

from collections.abc import Iterator

from dashboard.bulk import batches
from dashboard.marks import Marked, Part, marked_posts
from dashboard.models import Case, Correction, Post
from extraction.spans import Span, by_start
from extraction.text.markup import clean
from extraction.training.labelled import Labelled


def lessons(case: Case) -> list[Labelled]:
    """One for each corrected body or title, however often it was posted. Only a fully reviewed body is not partial."""
    corrected = Correction.objects.filter(edit__case=case, edit__undoing=None).values_list("post", flat=True)
    found: dict[tuple[str, str], Labelled] = {}
    for ids in batches(sorted(set(corrected)), 1000):
        posts = list(Post.objects.filter(pk__in=ids).select_related("thread", "account__source").order_by("pk"))
        marked = marked_posts(case, posts)
        for post in posts:
            for key, lesson in _of_post(post, marked[post.pk]):
                found.setdefault(key, lesson)
    return list(found.values())


def _of_post(post: Post, marked: Marked) -> Iterator[tuple[tuple[str, str], Labelled]]:
    seller = f"{post.account.source.name}/{post.account.name}" if post.account else ""
    fields = {key: value for key, value in {"seller": seller, "lang": post.languages[:2]}.items() if value}
    for part, text in ((Part.BODY, post.raw), (Part.TITLE, post.thread.title)):
        complete = part == Part.BODY and bool(marked.reviewed_in)
        if not (marked.marks[part] or complete):
            continue
        to_raw = clean(text).offsets.to_raw if part == Part.BODY else lambda start, end: (start, end)
        spans = [
            Span(
                *to_raw(*mark[:2]), mark.label, value=mark.value, details={"stance": mark.stance} if mark.stance else {}
            )
            for mark in marked.marks[part]
            if mark.label
        ]
        cleared = sorted(to_raw(*mark[:2]) for mark in marked.marks[part] if not mark.label and not complete)
        name = post.citation if part == Part.BODY else f"{post.citation} title"
        key = post.digest if part == Part.BODY else text
        yield (part, key), Labelled(name, text, sorted(spans, key=by_start), fields, not complete, cleared)
