"""Takes an upload's posts out of its case again, a batch at a time."""

from collections import Counter
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from dashboard import audit
from dashboard.bulk import batches, update_rows
from dashboard.errors import Interrupted
from dashboard.holdings import update_holdings
from dashboard.importing.drafts import discard, draft_again, drop_empty_sources
from dashboard.importing.shelving import shelve_corrections
from dashboard.importing.translations import withdraw_translations
from dashboard.importing.versions import settle_versions
from dashboard.linking.suggestions import link_accounts
from dashboard.models import Account, Chunk, Draft, Identifier, Job, Post, Provider, Sighting, Span, Thread, Upload
from dashboard.search.engine import purge_index
from dashboard.threads import withdraw_titles

_BATCH_POSTS = 500


@transaction.atomic
def undo_import(upload: Upload, user: User) -> Job | None:
    """Turns the upload's job round, whatever it was doing. None when nothing was stored yet."""
    upload.case.lock()
    upload.refresh_from_db()
    if draft := Draft.objects.filter(upload=upload).first():
        discard(draft)
        return None
    job = Job.objects.get(upload=upload)
    if not upload.undone_by_id:
        Upload.objects.filter(pk=upload.pk).update(undone_by=user)
        job.chunks.all().delete()
        job.stage, job.plans = "", job.plans + 1
        details = {"upload": upload.pk, "file": upload.name, "sha256": upload.sha256, "rows": upload.summary}
        audit.record(upload.case, user, "undo import", **details)
    job.state, job.error, job.finished_at = Job.State.ACTIVE, "", None
    job.save()
    return job


def remove_posts(upload: Upload) -> None:
    """Each batch leaves the case whole, with what it has made stale marked as owed."""
    while ids := list(upload.rejections.values_list("pk", flat=True)[: 10 * _BATCH_POSTS]):
        upload.rejections.filter(pk__in=ids).delete()
    withdraw_translations(upload)
    while sightings := list(upload.sightings.all()[: 4 * _BATCH_POSTS]):
        _forget(upload, sightings)
    while True:
        with transaction.atomic():
            upload.case.lock()
            if not Job.objects.filter(upload=upload, state=Job.State.ACTIVE).exists():
                raise Interrupted
            posts = list(upload.posts.only("upload", "thread", "account", "identity", "date")[:_BATCH_POSTS])
            if not posts:
                return _finish(upload)
            _remove(upload, posts)


@transaction.atomic
def _forget(upload: Upload, sightings: list[Sighting]) -> None:
    """Takes back what the upload added to posts that were there already."""
    upload.case.lock()
    Sighting.objects.filter(pk__in=[one.pk for one in sightings]).delete()
    captured = Post.objects.filter(pk__in=[one.post_id for one in sightings if one.captured])
    settle_versions(set(captured.values_list("identity", flat=True)))


def _remove(upload: Upload, posts: list[Post]) -> None:
    threads, accounts = {post.thread_id for post in posts}, {post.account_id for post in posts if post.account_id}
    going = {post.pk for post in posts} - _hand_over(posts)
    identifiers = set(Span.objects.filter(post__in=going).exclude(identifier=None).values_list("identifier", flat=True))
    shelve_corrections(upload.case, going)
    Post.objects.filter(pk__in=going).only("pk").delete()
    settle_versions({post.identity for post in posts})
    Thread.objects.filter(pk__in=threads).exclude(Exists(Post.objects.filter(thread=OuterRef("pk")))).delete()
    Thread.objects.filter(pk__in=threads).update(settled=False)
    withdraw_titles(upload, threads)
    Account.objects.filter(pk__in=accounts).update(needs_decision=True)
    emptied = Account.objects.filter(pk__in=accounts).exclude(Exists(Post.objects.filter(account=OuterRef("pk"))))
    Account.objects.filter(pk__in=update_holdings([account.pk for account in emptied])).update(needs_profile=True)
    link_accounts(upload.case, [account.pk for account in emptied])
    merged = Account.objects.filter(provider=OuterRef("provider")).exclude(pk=OuterRef("pk"))
    _untouched(emptied).exclude(Exists(merged)).delete()
    Provider.objects.filter(case=upload.case_id, accounts=None).delete()
    for ids in batches(identifiers, 10_000):
        unused = Identifier.objects.filter(pk__in=ids).exclude(Exists(Span.objects.filter(identifier=OuterRef("pk"))))
        _untouched(unused).delete()


def _hand_over(posts: list[Post]) -> set[int]:
    """Gives each post that a later upload also held to the first such upload, with the date that it read."""
    sightings = Sighting.objects.filter(post__in=posts, upload__undone_by=None).order_by("-pk")
    heirs = {sighting.post_id: sighting for sighting in sightings}
    taken = ["upload_id", "member", "line", "date", "captured"]
    kept = [Post(pk=pk, **{name: getattr(heir, name) for name in taken}) for pk, heir in heirs.items()]
    update_rows(kept, [name.removesuffix("_id") for name in taken])
    # Reading a post again renews all that is derived from it, such as its place in the index.
    redated = [post.pk for post in posts if post.pk in heirs and post.date != heirs[post.pk].date]
    Post.objects.filter(pk__in=redated).update(depth=Post.Depth.UNREAD)
    Sighting.objects.filter(post__in=heirs, upload=F("post__upload")).delete()
    for pk, count in Counter(heir.upload_id for heir in heirs.values()).items():
        Upload.objects.filter(pk=pk).update(duplicates=F("duplicates") - count, imported=F("imported") + count)
    return set(heirs)


def _untouched(records: QuerySet[Any]) -> QuerySet[Any]:
    """Those to which no verdict, note or other record with a person's name on it refers."""
    for relation in records.model._meta.get_fields(include_hidden=True):
        if relation.auto_created and not relation.concrete and relation.related_model:
            referring = relation.related_model._base_manager.filter(**{relation.remote_field.name: OuterRef("pk")})
            for field in relation.related_model._meta.concrete_fields:
                if field.related_model is User:
                    records = records.exclude(Exists(referring.exclude(**{field.name: None})))
    return records


def _finish(upload: Upload) -> None:
    if upload.path.exists() and upload.undone_by:
        draft_again(upload, upload.undone_by)
    leftovers = [upload.spool]
    if not upload.case.uploads.filter(sha256=upload.sha256).exclude(pk=upload.pk).exists():
        leftovers.append(upload.path)
    # The job lives on to rebuild the profiles, and must not come back to an upload that is gone.
    Chunk.objects.filter(job__upload=upload).update(state=Chunk.State.DONE)
    Job.objects.filter(upload=upload).update(upload=None)
    Upload.objects.filter(pk=upload.pk).delete()
    drop_empty_sources(upload.case)
    transaction.on_commit(purge_index)
    for path in leftovers:
        transaction.on_commit(partial(path.unlink, missing_ok=True))
