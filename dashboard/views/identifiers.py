"""Every identifier in a case, and for each who claims it and who only repeats it."""

from collections import defaultdict

from django.db.models import Count, F, Q, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dashboard.models import Case, Holding, Identifier, Post, Span
from dashboard.models.posts import IN_ORDER
from dashboard.profiles import show_corrections
from dashboard.views.cards import POSTS_A_PAGE, cards_for, with_authors
from dashboard.views.common import find, page_of, parameter
from extraction.identifiers import find_identifiers

_A_PAGE = 50
_NAMES_A_CELL = 4


def identifier_list(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    show_corrections(case)
    found = case.identifiers.all()
    kind, query = parameter(request, "kind"), parameter(request, "q")
    if query:
        # A pasted contact is found in any of its spellings.
        spellings = [identifier.value for identifier in find_identifiers(query)]
        found = found.filter(Q(value__icontains=query.lstrip("@").lower()) | Q(value__in=spellings))
    kinds = list(found.values_list("kind").annotate(Count("pk")).order_by("kind"))
    if kind:
        found = found.filter(kind=kind)
    elif not query:
        found = found.exclude(kind__in=Identifier.WEB_KINDS)
    page = page_of(
        request, found.order_by("-claimed_by_provider", "-claimants", "-repeaters", "kind", "value"), _A_PAGE
    )
    rank = Window(RowNumber(), partition_by=[F("identifier"), F("claims")], order_by=["first_seen", "pk"])
    holdings = (
        Holding.objects.filter(identifier__in=[one.pk for one in page])
        .annotate(rank=rank)
        .filter(rank__lte=_NAMES_A_CELL)
    )
    holders: defaultdict[tuple[int, bool], list[Holding]] = defaultdict(list)
    for holding in holdings.select_related("account").order_by("rank"):
        holders[holding.identifier_id, holding.claims].append(holding)
    rows = [(one, holders[one.pk, True], holders[one.pk, False]) for one in page]
    context = {
        "case": case,
        "tab": "identifiers",
        "page": page,
        "rows": rows,
        "kinds": kinds,
        "kind": kind,
        "query": query,
    }
    return render(request, "identifiers.html", context)


def identifier(request: HttpRequest, pk: int) -> HttpResponse:
    found = find(request, Identifier, pk, "case")
    if show_corrections(found.case):
        found.refresh_from_db()
    holdings = found.holdings.select_related("account__source").order_by("-claims", "first_seen", "pk")
    posts = Post.objects.filter(pk__in=Span.objects.filter(identifier=found).values("post"))
    account = parameter(request, "account")
    chosen = holdings.filter(account=int(account)).first() if account.isdecimal() and len(account) < 18 else None
    if chosen:
        posts = posts.filter(pk__in=chosen.posts)
    page = page_of(request, with_authors(posts).order_by(*IN_ORDER), POSTS_A_PAGE)
    context = {
        "case": found.case,
        "tab": "identifiers",
        "identifier": found,
        "holdings": holdings[:200],
        "chosen": chosen,
        "page": page,
    }
    return render(request, "identifier.html", context | cards_for(page, identifier=found.pk))
