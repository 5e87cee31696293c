"""Finds accounts by their names and threads by their titles."""

import re

from django.db import connection

from dashboard.bulk import among
from dashboard.models import Account, Case, NameEntry, Thread
from dashboard.search.engine import AllOf, Condition, Phrase, marked, matching, rows
from dashboard.search.facts import mark
from dashboard.search.words import WORD, index_text, plain_word
from dashboard.search.writing import insert

_HUMP = re.compile(r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])")
_SHORTEST_PREFIX = 3
_MOST_WORDS = 6
_CANDIDATES = 200


def index_names(case: Case, accounts: set[int], titles: dict[int, str]) -> None:
    """Call it with the case locked. A thread may have got a better title since it was indexed."""
    wanted = {(pk, index_text(title)) for pk, title in titles.items() if title}
    stored = set(NameEntry.objects.filter(thread__in=among(titles)).values_list("thread", "words"))
    NameEntry.objects.filter(thread__in=[pk for pk, _ in stored - wanted]).delete()
    known = NameEntry.objects.filter(account__in=among(accounts)).values_list("account", flat=True)
    names = Account.objects.filter(pk__in=among(accounts.difference(known))).values_list("pk", "name")
    threads = [(case.pk, pk, mark("thread of", case.pk), words) for pk, words in sorted(wanted - stored)]
    insert(NameEntry, ("case_id", "thread_id", "marks", "words"), threads)
    named = [(case.pk, pk, mark("account of", case.pk), _name_words(name)) for pk, name in names]
    insert(NameEntry, ("case_id", "account_id", "marks", "words"), named)


def find_accounts(case: Case, written: str, most: int) -> list[Account]:
    """Those with a part of the name that starts with each word. The very name comes first, and then providers."""
    words = _plain_words(written)
    if not 0 < len(words) <= _MOST_WORDS:
        return []
    # Whole words are asked for apart, or a common beginning could crowd out the very name.
    ids = {
        pk
        for prefix in (False, True)
        for pk in _ids(
            case, "account", AllOf(tuple(Phrase((w,), prefix and len(w) >= _SHORTEST_PREFIX) for w in words))
        )
    }
    found = Account.objects.filter(pk__in=ids).select_related("source", "provider")
    return sorted(
        found.defer("reasons", "provider__profile", "provider__summary"),
        key=lambda one: (_plain_words(one.name) != words, not one.provider_id, -one.post_count, one.pk),
    )[:most]


def find_threads(case: Case, condition: Condition, most: int) -> list[Thread]:
    """Providers' threads come first."""
    found = Thread.objects.filter(pk__in=_ids(case, "thread", condition)).select_related("source", "starter")
    return sorted(found, key=lambda one: (not (one.starter and one.starter.provider_id), -one.pk))[:most]


def _ids(case: Case, what: str, condition: Condition) -> list[int]:
    source, parameters, place = matching(NameEntry, AllOf((marked(mark(f"{what} of", case.pk)), condition)))
    # As in `posts`, "+ 0" keeps PostgreSQL from walking every entry in order.
    place += " + 0" * (connection.vendor == "postgresql")
    statement = f"SELECT entry.{what}_id {source} AND entry.case_id = %s ORDER BY {place} DESC LIMIT {_CANDIDATES}"
    return [pk for (pk,) in rows(statement, [*parameters, case.pk])]


def _plain_words(text: str) -> list[str]:
    return list(map(plain_word, WORD.findall(text[:200])))


def _name_words(name: str) -> str:
    """ "FrostRack" is found by "frostrack", "frost" and "rack", and "frost_rack" by the same."""
    words = _plain_words(name)
    joined = [plain_word("".join(filter(str.isalpha, words)))] if any(map(str.isalpha, words)) else []
    return " ".join(dict.fromkeys(words + _plain_words(_HUMP.sub(" ", name)) + joined))
