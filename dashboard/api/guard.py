"""What is settled before a request's parameters or body are read: who asks, how often, and whether they may."""

from time import time

from django.contrib.auth.models import User
from django.core.cache import cache
from django.http import HttpRequest
from ninja.errors import Throttled
from ninja.security import HttpBearer

from dashboard.access.tokens import user_of_token
from dashboard.models import Account, Case, CaseRecord, Draft, Edit, Identifier, Job, Link, Post, Provider, Upload
from dashboard.views.common import find

REQUESTS_A_MINUTE = 6000
# By the first step of a path, the kind of record that its id names.
RECORDS: dict[str, type[CaseRecord]] = {
    "accounts": Account,
    "cases": Case,
    "corrections": Edit,
    "drafts": Draft,
    "identifiers": Identifier,
    "jobs": Job,
    "links": Link,
    "posts": Post,
    "providers": Provider,
    "uploads": Upload,
}


class Token(HttpBearer):
    """A browser's cookie counts for nothing here, so no other site can make a request in a user's name."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if not (user := user_of_token(token.strip())):
            return None
        request.user = user
        _count_request(user)
        if (route := request.resolver_match) and "pk" in route.kwargs:
            find(request, RECORDS[route.route.split("/")[1]], route.kwargs["pk"])
        return user


def _count_request(user: User) -> None:
    """Each web process counts for itself: the limit only has to stop a runaway script from starving the pages."""
    minute, second = divmod(int(time()), 60)
    key = f"api-requests-{user.pk}-{minute}"
    cache.add(key, 0, timeout=120)
    if cache.incr(key) > REQUESTS_A_MINUTE:
        raise Throttled(60 - second)
