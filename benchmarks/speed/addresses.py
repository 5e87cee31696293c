"""What to ask for: a case's largest records, first and late pages, common and rare words, and facets."""

from collections.abc import Iterator

from django.db.models import Count, Sum
from django.urls import reverse

from dashboard.models import Case, Holding, Link, Span

_LAST = "page=999999"
_SEARCHES = [
    *("", "q=the", "q=и", "q=server", "q=bulletproof hosting", "q=phishing", "q=spam OR ddos -vpn", "q=-the"),
    *('q="of the"', "q=и the", "q=escrow@garant.example", "q=700 100 200", "q=сервер&sort=oldest", "q=zzyzx"),
    *("language=en&page=40", "service=VPS", "offers=1", "max_price=100", "min_price=9000&currency=EUR"),
    *("country=NL&payment_method=Bitcoin&max_price=100", "from=2018-01-01&to=2018-12-31", "weekday=3&hour=14"),
    "min_length=1000&max_length=1100",
]
_PROVIDERS = ["", "sort=price", "q=vps", "service=VPS", "country=NL&max_price=100&currency=EUR", "from=2018-01-01"]
_NAMES = ["", "q=a", "q=host", "q=Зззз"]
_OF_A_CASE = {
    "search": _SEARCHES,
    "providers": [*_PROVIDERS, _LAST],
    "identifiers": [*_NAMES, _LAST, "kind=url", f"kind=url&{_LAST}"],
    "accounts": [*_NAMES, _LAST],
    "threads": ["", _LAST, "all", f"all&{_LAST}"],
    "review": ["", "provider=anyone", "label=price&language=en", "label=nickname&provider=anyone", "skip=50"],
    "lexicon": ["", "q=сервер"],
    "links": ["", _LAST, "show=strong", "show=merged"],
    "overview": ["", "posts=all"],
    "watchlist": ["", "all"],
    "audit": ["", "page=20", "action=export"],
    **dict.fromkeys("corrections models uploads progress graph graphml compare exports rates".split(), ("",)),
    **dict.fromkeys("selectors watched lists members".split(), ("",)),
}
_API_OF_A_CASE = {
    "": [""],
    "search/": ["", "q=the", "q=и&sort=oldest", "q=phishing&sort=id", "q=the&sort=id", "country=NL"],
    "providers/": ["", "service=VPS", "limit=200"],
    "posts/": ["", "limit=200"],
    "accounts/": _NAMES,
    "identifiers/": [*_NAMES, "kind=jabber"],
    "links/": ["", "status=suggested&strength=strong"],
    **dict.fromkeys(["corrections/", "jobs/", "uploads/"], ("",)),
}
_OF_NO_CASE = "cases sign-in password me users jobs health installation-log api:api-docs api:api-openapi".split()
_LARGEST = 3


def addresses(case: Case) -> Iterator[str]:
    yield from map(reverse, _OF_NO_CASE)
    yield from (f"{reverse('search-all')}?q={words}" for words in ("the", "phishing"))
    yield "/api/cases/"
    for route, queries in _OF_A_CASE.items():
        yield from (f"{reverse(route, args=[case.pk])}?{query}" for query in queries)
    for path, queries in _API_OF_A_CASE.items():
        yield from (f"/api/cases/{case.pk}/{path}?{query}" for query in queries)
    yield f"/api/cases/{case.pk}/posts/?cursor={case.posts.latest('pk').pk - 100}"
    for records in (_providers, _accounts, _threads, _identifiers, _links, _imports):
        yield from records(case)


def _providers(case: Case) -> Iterator[str]:
    largest = list(case.providers.alias(size=Sum("accounts__post_count")).order_by("-size")[:_LARGEST])
    yield f"/cases/{case.pk}/compare/?" + "&".join(f"provider={provider.pk}" for provider in largest)
    for provider in largest:
        pages = ["", "dossier/", "timeline/", f"timeline/?{_LAST}", "timeline/?changes", "timeline/?from=2018-01-01"]
        claims = [claim for claims in provider.profile.values() for claim in claims]
        pages += [f"values/{max(claims, key=lambda claim: len(claim['posts']))['key']}/"] if claims else []
        yield from (f"/providers/{provider.pk}/{page}" for page in pages)
        yield from (f"/api/providers/{provider.pk}/{path}" for path in ("", "changes/"))
        yield f"/cases/{case.pk}/search/?provider={provider.pk}"
        yield f"/cases/{case.pk}/review/?provider={provider.pk}"


def _accounts(case: Case) -> Iterator[str]:
    for account in case.accounts.order_by("-post_count")[:_LARGEST]:
        yield from (f"/accounts/{account.pk}/{page}" for page in ("", f"?{_LAST}", "?from=2018-01-01", "link/"))
        yield from (f"/api/accounts/{account.pk}/{path}" for path in ("", "posts/"))
        yield f"/cases/{case.pk}/graph/?open=a{account.pk}"


def _threads(case: Case) -> Iterator[str]:
    for thread in case.threads.alias(size=Count("posts")).order_by("-size")[:_LARGEST]:
        yield from (f"/threads/{thread.pk}/?{query}" for query in ("", _LAST))
        yield f"/posts/{thread.posts.latest('pk').pk}/thread/"
    for pk, _ in Span.objects.values_list("post").annotate(size=Count("pk")).order_by("-size")[:_LARGEST]:
        yield from (f"/posts/{pk}/", f"/posts/{pk}/words/", f"/api/posts/{pk}/")


def _identifiers(case: Case) -> Iterator[str]:
    for identifier in [*case.identifiers.order_by("-repeaters")[:_LARGEST], case.identifiers.latest("claimants")]:
        holder = Holding.objects.filter(identifier=identifier).latest("account__post_count").account_id
        yield from (f"/identifiers/{identifier.pk}/?{query}" for query in ("", _LAST, f"account={holder}"))
        yield from (f"/api/identifiers/{identifier.pk}/{path}" for path in ("", "holders/"))
        yield f"/cases/{case.pk}/graph/?open=i{identifier.pk}"


def _links(case: Case) -> Iterator[str]:
    for link in Link.objects.filter(case=case).order_by("-first__post_count")[:_LARGEST]:
        yield from (link.url, f"/api/links/{link.pk}/")


def _imports(case: Case) -> Iterator[str]:
    upload = case.uploads.earliest("pk")
    yield from (f"/uploads/{upload.pk}/{page}" for page in ("", "rejected/", "rejected.csv", "files.csv"))
    yield from (f"/api/uploads/{upload.pk}/{path}" for path in ("", "files/", "rejected/"))
    yield f"/api/jobs/{case.jobs.earliest('pk').pk}/"
    yield from (f"/alerts/{alert.pk}/" for alert in case.alerts.all()[:_LARGEST])
    for draft in case.drafts.all()[:1]:
        yield from (f"/drafts/{draft.pk}/", f"/api/drafts/{draft.pk}/")
