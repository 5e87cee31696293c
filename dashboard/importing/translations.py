"""What becomes of translations when an upload is undone."""

from django.db import transaction
from django.db.models import Q

from dashboard.bulk import among, batches, update_rows
from dashboard.importing.accepting import examine_again, members_of
from dashboard.models import Post, Sighting, Upload
from dashboard.readers.export import read_records
from dashboard.readers.records import PostRecord
from dashboard.search.entries import note_changed
from extraction.errors import InputError
from extraction.text.markup import clean

_BATCH_POSTS = 2000


def withdraw_translations(upload: Upload) -> None:
    """A post that stays takes the translation of the first other upload that has one, or is left with none.

    A post keeps only the translation that it shows, so the others are read from their files again.
    """
    held_again = Sighting.objects.filter(post__upload=upload).values("post")
    offered = upload.sightings.filter(translates=True).values("post")
    staying = Post.objects.filter(Q(pk__in=held_again) | Q(pk__in=offered)).exclude(translation="")
    waiting = set(staying.values_list("pk", flat=True))
    for other in upload.case.uploads.filter(undone_by=None).order_by("pk") if waiting else []:
        own = staying.filter(upload=other).values_list("member", "line", "pk")
        seen = other.sightings.filter(translates=True).values_list("member", "line", "post")
        if places := {(member, line): pk for member, line, pk in [*own, *seen] if pk in waiting}:
            try:
                found = _translations_in(other, places)
            except (InputError, OSError):  # its file cannot say, and what they show may be its own
                waiting -= set(places.values())
            else:
                _translate(upload, found)
                waiting -= found.keys()
    _translate(upload, dict.fromkeys(waiting, ""))


def _translations_in(upload: Upload, places: dict[tuple[int, int], int]) -> dict[int, str]:
    export = examine_again(upload)
    return {
        pk: clean(record.translation).text
        for record in read_records(export.spool, members_of(upload))
        if isinstance(record, PostRecord) and record.translation and (pk := places.get((record.member, record.line)))
    }


def _translate(upload: Upload, translations: dict[int, str]) -> None:
    for ids in batches(translations, _BATCH_POSTS):
        with transaction.atomic():
            upload.case.lock()
            shown = Post.objects.filter(pk__in=among(ids)).values_list("pk", "translation")
            changed = [pk for pk, translation in shown if translation != translations[pk]]
            update_rows([Post(pk=pk, translation=translations[pk]) for pk in changed], ["translation"])
            note_changed(upload.case, changed)
