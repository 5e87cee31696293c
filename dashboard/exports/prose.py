"""Evidence in sentences, for formats that have no field for it."""

from dashboard.exports.records import Contact, Record, Statement, TracedQuote
from dashboard.wording import label_name

CAVEAT = "These are a seller's own statements on a forum, read by a model. They do not show what the seller did."


def source_of(quote: TracedQuote | None) -> str:
    if not quote:
        return ""
    checked = "Confirmed by a person" if quote.confirmed_by else "Not confirmed by a person"
    name, sha256, line = quote.origin
    return f" “{quote.text}” ({quote.citation}; {name}, line or record {line}, file SHA-256 {sha256}). {checked}."


def about_contact(contact: Contact) -> str:
    return f"{contact.how_held}{'' if contact.current else ', but no longer'}.{source_of(contact.quote)}"


def about_statement(statement: Statement) -> str:
    return in_brief(statement) + source_of(statement.quote)


def in_brief(statement: Statement) -> str:
    remarks = [statement.claim["details"].get("stance"), None if statement.current else "no longer current"]
    aside = "".join(f", {remark}" for remark in remarks if remark)
    return f"{label_name(statement.label)}: {statement.english}{aside}."


def about_stance(record: Record) -> str:
    signs = record.indicator.signs + record.indicator.counter_signs
    lines = [f"{sign.ground}:{source_of(record.quote_of(sign.claim))}" for sign in signs]
    return "\n\n".join([f"Stance on abuse: {record.indicator.name}.", *lines])


def offer_statements(record: Record) -> list[Statement]:
    """Hardware and the like would bury what an analyst on another platform looks for."""
    telling = ("service", "location", "price", "content", "payment_method", "service_detail")
    return [statement for statement in record.statements if statement.label in telling]
