"""Loads, replaces and removes a case's reference lists."""

import datetime

from django.contrib.auth.models import User
from django.db import transaction

from dashboard import audit
from dashboard.bulk import batches
from dashboard.models import Case, ListMatch, ListPart, ReferenceList
from dashboard.models.cases import LONGEST_NAME
from dashboard.readers.containers import Given, sha256_of
from dashboard.watching.lists.comparing import compare_lists, start_key
from dashboard.watching.lists.files import read_files
from dashboard.watching.lists.routes import disjoint
from extraction.errors import InputError

_A_PART = 2000
_LARGEST_FILE = 500 * 1024**2


def load_list(
    case: Case,
    user: User,
    given: list[Given],
    name: str = "",
    date: datetime.date | None = None,
    replacing: ReferenceList | None = None,
) -> ReferenceList:
    """The files make one list. The date is for files that state none."""
    if not given:
        raise InputError("Choose a file to load.")
    if sum(one.path.stat().st_size for one in given) > _LARGEST_FILE:
        raise InputError(f"The files of a list may hold {_LARGEST_FILE // 1024**2} MB at most.")
    files = [{"name": one.name, "sha256": sha256_of(one.path)} for one in given]
    for other in case.reference_lists.all():
        if other != replacing and {one["sha256"] for one in other.files} == {one["sha256"] for one in files}:
            raise InputError(f"That is already loaded, as {other.name}.")
    reading = read_files(given)
    if reading.unread:
        reading.remarks.append(f"Not understood: {reading.unread:,}. The first: {reading.first_unread}")
    parts = [ListPart(start=start_key(rows[0].first), rows=rows) for rows in batches(disjoint(reading.routes), _A_PART)]
    parts += [ListPart(rows=rows) for rows in batches(reading.entries, _A_PART)]
    with transaction.atomic():
        case.lock()
        loaded = case.reference_lists.create(
            name=(name or (replacing.name if replacing else reading.name))[:LONGEST_NAME],
            format=reading.format,
            is_routing=bool(reading.routes),
            date=reading.date or date,
            files=files,
            entries=len(reading.routes) or len({entry[1:] for entry in reading.entries}),
            remarks=reading.remarks,
            loaded_by=user,
        )
        for part in parts:
            part.reference_list = loaded
            part.save()
        audit.record(case, user, "list loaded", name=loaded.name, files=files)
        if replacing:
            _remove(replacing, user)
        if loaded.is_routing:
            _compare_anew(case)
    compare_lists(case)
    return loaded


def date_list(reference_list: ReferenceList, user: User, date: datetime.date) -> None:
    ReferenceList.objects.filter(pk=reference_list.pk).update(date=date)
    audit.record(reference_list.case, user, "list dated", name=reference_list.name, date=date.isoformat())


def remove_list(reference_list: ReferenceList, user: User) -> None:
    with transaction.atomic():
        reference_list.case.lock()
        _remove(reference_list, user)
    compare_lists(reference_list.case)


def _remove(reference_list: ReferenceList, user: User) -> None:
    audit.record(reference_list.case, user, "list removed", name=reference_list.name, files=reference_list.files)
    ReferenceList.objects.filter(pk=reference_list.pk).delete()
    if reference_list.is_routing:
        _compare_anew(reference_list.case)


def _compare_anew(case: Case) -> None:
    """An address is on a list of AS numbers only by way of a routing table."""
    listings = case.reference_lists.filter(is_routing=False)
    ListMatch.objects.filter(reference_list__in=listings).delete()
    listings.update(matched_up_to=0)
