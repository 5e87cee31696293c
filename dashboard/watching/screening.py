"""Checks each upload against the watchlist, once."""

from itertools import chain

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from dashboard.models import Alert, Job, Post, Screening, Skip, Upload, Watch
from dashboard.watching.findings import News, news_of_providers, news_of_search, news_of_selectors

_MOST_POSTS = 2000
_MOST_FINDINGS = 200


def unscreened(job: Job) -> QuerySet[Upload]:
    """The job's own, and any that was stopped halfway: its posts have now been read, and would not be new again."""
    uploads = job.case.uploads.filter(Q(job=job) | ~Q(job__state=Job.State.ACTIVE), undone_by=None)
    screened = Screening.objects.filter(upload=OuterRef("pk"), stored=OuterRef("imported") + OuterRef("edited"))
    unread = job.case.posts.filter(depth=Post.Depth.UNREAD).exclude(pk__in=Skip.objects.values("post")).values("upload")
    return uploads.filter(~Exists(screened)).exclude(pk__in=unread).order_by("pk")


def screen(upload: Upload) -> None:
    case = upload.case
    watches = list(case.watches.select_related("account", "search__case").order_by("pk"))
    news = chain(
        news_of_selectors(upload, [watch for watch in watches if watch.kind == Watch.Kind.SELECTOR]),
        news_of_providers(upload, [watch for watch in watches if watch.kind == Watch.Kind.PROVIDER]),
        (news_of_search(upload, watch, watch.search) for watch in watches if watch.search),
    )
    _store(upload, [one for one in news if one.posts], len(watches))


@transaction.atomic
def _store(upload: Upload, news: list[News], watches: int) -> None:
    upload.case.lock()
    stored = upload.imported + upload.edited
    unchanged = Upload.objects.filter(pk=upload.pk, imported=stored - F("edited"), undone_by=None)
    if not unchanged.exclude(screening__stored=stored).exists():
        return
    Screening.objects.update_or_create(upload=upload, defaults={"stored": stored, "watches": watches})
    # An alert of an earlier check stays as it is, seen or not, unless it has grown.
    counts = dict(upload.alerts.values_list("watch", "post_count"))
    news = [one for one in news if counts.get(one.watch.pk) != len(one.posts)]
    upload.alerts.filter(watch__in=[one.watch.pk for one in news if one.watch.pk in counts]).delete()
    still_watched = set(upload.case.watches.values_list("pk", flat=True))
    Alert.objects.bulk_create(
        Alert(
            case=upload.case,
            watch=watch,
            upload=upload,
            post_count=len(posts),
            posts=sorted(posts)[:_MOST_POSTS],
            # A search needs all of its own, to know what it has reported.
            findings=findings if watch.search_id else findings[:_MOST_FINDINGS],
        )
        for watch, posts, findings in news
        if watch.pk in still_watched
    )
