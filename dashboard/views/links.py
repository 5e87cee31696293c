"""Suggested links, the evidence for one, and what a person decides about it."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from dashboard.linking.common import common_values
from dashboard.linking.comparing import about, common_between, exhibits, link_between
from dashboard.linking.decisions import mark_common
from dashboard.linking.listing import IMPLIED, Status, links_in
from dashboard.linking.suggestions import show_links
from dashboard.models import Account, Case, Link
from dashboard.models.links import LONGEST_NOTE
from dashboard.rulings import rule_on_pair
from dashboard.search.substrings import accounts_like
from dashboard.views.common import back_or, find, page_of, parameter, posted, signed_in, telling_problems, whole_number

_UNDECIDED = Q(status=Status.SUGGESTED) & ~IMPLIED
_SHOWN = {
    "": ("To decide", _UNDECIDED),
    "strong": ("Strong", _UNDECIDED & Q(strength=Link.Strength.STRONG)),
    "impersonation": ("Possible impersonation", _UNDECIDED & Q(impersonation=True)),
    "merged": ("Merged", Q(status=Status.MERGED) | IMPLIED),
    "rejected": ("Rejected", Q(status=Status.REJECTED)),
}
_OUTCOMES = {
    Status.MERGED: "are merged",
    Status.REJECTED: "are recorded as different people, and will not be suggested again",
    Status.SUGGESTED: "are undecided again",
}
_A_PAGE = 50


def link_list(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    show_links(case)
    links, show = links_in(case), parameter(request, "show")
    show = show if show in _SHOWN else ""
    counts = links.aggregate(**{f"n_{name}": Count("pk", filter=which) for name, (_, which) in _SHOWN.items()})
    context = {
        "case": case,
        "tab": "links",
        "page": page_of(request, links.filter(_SHOWN[show][1]), _A_PAGE),
        "choices": [(name, caption, counts[f"n_{name}"]) for name, (caption, _) in _SHOWN.items()],
        "show": show,
        "marks": common_values(case).values(),
        "is_behind": case.accounts.filter(needs_links=True).exists(),
    }
    return render(request, "links.html", context)


def link(request: HttpRequest, pk: int) -> HttpResponse:
    """Any two accounts have this page, so that a merge needs no suggestion and a bookmark outlives one."""
    account = find(request, Account, pk, "case", "source")
    case, context = account.case, {"case": account.case, "tab": "links"}
    others = case.accounts.exclude(pk=pk)
    if "with" not in request.GET:
        query = parameter(request, "q")
        page = page_of(request, accounts_like(others, query), _A_PAGE)
        return render(request, "link_choice.html", context | {"account": account, "query": query, "page": page})
    other = get_object_or_404(others.select_related("source"), pk=whole_number(request.GET["with"]))
    if request.method == "POST":
        return _decide(request, account, other)
    found = link_between(account, other)
    waiting = links_in(case).filter(_UNDECIDED).exclude(pk=found.pk or 0)
    later = waiting.filter(strength=found.strength, impersonation=found.impersonation, pk__gt=found.pk or 0)
    details = {
        "link": found,
        "parties": [about(found.first), about(found.second)],
        "exhibits": exhibits(found),
        "marks": common_between(found),
        "decisions": found.decisions.select_related("made_by").order_by("-pk") if found.pk else [],
        "next_link": later.first() or waiting.first(),
    }
    return render(request, "link.html", context | details)


def _decide(request: HttpRequest, one: Account, other: Account) -> HttpResponse:
    if request.POST.get("status") not in Status.values:
        return HttpResponseBadRequest("Choose a decision.")
    status = Status(request.POST["status"])
    with telling_problems(request):
        rule_on_pair(one, other, signed_in(request), status, posted(request, "note")[:LONGEST_NOTE])
        messages.success(request, f"{one.name} and {other.name} {_OUTCOMES[status]}.")
    return redirect(request.get_full_path())


@require_POST
def common(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    value, is_common = posted(request, "value"), "unmark" not in request.POST
    with telling_problems(request):
        mark = mark_common(case, signed_in(request), value, is_common, posted(request, "note")[:LONGEST_NOTE])
        messages.success(request, f"{mark.words} {'now links nobody' if is_common else 'may link accounts again'}.")
    return back_or(request, "links", case.pk)
