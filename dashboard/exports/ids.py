"""Ids that let another platform take a second export as an update of the first."""

import hashlib
import json
from datetime import datetime
from uuid import UUID

from django.db.models import Max

from dashboard.exports.relations import last_decision
from dashboard.models import Case, ExportSeed, UploadMember, Verdict


class Ids:
    """They follow from the case's name and first file, so the same import on another machine has the same."""

    def __init__(self, case: Case) -> None:
        # The file's own hash, as several that came together are kept in an archive of our making.
        files = UploadMember.objects.filter(upload__case=case).exclude(sha256="").order_by("upload", "number")
        first = files.values_list("sha256", flat=True).first()
        self.seed = str(_uuid(case.name, first or case.created_at.isoformat()))
        if first:
            # Once given out they must outlive the undoing of that import.
            self.seed = ExportSeed.objects.get_or_create(case=case, defaults={"seed": self.seed})[0].seed

    def of(self, *parts: str) -> str:
        return str(_uuid(self.seed, *parts))


def last_change(case: Case) -> datetime:
    """A platform takes an update only if it is dated later than what it has."""
    changes = [
        case.jobs.aggregate(last=Max("finished_at"))["last"],
        case.edits.aggregate(last=Max("made_at"))["last"],
        Verdict.objects.filter(account__case=case).aggregate(last=Max("made_at"))["last"],
        case.common_marks.aggregate(last=Max("made_at"))["last"],
        last_decision(case),
    ]
    return max([case.created_at, *filter(None, changes)])


def _uuid(*parts: str) -> UUID:
    """In the form of version 4, which both standards ask for."""
    return UUID(bytes=hashlib.sha256(json.dumps(parts).encode()).digest()[:16], version=4)
