"""Files on their way in: received piece by piece, previewed, then confirmed or forgotten."""

import shutil
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import accumulate
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from dashboard.importing.choices import Choices, options_of, recall_in, source_name_of
from dashboard.importing.findings import findings_of
from dashboard.importing.keeping import link_or_copy
from dashboard.models import Case, Draft, Job, Source, Upload
from dashboard.readers.archives import shown_name
from dashboard.readers.containers import Given
from dashboard.readers.export import SCRATCH_PREFIX, Export, examine, upload_name
from dashboard.readers.limits import check_members, check_size
from dashboard.readers.members import stem_of
from extraction.errors import InputError

KEPT_FOR = timedelta(days=1)


def open_draft(case: Case, user: User, files: Sequence[tuple[str, int]], choices: Choices) -> Draft:
    """For files of these names and sizes, which are yet to be received."""
    if not files:
        raise InputError("Choose a file to upload.")
    size = sum(size for _, size in files)
    check_members(len(files))
    check_size(size)
    forget_old_drafts()
    named = [(shown_name(name), size) for name, size in files]
    name = upload_name([name for name, _ in named])
    draft = Draft.objects.create(case=case, made_by=user, name=name, files=named, size=size, choices=choices)
    draft.folder.mkdir(parents=True)
    for path, _ in files_of(draft):
        path.touch()
    return draft


def draft_of_files(case: Case, user: User, files: Sequence["UploadedFile[bytes]"], choices: Choices) -> Draft:
    """For files that came whole in one request. The page's script sends them in pieces instead."""
    draft = open_draft(case, user, [(one.name or "", one.size or 0) for one in files], choices)
    for file in files:
        for piece in file.chunks(16 * 1024**2):
            receive(draft, draft.received, piece)
    choose(draft, choices)
    return draft


def draft_again(upload: Upload, user: User) -> None:
    """So that an upload that was undone can be imported another way without being sent twice."""
    draft = Draft.objects.create(
        case=upload.case,
        made_by=user,
        name=upload.name,
        files=[(upload.name, upload.size)],
        size=upload.size,
        received=upload.size,
        choices={"source": upload.source.name} if len(upload.source_names) == 1 else {},
    )
    link_or_copy(upload.path, files_of(draft)[0].path)


def files_of(draft: Draft) -> list[Given]:
    return [Given(draft.folder / str(number), name) for number, (name, _) in enumerate(draft.files)]


def receive(draft: Draft, offset: int, piece: bytes) -> None:
    """A piece of all the files laid end to end. One that is sent twice does no harm."""
    end = offset + len(piece)
    if offset > draft.received or end > draft.size:
        raise InputError("A piece of the upload is missing. Upload it again.")
    if end <= draft.received:
        return
    sizes = [size for _, size in draft.files]
    for number, (start, size) in enumerate(zip(accumulate(sizes, initial=0), sizes, strict=False)):
        if start < end and offset < start + size:
            with (draft.folder / str(number)).open("r+b") as file:
                file.seek(max(0, offset - start))
                file.write(piece[max(0, start - offset) : start + size - offset])
    draft.received = end
    draft.save(update_fields=["received", "changed_at"])


def examine_draft(draft: Draft, glance: bool = True, pulse: Callable[[], None] = lambda: None) -> Export:
    recall = recall_in(draft.case, draft.choices.get("source", ""))
    return examine(files_of(draft), options_of(draft.choices), recall, glance, pulse)


def choose(draft: Draft, choices: Choices) -> None:
    """Brings the preview up to date. One that took the whole file stands while only the source is renamed."""
    if draft.received < draft.size:
        raise InputError("The upload did not finish. Discard it, and upload it again.")
    if draft.findings is None or choices != draft.choices:
        earlier, reads_alike = draft.findings, options_of(choices) == options_of(draft.choices)
        draft.choices = choices
        findings = findings_of(examine_draft(draft))
        draft.findings = earlier if earlier and reads_alike and not findings["posts"] else findings
        draft.save(update_fields=["choices", "findings", "changed_at"])


@transaction.atomic
def confirm(draft: Draft, user: User, checks_only: bool = False) -> Job:
    """Its job reads the whole of it, and stops before storing anything if that raises a question."""
    draft.case.lock()
    current = Draft.objects.filter(pk=draft.pk).first()
    if not current or is_being_read(current):
        raise InputError(f"{draft.name} is being imported already.")
    findings = draft.findings or {}
    if findings["problem"] and not findings["partial"]:
        raise InputError("Nothing in it can be imported.")
    if findings["questions"] and not checks_only:
        raise InputError("Answer the question first.")
    _drop_upload(current)
    name = draft.choices.get("source") or source_name_of(next(iter(findings["sources"]), stem_of(draft.name)))
    source, _ = Source.objects.get_or_create(case=draft.case, name=name)
    draft.upload = Upload.objects.create(
        case=draft.case, source=source, name=draft.name, size=draft.size, uploaded_by=user, choices=draft.choices
    )
    draft.checks_only = checks_only or not findings["posts"]
    draft.save()
    return Job.objects.create(case=draft.case, upload=draft.upload)


def is_being_read(draft: Draft) -> bool:
    return bool(draft.upload_id) and Job.objects.filter(upload=draft.upload_id, state=Job.State.ACTIVE).exists()


@transaction.atomic
def discard(draft: Draft) -> None:
    draft.case.lock()
    # It may have been confirmed since it was read.
    if current := Draft.objects.filter(pk=draft.pk).first():
        _drop_upload(current)
        close_draft(current)


def close_draft(draft: Draft) -> None:
    Draft.objects.filter(pk=draft.pk).delete()
    transaction.on_commit(lambda: shutil.rmtree(draft.folder, ignore_errors=True))


def _drop_upload(draft: Draft) -> None:
    if Upload.objects.filter(pk=draft.upload_id or 0, sha256="").delete()[0]:
        drop_empty_sources(draft.case)


def drop_empty_sources(case: Case) -> None:
    for source in case.sources.filter(uploads=None):
        if not (source.threads.exists() or source.accounts.exists()):
            source.delete()


def forget_old_drafts() -> None:
    """Also what a killed process has left unpacked."""
    for draft in Draft.objects.filter(changed_at__lt=timezone.now() - KEPT_FOR).defer("files", "findings"):
        if not is_being_read(draft):
            discard(draft)
    for scratch in Path(settings.FILE_UPLOAD_TEMP_DIR).glob(f"{SCRATCH_PREFIX}*"):
        if scratch.exists() and scratch.stat().st_mtime < time.time() - KEPT_FOR.total_seconds():
            shutil.rmtree(scratch, ignore_errors=True)
