"""A case's models: retraining, comparing, activating and sharing them."""

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dashboard.jobs.progress import Progress, progress_of
from dashboard.jobs.tasks import dispatch
from dashboard.models import Case, Job
from dashboard.retraining.history import history_chart
from dashboard.retraining.report import report_of
from dashboard.retraining.starting import news, obstacle, start_retraining, under_way
from dashboard.versions.lineage import Lineage
from dashboard.versions.listing import Version, versions_of
from dashboard.versions.serving import activate, activations_of, active_model, earlier_model
from dashboard.versions.sharing import share, withdraw
from dashboard.views.common import find, parameter, signed_in, telling_problems

_ACTIVATIONS_SHOWN = 30
_LARGEST_THRESHOLD = 100_000


def models(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    active, lineage = active_model(case), Lineage()
    versions = versions_of(case, lineage)
    own = {version.model.version: version for version in versions if version.retraining}
    shown = own.get(parameter(request, "version")) or next(iter(own.values()), None)
    context = {
        "case": case,
        "tab": "models",
        "jobs": _jobs(case),
        "active": next((version for version in versions if version.model == active), Version(active, None, True)),
        "earlier": earlier_model(case, lineage),
        "activations": list(activations_of(case).select_related("made_by")[:_ACTIVATIONS_SHOWN]),
        "news": news(case),
        "obstacle": "A retraining is under way." if under_way(case).exists() else obstacle(case),
        "versions": versions,
        "chart": history_chart([version.retraining for version in reversed(versions) if version.retraining]),
        "shown": shown,
        "report": report_of(shown.retraining) if shown and shown.retraining else None,
    }
    return render(request, "models.html", context)


def _jobs(case: Case) -> list[Progress]:
    """Those that are running, and the last retraining if it stopped."""
    last = case.retrainings.order_by("-pk").values("job")[:1]
    unfinished = case.jobs.filter(upload=None).exclude(state=Job.State.DONE)
    return progress_of(unfinished.filter(Q(state=Job.State.ACTIVE) | Q(pk__in=last)))


@require_POST
def retrain(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    with telling_problems(request):
        dispatch(start_retraining(case, signed_in(request)).pk)
    return redirect("models", case.pk)


@require_POST
def set_threshold(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    try:
        case.retrain_after = forms.IntegerField(min_value=0, max_value=_LARGEST_THRESHOLD).clean(
            request.POST.get("after")
        )
    except forms.ValidationError:
        messages.error(request, f"The threshold is a whole number from 0 to {_LARGEST_THRESHOLD:,}.")
    else:
        case.save(update_fields=["retrain_after"])
        messages.success(request, "The threshold is saved.")
    return redirect("models", case.pk)


@require_POST
def activate_version(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    model = _chosen(request, case).model
    with telling_problems(request):
        if model != active_model(case):
            for job in activate(model, case, signed_in(request), "Rolled back." if "back" in request.POST else ""):
                dispatch(job.pk)
        messages.success(request, f"Model {model.version} now reads this case. Your corrections stay as they are.")
    return redirect("models", case.pk)


@require_POST
def share_version(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    model = _chosen(request, case).model
    if not signed_in(request).is_superuser or model.case_id != case.pk:
        return HttpResponseForbidden("Only an administrator in the case that trained a model shares or withdraws it.")
    if "withdraw" in request.POST:
        for job in withdraw(model):
            dispatch(job.pk)
        messages.success(request, f"Model {model.version} is withdrawn from all other cases.")
    else:
        share(model, signed_in(request))
        messages.success(request, f"All cases may now use model {model.version}.")
    return redirect("models", case.pk)


def _chosen(request: HttpRequest, case: Case) -> Version:
    for version in versions_of(case, Lineage()):
        if version.model.version == request.POST.get("version"):
            return version
    raise Http404
