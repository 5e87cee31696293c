"""Notes, tags and a status on providers."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from dashboard import audit
from dashboard.models import Account, Case, Note, Provider, Status, Tag
from dashboard.models.notes import LONGEST_NOTE, LONGEST_TAG
from extraction.decoding import storable
from extraction.errors import InputError


@dataclass
class Standing:
    status: str = Status.Value.NEW.value
    tags: list[str] = field(default_factory=list)

    @property
    def status_name(self) -> str:
        return Status.Value(self.status).label


def standings(case: Case, provider: Provider | None = None) -> defaultdict[int, Standing]:
    """The status and tags of the case's providers, or of one, by the provider's id."""
    theirs = Q(account__provider=provider) if provider else Q(account__provider__case=case)
    found: defaultdict[int, Standing] = defaultdict(Standing)
    for pk, value in Status.objects.filter(theirs).order_by("pk").values_list("account__provider", "value"):
        found[pk].status = value
    for pk, name in Tag.objects.filter(theirs).order_by("name").values_list("account__provider", "name").distinct():
        found[pk].tags.append(name)
    return found


def notes_among(providers: Iterable[Provider]) -> QuerySet[Note]:
    return (
        Note.objects.filter(account__provider__in=providers).select_related("made_by", "account__source").order_by("pk")
    )


@transaction.atomic
def add_note(account: Account, user: User, text: str) -> Note:
    text = storable(text).replace("\r\n", "\n").strip()
    if not text:
        raise InputError("The note is empty.")
    if len(text) > LONGEST_NOTE:
        raise InputError(f"A note holds up to {LONGEST_NOTE:,} characters, and this one has {len(text):,}.")
    note = Note.objects.create(account=account, text=text, made_by=user)
    audit.record(account.case, user, "note", account=account.pk, note=note.pk)
    return note


@transaction.atomic
def add_tags(provider: Provider, user: User, typed: str) -> None:
    """Commas part the tags. They are kept in lower case, so that one tag has one spelling."""
    names = sorted({" ".join(name.lower().split()) for name in storable(typed).split(",")} - {""})
    if not names:
        raise InputError("The tag is empty.")
    if any(len(name) > LONGEST_TAG for name in names):
        raise InputError(f"A tag holds up to {LONGEST_TAG} characters.")
    # On one account alone: should a merge prove wrong, the other person must not keep them.
    tags = [Tag(account=provider.lead, name=name, made_by=user) for name in names]
    Tag.objects.bulk_create(tags, ignore_conflicts=True)
    audit.record(provider.case, user, "tag", provider=provider.name, tags=names)


@transaction.atomic
def remove_tag(provider: Provider, user: User, name: str) -> None:
    if Tag.objects.filter(account__provider=provider, name=storable(name)).delete()[0]:
        audit.record(provider.case, user, "untag", provider=provider.name, tag=name)


@transaction.atomic
def set_status(provider: Provider, user: User, value: str) -> None:
    if value not in Status.Value.values:
        raise InputError(f"A status is one of: {', '.join(Status.Value.values)}.")
    Status.objects.create(account=provider.lead, value=value, made_by=user)
    audit.record(provider.case, user, "status", provider=provider.name, status=value)
