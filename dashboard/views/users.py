"""The administrator's list of users."""

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice

from dashboard.access.users import add_user, reset_access, set_standing, unlock
from dashboard.views.common import administrator_of, page_of, posted, telling_problems


def user_list(request: HttpRequest) -> HttpResponse:
    administrator, name, password = administrator_of(request), posted(request, "name"), ""
    if request.method == "POST":
        with telling_problems(request):
            password = _act(administrator, name, posted(request, "action"))
        if not password:
            return redirect("users")
    failures = AccessAttempt.objects.filter(
        username=OuterRef("username"), attempt_time__gt=timezone.now() - settings.AXES_COOLOFF_TIME
    )
    users = User.objects.annotate(
        token_count=Count("tokens"),
        has_second_factor=Exists(TOTPDevice.objects.filter(user=OuterRef("pk"), confirmed=True)),
        has_failures=Exists(failures),
    )
    page = page_of(request, users.order_by("-is_active", "username"))
    return render(request, "users.html", {"tab": "users", "page": page, "name": name, "password": password})


def _act(administrator: User, name: str, action: str) -> str:
    """Returns the password that it has made, if any."""
    if action == "add":
        return add_user(name, by=administrator)
    user = get_object_or_404(User, username=name)
    if action == "reset":
        return reset_access(user, administrator)
    if action == "unlock":
        unlock(user, administrator)
    elif action in ("enable", "disable"):
        set_standing(user, administrator, action == "enable", user.is_superuser)
    elif action in ("promote", "demote"):
        set_standing(user, administrator, user.is_active, action == "promote")
    return ""
