"""A case as tables: one at a time as CSV, or all in a workbook."""

from collections.abc import Callable, Iterator
from typing import IO

from dashboard.exports.records import Record, TracedQuote, records_of
from dashboard.exports.relations import links_among
from dashboard.importing.origins import archive_of
from dashboard.models import Case, Post, Provider, UploadMember
from dashboard.notes import notes_among
from dashboard.readers.members import SKIPPED
from dashboard.spreadsheets import csv_lines, write_workbook
from dashboard.wording import kind_name, label_name, period_name

Table = Iterator[list[object]]
_EVIDENCE = [
    *("Quote", "Post", "Date (UTC)", "Account", "Forum"),
    *("File", "File SHA-256", "Line", "Model", "Confirmed by"),
]


def write_csv(case: Case, only: Provider | None, file: IO[bytes], table: str) -> None:
    file.writelines(line.encode() for line in csv_lines(TABLES[table](case, only)))


def write_xlsx(case: Case, only: Provider | None, file: IO[bytes]) -> None:
    write_workbook({name.capitalize(): rows(case, only) for name, rows in TABLES.items()}, file)


def _providers(case: Case, only: Provider | None) -> Table:
    yield [
        *("Provider", "Accounts", "Stance on abuse", "Quotes behind the stance", "Status", "Tags", "Services"),
        *("Locations", "Allows", "Forbids", "Payment", "Contacts and addresses", "First seen", "Last seen"),
    ]
    for record in records_of(case, only):
        signs = record.indicator.signs or record.indicator.counter_signs
        quotes = dict.fromkeys(quote.text for sign in signs if (quote := record.quote_of(sign.claim)))
        yield [
            record.provider.name,
            "; ".join(f"{account.name} ({account.source.name})" for account in record.accounts),
            record.indicator.name,
            " | ".join(quotes),
            record.standing.status_name,
            "; ".join(record.standing.tags),
            _current(record, "service"),
            _current(record, "location"),
            _current(record, "content", "allowed"),
            _current(record, "content", "forbidden"),
            _current(record, "payment_method"),
            "; ".join(dict.fromkeys(contact.english for contact in record.contacts if contact.current)),
            *record.seen,
        ]


def _current(record: Record, label: str, stance: str | None = None) -> str:
    return "; ".join(
        statement.english
        for statement in record.statements
        if statement.label == label and statement.current and statement.claim["details"].get("stance") == stance
    )


def _values(case: Case, only: Provider | None) -> Table:
    yield [
        *("Provider", "Attribute", "Value", "Detail", "Amount", "Currency", "Per"),
        *("Current", "First seen", "Last seen", "Posts", *_EVIDENCE),
    ]
    no_price, no_evidence = ["", "", ""], _evidence(None)
    for record in records_of(case, only):
        name = record.provider.name
        for account in record.accounts:
            yield [
                name,
                "Account",
                account.name,
                account.source.name,
                *no_price,
                "",
                "",
                "",
                account.post_count,
                *no_evidence,
            ]
        for contact in record.contacts:
            held = contact.identifier
            how = contact.how_held + ("" if held.valid else "; invalid")
            seen = ["yes" if contact.current else "no", *contact.seen]
            yield [
                name,
                kind_name(held.kind),
                held.value,
                how,
                *no_price,
                *seen,
                len(contact.posts),
                *_evidence(contact.quote),
            ]
        for statement in record.statements:
            claim, details = statement.claim, statement.claim["details"]
            price: list[object] = [*no_price]
            if statement.label == "price":
                price = [float(claim["value"]), details.get("currency", ""), period_name(details.get("period", ""))]
            detail = details.get("stance") or details.get("country") or details.get("service", "")
            seen = ["yes" if statement.current else "no", *statement.seen]
            what = [label_name(statement.label), statement.english, detail]
            yield [name, *what, *price, *seen, len(statement.posts), *_evidence(statement.quote)]


def _evidence(quote: TracedQuote | None) -> list[object]:
    if not quote:
        return [""] * len(_EVIDENCE)
    post = quote.post
    when = f"{post.date:%Y-%m-%d %H:%M}" if post.date else ""
    author = post.account.name if post.account else ""
    origin = [post.thread.source.name, *quote.origin, quote.span.model.version]
    return [quote.text, post.citation, when, author, *origin, quote.confirmed_by]


def _links(case: Case, only: Provider | None) -> Table:
    yield ["Account", "Forum", "Other account", "Other forum", "Strength", "Status", "Evidence", "Warning"]
    for link in links_among(case, only):
        ends = [account[part] for account in link["accounts"] for part in ("name", "source")]
        warning = "One may be impersonating the other" if link["impersonation"] else ""
        yield [*ends, link["strength"], link["status"], "; ".join(link["evidence"]), warning]


def _notes(case: Case, only: Provider | None) -> Table:
    yield ["Provider", "Account", "By", "At (UTC)", "Note"]
    for note in notes_among([only] if only else case.providers.all()).select_related("account__provider"):
        provider = note.account.provider.name if note.account.provider else ""
        yield [provider, note.account.name, note.made_by.username, f"{note.made_at:%Y-%m-%d %H:%M}", note.text]


def _uploads(case: Case, only: Provider | None) -> Table:
    yield [
        *("File", "Forum", "SHA-256", "Bytes", "Uploaded by", "At (UTC)", "Rows"),
        *("Archive", "Archive SHA-256", "Its whole upload"),
    ]
    theirs = Post.objects.filter(account__provider=only).values("upload")
    uploads = case.uploads.filter(pk__in=theirs) if only else case.uploads.all()
    files = UploadMember.objects.filter(upload__in=uploads).exclude(outcome=SKIPPED)
    for file in files.select_related("upload__uploaded_by").order_by("upload", "number").iterator():
        upload, archive = file.upload, archive_of(file)
        uploaded = [upload.uploaded_by.username, f"{upload.uploaded_at:%Y-%m-%d %H:%M}"]
        whole = [archive, archive and upload.sha256, upload.summary]
        yield [file.name, file.source, file.sha256, file.size, *uploaded, file.reason or file.rows, *whole]


TABLES: dict[str, Callable[[Case, Provider | None], Table]] = {
    "providers": _providers,
    "values": _values,
    "links": _links,
    "notes": _notes,
    "uploads": _uploads,
}
