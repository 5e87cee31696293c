"""A case's members, its name and its end."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from dashboard.access.roles import set_role
from dashboard.access.standing import owners_only
from dashboard.access.users import user_named
from dashboard.cases import rename_case
from dashboard.deleting import start_deletion
from dashboard.jobs.tasks import dispatch
from dashboard.models import Case, Role
from dashboard.views.common import find, posted, signed_in, telling_problems


@require_http_methods(["GET", "HEAD", "POST"])
def members(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        case = find(request, Case, pk)
        listed = case.memberships.select_related("user").order_by("-role", "user__username")
        return render(request, "members.html", {"case": case, "tab": "members", "members": listed, "roles": list(Role)})
    case, name = find(request, Case, pk, needing=Role.OWNER), posted(request, "name")
    with telling_problems(request):
        member = case.memberships.filter(user__username=name).first()
        role = Role.__members__.get(posted(request, "role"), Role.VIEWER)
        user = member.user if member else user_named(name)
        set_role(case, user, None if "remove" in request.POST else role, signed_in(request))
    return redirect("members", pk) if case.memberships.filter(user=signed_in(request)).exists() else redirect("cases")


@require_POST
@owners_only
def rename(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    with telling_problems(request):
        rename_case(case, posted(request, "name"), signed_in(request))
    return redirect("members", pk)


@require_POST
@owners_only
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    if posted(request, "name") != case.name:
        messages.error(request, "Nothing was deleted: that is not the case's name.")
        return redirect("members", pk)
    for job in start_deletion(case, signed_in(request)):
        dispatch(job.pk)
    messages.success(request, "The case is closed to everyone, and its data is being deleted.")
    return redirect("cases")
