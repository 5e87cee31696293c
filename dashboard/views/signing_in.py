"""Signing in and out, and a user's own password, second factor and tokens."""

from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_login_failed
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST

from dashboard import audit
from dashboard.access import second_factor
from dashboard.access.tokens import MOST_DAYS, USUAL_DAYS, issue_token, revoke_token
from dashboard.views.common import signed_in, telling_problems, whole_number


class _SignInForm(AuthenticationForm):
    code = forms.CharField(required=False, max_length=20)

    def confirm_login_allowed(self, user: Any) -> None:
        super().confirm_login_allowed(user)
        if second_factor.device_of(user) and not second_factor.accepts(user, self.cleaned_data.get("code", "")):
            # It counts towards the lock, and reads like a wrong password.
            user_login_failed.send(__name__, credentials={"username": user.username}, request=self.request)
            raise self.get_invalid_login_error()


class SignIn(auth.LoginView):
    template_name = "sign_in.html"
    form_class = _SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        self.request.session.flush()  # so that its age counts from now
        audit.write(None, form.get_user().get_username(), audit.SIGN_IN, self._origin())
        return super().form_valid(form)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        # What matches no user may be a password typed into the wrong field.
        known = User.objects.filter(username=form.cleaned_data.get("username", ""))
        audit.write(None, known.values_list("username", flat=True).first() or "", "sign-in refused", self._origin())
        return super().form_invalid(form)

    def _origin(self) -> dict[str, Any]:
        return {"address": self.request.META.get("REMOTE_ADDR", "")}


class SignOut(auth.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        audit.record(None, signed_in(request), "sign-out")
        return super().post(request, *args, **kwargs)


class Password(auth.PasswordChangeView):
    template_name = "password.html"
    success_url = reverse_lazy("me")

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        audit.record(None, signed_in(self.request), "password changed")
        messages.success(self.request, "Your password is changed, and your other sessions have ended.")
        return super().form_valid(form)


def me(request: HttpRequest, secret: str = "") -> HttpResponse:
    user = signed_in(request)
    pending = second_factor.device_of(user, confirmed=False)
    context = {
        "has_second_factor": bool(second_factor.device_of(user)),
        "key": pending and second_factor.written_key(pending),
        "tokens": user.tokens.order_by("-pk"),
        "days": {"usual": USUAL_DAYS, "most": MOST_DAYS},
        "secret": secret,
    }
    return render(request, "me.html", context)


@require_POST
def change_second_factor(request: HttpRequest) -> HttpResponse:
    with telling_problems(request):
        if "code" in request.POST:
            second_factor.switch(signed_in(request), request.POST["code"], on="off" not in request.POST)
        else:
            second_factor.begin(signed_in(request))
    return redirect("me")


def second_factor_picture(request: HttpRequest) -> HttpResponse:
    if not (pending := second_factor.device_of(signed_in(request), confirmed=False)):
        raise Http404
    response = HttpResponse(content_type="image/png")
    segno.make(pending.config_url).save(response, kind="png", scale=5)  # type: ignore[arg-type]
    return response


@require_POST
def change_tokens(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    with telling_problems(request):
        if "revoke" not in request.POST:
            # Not as a message, which would pass through a cookie.
            return me(request, issue_token(user, request.POST.get("name", ""), whole_number(request.POST.get("days"))))
        revoke_token(get_object_or_404(user.tokens.all(), pk=whole_number(request.POST["revoke"])), user)
    return redirect("me")
