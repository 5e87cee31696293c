"""Checking a list of selectors. Nothing is stored: the page holds the list, and sends it again to turn a page."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from dashboard import audit
from dashboard.access.standing import reads_only
from dashboard.models import Case
from dashboard.spreadsheets import csv_download
from dashboard.views.common import files_given, find, posted, signed_in
from dashboard.watching.checking import MOST_SELECTORS, Check, as_pasted, check_selectors, read_list
from dashboard.watching.results import result_rows, shown_hits
from extraction.errors import InputError

_HITS_A_PAGE = 50


@reads_only
def selectors(request: HttpRequest, pk: int) -> HttpResponseBase:
    case = find(request, Case, pk)
    context = {"case": case, "tab": "selectors", "pasted": posted(request, "selectors"), "most": MOST_SELECTORS}
    if request.method != "POST":
        return render(request, "selectors.html", context)
    try:
        wanted = read_list(posted(request, "selectors"), files_given(request))
    except InputError as error:
        messages.error(request, str(error))
        return render(request, "selectors.html", context)
    check = check_selectors(case, wanted)
    action = audit.EXPORT if "download" in request.POST else audit.SEARCH
    audit.record(case, signed_in(request), action, selectors=len(wanted), hits=len(check.hits))
    if "download" in request.POST:
        return csv_download(result_rows(check), "selectors.csv")
    return _results(request, check, context | {"pasted": as_pasted(wanted), "checked": len(wanted)})


def _results(request: HttpRequest, check: Check, context: dict[str, Any]) -> HttpResponse:
    page = Paginator(check.hits, _HITS_A_PAGE).get_page(request.POST.get("page"))
    owned = sum(hit.has_owner for hit in check.hits)
    results = {"check": check, "page": page, "hits": shown_hits(list(page)), "owned": owned}
    rest = {"misses": as_pasted(check.misses), "not_understood": as_pasted(check.not_understood)}
    return render(request, "selectors.html", context | results | rest | {"repeated": len(check.hits) - owned})
