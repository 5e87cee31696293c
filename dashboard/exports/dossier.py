"""A provider's dossier: a page that prints, and one file that runs nothing and requests nothing."""

import base64
import hashlib
from pathlib import Path
from typing import IO, Any

from django.contrib.auth.models import User
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe

from dashboard.exports.prose import CAVEAT
from dashboard.exports.records import Contact, Record, Statement, records_of
from dashboard.importing.origins import archive_of
from dashboard.linking.listing import links_of
from dashboard.models import Holding, Link, Post, Provider, UploadMember, Verdict
from dashboard.watching.lists.listings import matches_of
from dashboard.wording import label_name
from extraction.errors import InputError

_HEADINGS: dict[tuple[str, str | None], str] = {
    ("service", None): "Services",
    ("location", None): "Locations",
    ("content", "allowed"): "Allowed uses",
    ("content", "forbidden"): "Forbidden uses",
    ("price", None): "Prices",
    ("payment_method", None): "Payment methods",
    ("service_detail", None): "Terms",
    ("tech_spec", None): "Specifications",
    ("support", None): "Support",
    ("channel", None): "Ways to get in touch",
    ("nickname", None): "Names in the offers",
    ("content", None): "Uses named without a rule",
}
# A price says these already.
_PARTS_OF_PRICES = ("currency", "payment_period")


def dossier(provider: Provider, user: User | None) -> dict[str, Any]:
    """What `dossier.html` shows."""
    record = next(records_of(provider.case, provider), None)
    if not record:
        raise InputError(f"The profile of {provider.name} is still being built.")
    sections = _sections(record)
    rows: list[Statement | Contact] = [*record.contacts, *(row for _, section in sections for row in section)]
    quotes = [row.quote for row in rows if row.quote]
    origins = {quote.post: quote.origin for quote in sorted(quotes, key=lambda quote: quote.post.pk)}
    endings = Post.objects.only("external_id").in_bulk({row.ended["post"] for row in rows if row.ended})
    links = list(links_of(provider).prefetch_related("decisions__made_by"))
    disowned = Holding.objects.filter(account__provider=provider, claims=False).exclude(
        identifier__in=[contact.identifier for contact in record.contacts]
    )

    def with_endings(rows: list[Statement] | list[Contact]) -> list[tuple[Statement | Contact, Post | None]]:
        return [(row, endings.get(row.ended["post"]) if row.ended else None) for row in sorted(rows, key=_earlier_last)]

    return {
        "case": provider.case,
        "record": record,
        "made_by": user,
        "made_at": timezone.now(),
        "caveat": CAVEAT,
        "claims": len(rows),
        "confirmed": sum(bool(quote.confirmed_by) for quote in quotes),
        "verdicts": Verdict.objects.filter(account__provider=provider)
        .select_related("account", "made_by")
        .order_by("pk"),
        "signs": [(sign, record.quote_of(sign.claim)) for sign in record.indicator.signs],
        "counter_signs": [(sign, record.quote_of(sign.claim)) for sign in record.indicator.counter_signs],
        "contacts": with_endings(record.contacts),
        "disowned": disowned.exclude(identifier__kind="url").select_related("identifier", "account").order_by("pk"),
        "sections": [(heading, with_endings(section)) for heading, section in sections],
        "links": sorted(
            links,
            key=lambda link: [Link.Status.MERGED, Link.Status.SUGGESTED, Link.Status.REJECTED].index(
                Link.Status(link.status)
            ),
        ),
        "matches": matches_of(provider),
        "posts": list(origins.items()),
        "files": _files(list(origins)),
    }


def write_dossier(provider: Provider, user: User | None, file: IO[bytes]) -> None:
    style = Path(str(finders.find("dossier.css"))).read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    context = dossier(provider, user) | {"style": mark_safe(style), "style_hash": digest}
    file.write(render_to_string("dossier.html", context).encode())


def _files(posts: list[Post]) -> list[tuple[UploadMember, str]]:
    """Each with the archive that it came in."""
    places = {(post.upload_id, post.member) for post in posts}
    members = UploadMember.objects.filter(
        upload__in={post.upload_id for post in posts}, number__in={post.member for post in posts}
    )
    ordered = members.select_related("upload").order_by("upload", "number")
    return [(file, archive_of(file)) for file in ordered if (file.upload_id, file.number) in places]


def _earlier_last(row: Statement | Contact) -> bool:
    return not row.current


def _sections(record: Record) -> list[tuple[str, list[Statement]]]:
    sections: dict[str, list[Statement]] = {heading: [] for heading in _HEADINGS.values()}
    for statement in record.statements:
        if statement.label not in _PARTS_OF_PRICES:
            heading = _HEADINGS.get((statement.label, statement.claim["details"].get("stance")))
            sections.setdefault(heading or label_name(statement.label), []).append(statement)
    return [(heading, statements) for heading, statements in sections.items() if statements]
