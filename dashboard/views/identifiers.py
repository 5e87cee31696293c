"""Every identifier in a case, and for each who claims it and who only repeats it."""

from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dashboard.bulk import among
from dashboard.holders import CLAIMANTS_FIRST, holders_of
from dashboard.linking.clues import Kind
from dashboard.linking.common import common_values
from dashboard.linking.lookalikes import lookalikes_of
from dashboard.linking.spelling import markable
from dashboard.linking.suggestions import MOST_SHARERS, show_links
from dashboard.models import Case, Holding, Identifier, Post, Span
from dashboard.models.posts import IN_ORDER
from dashboard.profiles import show_corrections
from dashboard.search.substrings import MOST_MATCHES, identifiers_like
from dashboard.views.cards import POSTS_A_PAGE, cards_for, with_authors
from dashboard.views.common import find, page_of, parameter, whole_number

_A_PAGE = 50
_MOST_HOLDERS = 200
# To sort more posts than these by date takes longer than a page may.
_MOST_SORTED = 3000


def identifier_list(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    show_corrections(case)
    kind, query = parameter(request, "kind"), parameter(request, "q")
    found = identifiers_like(case, query) if query else case.identifiers.all()
    kinds = list(found.values_list("kind").annotate(Count("pk")).order_by("kind"))
    if kind:
        found = found.filter(kind=kind)
    elif not query:
        found = found.exclude(kind__in=Identifier.WEB_KINDS)
    ordered = found.order_by("-claimed_by_provider", "-claimants", "-repeaters", "pk")
    page = page_of(request, ordered.values_list("pk", flat=True), _A_PAGE)
    common, holders = common_values(case), holders_of(list(page))
    rows = [holders[pk] for pk in page if pk in holders]
    context = {
        "case": case,
        "tab": "identifiers",
        "page": page,
        "rows": [(*row[:3], common.get(markable(row.identifier) or "")) for row in rows],
        "kinds": kinds,
        "kind": kind,
        "query": query,
        "is_cut_short": bool(query) and sum(count for _, count in kinds) == MOST_MATCHES,
    }
    return render(request, "identifiers.html", context)


def identifier(request: HttpRequest, pk: int) -> HttpResponse:
    found = find(request, Identifier, pk, "case")
    show_links(found.case)
    found.refresh_from_db(fields=["claimants", "repeaters"])
    holdings = found.holdings.select_related("account__source").order_by(*CLAIMANTS_FIRST)
    chosen = holdings.filter(account=whole_number(request.GET.get("account"))).first()
    ids, is_sorted = _posts_naming(found, chosen)
    page, value = page_of(request, ids, POSTS_A_PAGE), markable(found)
    context = {
        "case": found.case,
        "tab": "identifiers",
        "identifier": found,
        "holdings": holdings[:_MOST_HOLDERS],
        "unshown": found.claimants + found.repeaters - _MOST_HOLDERS,
        "chosen": chosen,
        "page": page,
        "is_sorted": is_sorted,
        "markable": value,
        "mark": common_values(found.case).get(value or ""),
        "is_crowded": found.claimants > MOST_SHARERS[Kind.CONTACT],
        "lookalikes": lookalikes_of(found),
    }
    shown = with_authors(Post.objects.filter(pk__in=list(page))).order_by(*IN_ORDER)
    return render(request, "identifier.html", context | cards_for(shown, identifier=found.pk))


def _posts_naming(found: Identifier, chosen: Holding | None) -> tuple["list[int] | QuerySet[Span, int]", bool]:
    """Their ids, and whether they are in order of date."""
    as_read = chosen.posts if chosen else found.spans.order_by("pk").values_list("post", flat=True)
    if len(first := list(as_read[: _MOST_SORTED + 1])) > _MOST_SORTED:
        return as_read, False
    return list(Post.objects.filter(pk__in=among(first)).order_by(*IN_ORDER).values_list("pk", flat=True)), True
