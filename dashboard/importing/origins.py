"""Where a post stands in a file that its uploader holds, which is not the tar that several files are kept in."""

from collections.abc import Collection
from typing import NamedTuple

from dashboard.bulk import among
from dashboard.models import Post, Sighting, UploadMember


class Origin(NamedTuple):
    name: str
    sha256: str
    # Or its number among the file's posts, where lines mean nothing.
    line: int


def origins_of(placed: Collection[Post] | Collection[Sighting]) -> dict[int, Origin]:
    """By the id of each, in one query."""
    members = UploadMember.objects.filter(
        upload__in=among({one.upload_id for one in placed}), number__in=among({one.member for one in placed})
    )
    files = {row[:2]: row[2:] for row in members.values_list("upload", "number", "name", "sha256")}
    return {one.pk: Origin(*files[one.upload_id, one.member], one.line) for one in placed}


def archive_of(file: UploadMember) -> str:
    """The name of the archive that it was uploaded in, if any. A plain tar may be Hostscope's own, so is not named."""
    upload = file.upload
    return "" if file.sha256 == upload.sha256 or upload.name.endswith(".tar") else upload.name
