"""Searches that a case keeps under a name."""

from django.db.models import QuerySet
from django.http import QueryDict

from dashboard.models import Case, Post, Provider, SavedSearch
from dashboard.models.cases import LONGEST_NAME
from dashboard.search.filters import POSTS, PROVIDERS, read_filters
from dashboard.search.posts import PostSearch
from dashboard.search.providers import ProviderSearch
from extraction.decoding import storable
from extraction.errors import InputError

_LONGEST_QUERY = 4000


def save_search(case: Case, name: str, scope: str, query: str) -> SavedSearch:
    name = " ".join(storable(name).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"Give the search a name of up to {LONGEST_NAME} characters.")
    if scope not in SavedSearch.Scope.values:
        raise InputError("A search is for posts or for providers.")
    if len(query) > _LONGEST_QUERY or query.count("&") > 200:
        raise InputError("This search has too many filters to be saved.")
    kept = tidied(QueryDict(query)).urlencode()
    saved, _ = SavedSearch.objects.get_or_create(case=case, scope=scope, name=name, defaults={"query": kept})
    if saved.query != kept:
        raise InputError(f"Another search is saved as “{name}”. Choose another name, or delete that one.")
    return saved


def tidied(query: QueryDict) -> QueryDict:
    """A copy without the page, and without the empty fields that a form sends."""
    tidy = QueryDict(mutable=True)
    for name, values in query.lists():
        if name != "page" and any(values):
            tidy.setlist(name, [value for value in values if value])
    return tidy


def matching_posts(saved: SavedSearch) -> QuerySet[Post]:
    return PostSearch(saved.case, read_filters(saved.case, QueryDict(saved.query), POSTS)).posts()


def matching_providers(saved: SavedSearch) -> QuerySet[Provider]:
    search = ProviderSearch(saved.case, read_filters(saved.case, QueryDict(saved.query), PROVIDERS))
    return saved.case.providers.filter(pk__in=search.entries().values("pk"))
