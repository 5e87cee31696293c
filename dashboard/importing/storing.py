"""Stores a batch of records as threads, accounts and posts."""

from datetime import datetime

from dashboard.bulk import among, insert_rows, update_rows
from dashboard.importing.findings import lacks_capture_date
from dashboard.importing.namesakes import tell_namesakes_apart
from dashboard.importing.shelving import restore_corrections
from dashboard.importing.versions import settle_versions
from dashboard.models import Account, Post, Sighting, Upload
from dashboard.readers.records import PostRecord
from dashboard.rows import new_row
from dashboard.search.entries import note_changed
from dashboard.threads import find_threads, thread_key
from extraction.text.duplicates import body_digest, digest
from extraction.text.language import post_languages
from extraction.text.markup import clean
from extraction.text.readable import blank_regions

# Many people post under these. As one account they would pool their contacts.
_NOBODY = {
    *("", "guest", "гость", "unregistered", "anonymous", "аноним", "[deleted]", "deleted", "deleted account"),
    *("удалённый аккаунт", "удаленный аккаунт", "null", "none", "nan", "\\n", "n/a", "-"),
}
Pair = tuple[PostRecord, Post]


def new_post(upload: Upload, record: PostRecord) -> Post:
    readable = clean(record.body)
    return new_row(
        Post,
        case_id=upload.case_id,
        upload_id=upload.pk,
        member=record.member,
        line=record.line,
        external_id=record.post_id,
        said_to_open=record.opens,
        date=record.date,
        captured=record.captured,
        raw=record.body,
        digest=body_digest(record.body),
        cleaned=None if readable.text == record.body else readable.text,
        markup={"regions": readable.regions, "links": readable.links} if readable.regions or readable.links else None,
        languages=" ".join(post_languages(blank_regions(readable.text, readable.regions))),
        translation=record.translation and clean(record.translation).text,
        facts=record.facts or None,
    )


def store_posts(upload: Upload, source: int, rows: list[Pair]) -> None:
    """Counts each row on the upload. Call it with the case locked."""
    rows = tell_namesakes_apart(source, rows)
    for record, post in rows:
        # Some forums number posts within each thread, and one number under two names is not one person's edit.
        number = record.post_id or f"{record.date} {post.digest}"
        post.identity = digest(str(source), record.thread_id or record.thread_title, record.author, number)
    new, edited = _sort_out(upload, source, rows)
    threads = find_threads(upload, source, [record for record, _ in new])
    accounts = _accounts(upload, source, {record.author for record, _ in new if record.author.lower() not in _NOBODY})
    for record, post in new:
        post.thread_id, post.account_id = threads[thread_key(record)], accounts.get(record.author)
        upload.undated += record.date is None
        upload.relative += lacks_capture_date(record)
        upload.anonymous += post.account_id is None
        upload.textless += not record.body
    insert_rows([post for _, post in new])
    settle_versions(edited)
    if upload.case.shelved_corrections.exists():
        restore_corrections(upload.case, {post.digest for _, post in new})


def _sort_out(upload: Upload, source: int, rows: list[Pair]) -> tuple[list[Pair], set[str]]:
    """The rows that are new, and the identities that they give another version."""
    same = Post.objects.filter(identity__in=among(post.identity for _, post in rows))
    # With the id of each that came in another upload.
    stored: dict[tuple[str, str], int | None] = {
        (identity, body): None if came_in == upload.pk else pk
        for identity, body, pk, came_in in same.values_list("identity", "digest", "pk", "upload")
    }
    identities = {identity for identity, _ in stored}
    moved = _moved_posts(upload, source, [post for _, post in rows if (post.identity, post.digest) not in stored])
    new, edited, seen_again = [], set(), {}
    for record, post in rows:
        version, place = (post.identity, post.digest), (post.external_id, post.date, post.digest)
        if version in stored or place in moved:
            upload.duplicates += 1
            if earlier := stored.get(version) or moved.get(place):
                seen_again[earlier] = post
            continue
        if post.identity in identities:
            upload.edited += 1
            edited.add(post.identity)
        else:
            upload.imported += 1
        stored[version] = None
        identities.add(post.identity)
        new.append((record, post))
    _note_sightings(upload, seen_again)
    return new, edited


def _moved_posts(upload: Upload, source: int, posts: list[Post]) -> dict[tuple[str, datetime | None, str], int]:
    """A post with the same id, date and text is the same post, though its thread or author has been renamed."""
    posts = [post for post in posts if post.external_id and post.date and post.raw]
    if not posts or not upload.case.uploads.exclude(pk=upload.pk).exists():
        return {}
    same = Post.objects.filter(
        digest__in=among({post.digest for post in posts}), external_id__in=among({post.external_id for post in posts})
    )
    rows = same.exclude(upload=upload).values_list("thread__source", "external_id", "date", "digest", "pk")
    return {(external_id, date, body): pk for found_in, external_id, date, body, pk in rows if found_in == source}


def _note_sightings(upload: Upload, posts: dict[int, Post]) -> None:
    # A colleague's translated copy of an export adds nothing else.
    offered = [pk for pk, post in posts.items() if post.translation]
    lacking = set(Post.objects.filter(pk__in=offered, translation="").values_list("pk", flat=True))
    place = ("member", "line", "date", "captured")
    insert_rows(
        [
            Sighting(
                post_id=pk,
                upload=upload,
                translates=bool(one.translation),
                **{name: getattr(one, name) for name in place},
            )
            for pk, one in posts.items()
        ]
    )
    update_rows([Post(pk=pk, translation=posts[pk].translation) for pk in lacking], ["translation"])
    note_changed(upload.case, list(lacking))
    # A later capture of an earlier version shows that the edit was taken back.
    captured = Post.objects.filter(pk__in=[pk for pk, post in posts.items() if post.captured], superseded=True)
    settle_versions(set(captured.values_list("identity", flat=True)))


def _accounts(upload: Upload, source: int, names: set[str]) -> dict[str, int]:
    stored = Account.objects.filter(source=source, name__in=among(names)).values_list("name", "pk")
    new = sorted(names - dict(stored).keys())
    insert_rows([new_row(Account, case_id=upload.case_id, source_id=source, name=name) for name in new])
    return dict(stored.all())
