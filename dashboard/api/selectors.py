"""Checking a list of selectors."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from dashboard import audit
from dashboard.api.identifiers import Holder, IdentifierBrief
from dashboard.api.shapes import AccountName, In, Out, Text, at
from dashboard.bulk import batches
from dashboard.models import Case
from dashboard.views.common import find, signed_in
from dashboard.watching.checking import MOST_SELECTORS, check_selectors, read_list
from dashboard.watching.paths import RELATIONS
from dashboard.watching.results import shown_hits
from dashboard.watching.sheets import quoted

router = Router(tags=["Identifiers"])


class Selectors(In):
    selectors: list[Annotated[Text, Field(max_length=2000)]] = Field(min_length=1, max_length=MOST_SELECTORS)


class Match(Out):
    identifier: IdentifierBrief
    relation: str = Field(description=f"Of the identifier to the selector: {', '.join(RELATIONS)}.")
    owners: list[Holder] = Field(description="The first four.")
    repeaters: list[Holder] = Field(description="The first four.")


class SelectorHit(Out):
    written: str = at("selector.written")
    kind: str = at("selector.kind", description="What it was read as.")
    has_owner: bool
    accounts: list[AccountName] = Field(description="Those of that name.")
    matches: list[Match] = at("found", description="The first five.")
    identifier_ids: list[int] = Field(description="Of all that match.")


class SelectorCheck(Out):
    hits: list[SelectorHit] = Field(description="Those with an owner come first.")
    misses: list[str]
    not_understood: list[str]


@router.post("cases/{int:pk}/selectors/", response=SelectorCheck, summary="Check Selectors")
def selectors(request: HttpRequest, pk: int, body: Selectors) -> SelectorCheck:
    """Contacts, wallets, domains, addresses, ranges and names, in any spelling. It stores nothing, so a viewer may ask.

    Several spellings of one selector are answered once.
    """
    case = find(request, Case, pk)
    # With a header of its own, the list cannot lose a first selector such as "email" to being taken for one.
    wanted = read_list("\n".join(["selector", *(quoted(" ".join(one.split())) for one in body.selectors)]))
    check = check_selectors(case, wanted)
    audit.record(case, signed_in(request), audit.SEARCH, selectors=len(wanted), hits=len(check.hits))
    hits = [
        SelectorHit.of(shown, has_owner=hit.has_owner, identifier_ids=[one.identifier for one in hit.found])
        for batch in batches(check.hits, 1000)
        for hit, shown in zip(batch, shown_hits(batch), strict=True)
    ]
    misses, not_understood = ([one.written for one in part] for part in (check.misses, check.not_understood))
    return SelectorCheck(hits=hits, misses=misses, not_understood=not_understood)
