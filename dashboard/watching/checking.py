"""Checks a list of selectors against a case."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from dashboard.bulk import batches
from dashboard.models import Case, Identifier
from dashboard.profiles import show_corrections
from dashboard.readers.containers import Given
from dashboard.watching.matching import accounts_named, matches, place_identifiers
from dashboard.watching.paths import SAME
from dashboard.watching.selectors import NICKNAME, Selector, read_selector
from dashboard.watching.sheets import Rows, quoted, split_lines, tables_of, unpacked, values_in
from extraction.errors import InputError
from extraction.identifiers import find_identifiers

MOST_SELECTORS = 50_000
# The page sends the list back to turn a page or download, and a request may hold 2.5 MB.
_MOST_BYTES = 2_000_000
_LONGEST = 2000
_BULLET = re.compile(r"^(?:(?:\d{1,5}[.)]|[-*•–]) )+")


class Found(NamedTuple):
    identifier: int
    relation: str
    is_claimed: bool


@dataclass
class Hit:
    selector: Selector
    # Those that somebody claims come first.
    found: list[Found] = field(default_factory=list)
    # The ids of the accounts of that name.
    accounts: list[int] = field(default_factory=list)

    @property
    def has_owner(self) -> bool:
        return bool(self.accounts) or self.found[0].is_claimed


class Check(NamedTuple):
    # Those with an owner come first.
    hits: list[Hit]
    misses: list[Selector]
    not_understood: list[Selector]


def read_list(pasted: str = "", files: Iterable[Given] = ()) -> list[Selector]:
    """Each selector once, in the order given."""
    selectors: dict[str, Selector] = {}
    size = 0
    for rows in _tables(pasted, list(files)):
        for line in values_in(rows):
            read = [selector for value in line.values for selector in _selectors_in(value[:_LONGEST])]
            # A column under an unknown name may still hold values that can be nothing else.
            read += [one for cell in line.others if (one := read_selector(cell[:_LONGEST], certain=True)).kind]
            for selector in read:
                selectors.setdefault(selector.key, selector)
                size += len(selector.written.encode()) + 2
            if len(selectors) > MOST_SELECTORS or size > _MOST_BYTES:
                raise InputError(
                    f"A check takes up to {MOST_SELECTORS:,} selectors or {_MOST_BYTES // 10**6} MB. "
                    "Load a longer list under Lists."
                )
    if not selectors:
        raise InputError("Paste some selectors, or choose a file that holds some.")
    return list(selectors.values())


def as_pasted(selectors: Iterable[Selector]) -> str:
    """Lines that `read_list` reads back as the same selectors."""
    return "\n".join(quoted(selector.written) for selector in selectors)


def _tables(pasted: str, files: list[Given]) -> Iterator[Rows]:
    yield split_lines(pasted.splitlines())
    for path, name in unpacked(files) if files else ():
        try:
            yield from tables_of(path)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None


def _selectors_in(value: str) -> list[Selector]:
    """A cell may hold several, or one with a remark."""
    value = _BULLET.sub("", " ".join(value.split()))
    whole = read_selector(value)
    if whole.kind not in ("", NICKNAME) or " " not in value:
        return [whole]
    parts = []
    for found in find_identifiers(value):
        part = read_selector(value[found.start : found.end])
        parts.append(part if part.kind != NICKNAME else read_selector(f"{found.kind}: {found.value}"))
    return [part for part in parts if part.kind] or [whole]


def check_selectors(case: Case, selectors: list[Selector]) -> Check:
    show_corrections(case)
    place_identifiers(case)
    by_path: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for path, identifier, relation in matches(case, {path for one in selectors for path in one.paths}):
        by_path[path][identifier] = relation
    claimed: set[int] = set()
    for ids in batches(sorted({pk for found in by_path.values() for pk in found}), 10_000):
        claimed.update(Identifier.objects.filter(pk__in=ids, claimants__gt=0).values_list("pk", flat=True))
    accounts = accounts_named(case, (selector.name for selector in selectors))
    check = Check([], [], [])
    for selector in selectors:
        relations = {pk: relation for path in selector.paths for pk, relation in by_path.get(path, {}).items()}
        found = [Found(pk, relation, pk in claimed) for pk, relation in relations.items()]
        found.sort(key=lambda one: (not one.is_claimed, one.relation != SAME, one.identifier))
        if found or selector.name in accounts:
            check.hits.append(Hit(selector, found, accounts.get(selector.name, [])))
        else:
            (check.misses if selector.kind else check.not_understood).append(selector)
    check.hits.sort(key=lambda hit: not hit.has_owner)
    return check
