"""A case's lexicon: the shipped terms, and its own beside them."""

from collections import Counter

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from dashboard.jobs.progress import running_in
from dashboard.jobs.tasks import dispatch
from dashboard.lexicon.changes import AT_ONCE, MOST_TERMS, Changed, change_terms
from dashboard.lexicon.drafts import LONGEST_WORDS, MOST_SPELLINGS, Drafts, labels_taking_terms
from dashboard.lexicon.listing import rows_of
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Case, Term
from dashboard.views.common import find, page_of, parameter, signed_in, telling_problems
from dashboard.wording import LABEL_NAMES, label_name
from extraction.decoding import storable
from extraction.errors import InputError

_A_PAGE = 40


def lexicon(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    if request.method == "POST":
        with telling_problems(request):
            return _change(request, case)
    entries = list(case.terms.select_related("made_by").order_by("pk"))
    labels = labels_taking_terms(entry.label for entry in entries)
    query, label = parameter(request, "q"), parameter(request, "label")
    label = label if label in labels else ""
    rows = rows_of(entries, CaseTerms(case), query)
    counts = Counter(row.label for row in rows)
    context = {
        "case": case,
        "tab": "lexicon",
        "query": query,
        "label": label,
        "own_attribute": label_name(label) if label not in LABEL_NAMES else "",
        "labels": [(one, label_name(one), counts[one]) for one in labels],
        "page": page_of(request, [row for row in rows if label in ("", row.label)], _A_PAGE),
        "own_count": len(entries),
        "limits": {"terms": MOST_TERMS, "spellings": MOST_SPELLINGS, "length": LONGEST_WORDS},
        # What was refused is shown again. Progress is not, as its end reloads the page.
        "typed": request.POST,
        "running": [] if request.POST else running_in(case),
    }
    return render(request, "lexicon.html", context)


@require_POST
def remove_term(request: HttpRequest, pk: int) -> HttpResponse:
    term = find(request, Term, pk, "case")
    with telling_problems(request):
        _announce(request, "Removed", change_terms(term.case, removed=[term]))
    return _back(term.case, label=parameter(request, "label"), q=parameter(request, "q"))


def _change(request: HttpRequest, case: Case) -> HttpResponse:
    def typed(name: str) -> str:
        return storable(request.POST.get(name, ""))

    drafts, label = Drafts(case, signed_in(request)), typed("label")
    match typed("action"):
        case "add":
            added = drafts.spellings(label, typed("term"), typed("spellings"), "abuse" in request.POST)
        case "forbid":
            added = drafts.forbidden(label, typed("spellings"))
        case "rename":
            added = drafts.renaming(label, typed("shipped"), typed("renamed"))
        case "define":
            added = drafts.attribute(typed("name"), typed("examples"))
        case "drop" if label not in LABEL_NAMES:
            _announce(request, "Removed", change_terms(case, removed=list(case.terms.filter(label=label))))
            return _back(case)
        case _:
            raise InputError("Use one of the forms on this page.")
    _announce(request, "Saved", change_terms(case, added))
    return _back(case, label=added[0].label)


def _announce(request: HttpRequest, verb: str, changed: Changed) -> None:
    entries, posts, job = changed
    if job:
        dispatch(job.pk)
    state = (
        "The first are up to date, and the rest follow."
        if posts > AT_ONCE
        else "Highlights and profiles are up to date."
    )
    effect = f"{posts:,} post{pluralize(posts)} may be affected. {state}" if posts else "No post is affected yet."
    messages.success(request, f"{verb} {entries} entr{pluralize(entries, 'y,ies')}. {effect}")


def _back(case: Case, **shown: str) -> HttpResponse:
    return redirect(f"{reverse('lexicon', args=[case.pk])}?{urlencode(shown)}")
