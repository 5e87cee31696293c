"""Takes a surveyed export into a case: keeps its bytes and rows, and opens the job that stores its posts."""

from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from dashboard import audit
from dashboard.bulk import insert_rows
from dashboard.errors import Interrupted
from dashboard.importing.choices import choices_of, options_of, recall_in, source_name_of
from dashboard.importing.drafts import close_draft, drop_empty_sources, examine_draft
from dashboard.importing.findings import findings_of
from dashboard.importing.keeping import keep_files, link_or_copy
from dashboard.models import Case, Draft, Job, Source, Upload, UploadMember
from dashboard.readers.containers import Given
from dashboard.readers.export import Export, examine
from dashboard.readers.members import Member
from dashboard.readers.records import PostRecord
from extraction.decoding import storable
from extraction.errors import InputError

_MEMBER_FIELDS = [field.name for field in UploadMember._meta.fields if field.name not in ("id", "upload", "number")]


def accept_upload(case: Case, user: User, export: Export, name: str, source_name: str = "") -> Job:
    choices = choices_of(export, source_name.strip())
    kept = keep_files(case.pk, export.given)
    with transaction.atomic():
        case.lock()
        # The same file again goes on with its import, if that was killed, cancelled or failed.
        same = Job.objects.filter(case=case, upload__sha256=kept.name, upload__choices=choices, upload__undone_by=None)
        if unfinished := same.exclude(state=Job.State.DONE).order_by("pk").last():
            unfinished.resume()
            return unfinished
        upload = Upload(case=case, name=storable(name), uploaded_by=user, choices=choices)
        _take_in(upload, export, kept)
        return Job.objects.create(case=case, upload=upload)


def read_through(upload: Upload) -> None:
    """What `accept_upload` does, for a confirmed draft. Its job does it, as it may take minutes."""

    def pulse() -> None:
        if not Job.objects.filter(upload=upload, state=Job.State.ACTIVE).exists():
            raise Interrupted

    draft = Draft.objects.filter(upload=upload).first()
    if not draft:
        if Upload.objects.filter(pk=upload.pk, sha256="").exists():
            raise InputError("Its files were discarded. Upload them again.")
        raise Interrupted
    export = examine_draft(draft, glance=False, pulse=pulse)
    if export.problem or export.questions or draft.checks_only:
        draft.findings = findings_of(export)
        Draft.objects.filter(pk=draft.pk, upload=upload).update(findings=draft.findings)
        raise InputError(export.problem or "Nothing is stored yet. Its preview waits for you.")
    upload.choices = choices_of(export, draft.choices.get("source", ""))
    kept = keep_files(upload.case_id, export.given)
    with transaction.atomic():
        upload.case.lock()
        if not Draft.objects.filter(pk=draft.pk, upload=upload).exists():
            raise Interrupted
        _take_in(upload, export, kept)
        close_draft(draft)
        drop_empty_sources(upload.case)


def spool_again(upload: Upload) -> None:
    """For an unfinished import whose spool is lost, as after a restore."""
    export = examine_again(upload)
    link_or_copy(export.spool, upload.spool)


def examine_again(upload: Upload) -> Export:
    recall = recall_in(upload.case, upload.choices.get("source", ""))
    export = examine([Given(upload.path, upload.name)], options_of(upload.choices), recall).settled()
    if [(one.start, one.rows) for one in export.read] != [
        (one.start, one.rows) for one in members_of(upload) if one.rows
    ]:
        raise InputError("The file now reads differently than when its import began. Undo it, and import it again.")
    return export


def members_of(upload: Upload) -> list[Member]:
    return [Member(**fields) for fields in upload.files.order_by("number").values(*_MEMBER_FIELDS)]


def _take_in(upload: Upload, export: Export, kept: Path) -> None:
    upload.sha256, upload.size, upload.rows = kept.name, kept.stat().st_size, export.rows
    first = export.read[0]
    upload.description, upload.encoding, upload.date_order = first.description, first.encoding, first.date_order
    # The same file under another name is still the same forum.
    earlier = upload.case.uploads.filter(sha256=upload.sha256, undone_by=None).order_by("pk").first()
    if earlier and "source" not in upload.choices and len(earlier.source_names) == 1:
        upload.choices["source"] = earlier.source_names[0]
    named = upload.choices.get("source")
    sites = (record.source for record in export.records() if isinstance(record, PostRecord))
    upload.source, _ = Source.objects.get_or_create(case=upload.case, name=named or source_name_of(next(sites, "")))
    upload.source_names = [upload.source.name]
    upload.save()
    rows = []
    for number, member in enumerate(export.members):
        row = UploadMember(upload=upload, number=number, **{name: getattr(member, name) for name in _MEMBER_FIELDS})
        row.name, row.reason = storable(member.name), storable(member.reason)
        row.sha256 = member.sha256 or (upload.sha256 if member.name == export.name else "")
        row.source = member.source and (named or source_name_of(member.source))
        row.mapping = {field: storable(column) for field, column in member.mapping.items()}
        rows.append(row)
    insert_rows(rows)
    link_or_copy(export.spool, upload.spool)
    audit.record(upload.case, upload.uploaded_by, "import", upload=upload.pk, file=upload.name, sha256=upload.sha256)
