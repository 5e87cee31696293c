"""The search for posts."""

import re
from html import unescape
from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from dashboard.api.filters import FacetCount, described, facet_counts, strict_filters
from dashboard.api.paging import Page, Paging
from dashboard.api.posts import PostBrief
from dashboard.api.shapes import Out
from dashboard.models import Case, Post
from dashboard.profiles import show_corrections
from dashboard.search.facts import OWN_LABEL
from dashboard.search.filters import ATTRIBUTES, POSTS
from dashboard.search.hits import Hit, hits_of
from dashboard.search.posts import Counts, PostSearch
from dashboard.views.common import find

router = Router(tags=["Search"])
_MARK = re.compile("</?mark>")


class Snippet(Out):
    place: str = Field(description="Empty for the author's own text.")
    text: str
    html: str = Field(description="Escaped, with the matches in mark elements.")


class FoundPost(PostBrief):
    snippets: list[Snippet]


class SearchResult(Page[FoundPost]):
    total: int
    estimated: bool = Field(description="Whether the total was counted in a sample.")
    facets: dict[str, list[FacetCount]] = Field(description="By parameter, its commonest values among the matches.")


@router.get("cases/{int:pk}/search/", response=SearchResult, openapi_extra=described(POSTS))
def search_posts(
    request: HttpRequest,
    pk: int,
    paging: Query[Paging],
    sort: Literal["relevance", "newest", "oldest", "id"] = "relevance",
) -> SearchResult:
    """Takes the parameters of the search page. `q` may hold "phrases", OR and -exclusions.

    The first 1,000 matches are listed. `sort=id` lists all of them.
    """
    case = find(request, Case, pk)
    show_corrections(case)
    found = PostSearch(case, strict_filters(request, case, POSTS))
    counts = found.counts()
    if sort == "id":
        ids, following = paging.ids(
            request, Post.objects.filter(pk__in=found.following(paging.cursor, paging.limit + 1))
        )
    else:
        ids, following = paging.part(request, found.listed(sort))
    items = list(map(_found, hits_of(found, ids)))
    return SearchResult(
        items=items, next=following, total=counts.total, estimated=counts.step > 1, facets=_facets(counts)
    )


def _found(hit: Hit) -> FoundPost:
    snippets = [Snippet(place=place, html=html, text=unescape(_MARK.sub("", html))) for place, html in hit.passages]
    return FoundPost.of(hit.post, snippets=snippets)


def _facets(counts: Counts) -> dict[str, list[FacetCount]]:
    stated = facet_counts(counts.stated, counts.stated_step)
    attributes = {facet: one for facet, one in stated.items() if facet in ATTRIBUTES or facet.startswith(OWN_LABEL)}
    return facet_counts(counts.general, counts.step) | attributes
