"""Compares the values of two versions of an advert."""

from dashboard.changes.statements import PRICE, RULE, Statement, Version


def differs(statement: Statement, own: Version, other: Version) -> bool:
    """Whether the other version really lacks it. The extractor may read unchanged words in two ways."""
    if statement.fact in other.stated:
        return False
    words = statement.words
    if not words or statement.fact in other.withdrawn or other.count(words) < own.count(words):
        return True
    others = rereadings(statement, other) if statement.subject in (PRICE, RULE) else []
    return bool(others) and all(one.surroundings != statement.surroundings for one in others)


def rereadings(statement: Statement, other: Version) -> list[Statement]:
    """The other values that the other version has in the same words."""
    label, words = statement.fact.label, statement.words
    alike = [one for one in other.stated.values() if one.fact.label == label and one.words == words]
    return [] if statement.fact in other.stated else alike


def take_predecessor(new: Statement, gone: list[Statement], come: list[Statement]) -> Statement | None:
    """Removes from `gone` the value whose place this one has taken, where that is beyond doubt."""

    def slot(one: Statement) -> object:
        if one.subject == RULE:
            return one.fact.value
        if one.subject == PRICE:
            return one.line.casefold().replace(one.words, "")
        return one.subject, one.span.details.get("kind") if one.subject == "contact" else one.span.pk

    if not gone or not new.subject:
        return None
    before = [one for one in gone if slot(one) == slot(new)]
    if len(before) != 1 or sum(slot(one) == slot(new) for one in come) != 1:
        return None
    gone.remove(before[0])
    return before[0]
