"""The role that a request has in a case, and the role that it needs."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from dashboard.models import Role

_View = TypeVar("_View", bound=Callable[..., Any])
_NEEDED = "role_needed"


def reads_only(view: _View) -> _View:
    """Lets a viewer post to it. Posting to any other view takes an analyst."""
    setattr(view, _NEEDED, Role.VIEWER)
    return view


def owners_only(view: _View) -> _View:
    setattr(view, _NEEDED, Role.OWNER)
    return view


def standings(request: HttpRequest) -> dict[int, Role]:
    """The user's role in each case that the request has reached."""
    found: dict[int, Role] = vars(request).setdefault("standings", {})
    return found


def admit(request: HttpRequest, case_id: int, role: Role, needed: Role | None = None) -> None:
    standings(request)[case_id] = role
    usual = Role.VIEWER if request.method in ("GET", "HEAD") else Role.ANALYST
    needed = needed or getattr(request.resolver_match and request.resolver_match.func, _NEEDED, usual)
    if role < needed:
        raise PermissionDenied(
            f"That takes an {needed.label.lower()} of this case, and you are its {role.label.lower()}."
        )
