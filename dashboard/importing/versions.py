"""Which version of an edited post is the current one."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Max

from dashboard.bulk import update_rows
from dashboard.models import Account, Post


def settle_versions(identities: Collection[str]) -> None:
    """The one that arrived last, unless the dates show it to be the older."""
    versions: defaultdict[str, list[Post]] = defaultdict(list)
    stored = Post.objects.filter(identity__in=identities).only("account", "identity", "date", "captured", "superseded")
    for row in stored.annotate(seen_again=Max("sightings__captured")).order_by("pk"):
        row.captured = max(filter(None, [row.captured, row.seen_again]), default=None)
        versions[row.identity].append(row)
    changed = []
    for posts in versions.values():
        current = posts[0]
        for post in posts[1:]:
            current = current if _is_older(post, current) else post
        for post in posts:
            if post.superseded == (post is current):
                post.superseded = post is not current
                changed.append(post)
    update_rows(changed, ["superseded"])
    Account.objects.filter(pk__in={post.account_id for post in changed if post.account_id}).update(needs_decision=True)


def _is_older(post: Post, other: Post) -> bool:
    if post.captured and other.captured and post.captured != other.captured:
        return post.captured < other.captured
    return bool(post.date and other.date and post.date < other.date)
