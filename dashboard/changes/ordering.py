"""The order in which posts and their edits were written."""

from collections.abc import Iterable
from datetime import UTC, datetime

from dashboard.models import Post

_UNDATED = datetime.max.replace(tzinfo=UTC)


def as_they_came(posts: Iterable[Post]) -> list[Post]:
    """An edit keeps its post's date, but was made after everything in the upload that held the version before it."""
    posts = sorted(posts, key=lambda post: (not post.superseded, post.captured or post.date or _UNDATED, post.pk))
    latest: dict[int, datetime] = {}
    for post in posts:
        if post.date:
            latest[post.upload_id] = max(post.date, latest.get(post.upload_id, post.date))
    moments: dict[int, datetime] = {}
    ranks: dict[int, tuple[int, int]] = {}
    versions: dict[str, Post] = {}
    for post in posts:
        moment, ranks[post.pk] = post.date or _UNDATED, (0, post.pk)
        if earlier := versions.get(post.identity):
            saved = latest.get(earlier.upload_id, moment) if earlier.upload_id != post.upload_id else moment
            moment = max(moment, saved, moments[earlier.pk])
            ranks[post.pk] = ranks[earlier.pk][0] + 1, post.pk
        moments[post.pk], versions[post.identity] = moment, post
    return sorted(posts, key=lambda post: (moments[post.pk], ranks[post.pk]))
