"""A case's members."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from dashboard.access.roles import set_role
from dashboard.access.users import user_named
from dashboard.models import Case
from dashboard.models.members import Role
from dashboard.views.common import find, posted, signed_in, telling_problems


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
