"""What an upload has brought for each kind of watch."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, NotRequired, TypedDict

from dashboard.changes.timeline import describe, entries_of
from dashboard.models import Account, Holding, SavedSearch, Span, Upload, Watch
from dashboard.search.saved import matching_posts, matching_providers
from dashboard.watching.matching import matches
from dashboard.watching.selectors import Selector, name_key
from dashboard.wording import kind_name


class Finding(TypedDict):
    text: str
    # What it is about, where that has a page.
    identifier: NotRequired[int]
    account: NotRequired[int]
    post: NotRequired[int]


class News(NamedTuple):
    watch: Watch
    posts: set[int]
    findings: list[Finding]


def news_of_selectors(upload: Upload, watches: list[Watch]) -> Iterator[News]:
    if not watches:
        return
    selectors = {watch: Selector(watch.written, *watch.reading) for watch in watches}
    by_path: defaultdict[str, set[int]] = defaultdict(set)
    for path, identifier, _ in matches(upload.case, {path for one in selectors.values() for path in one.paths}):
        by_path[path].add(identifier)
    watched = set().union(*by_path.values())
    posts: defaultdict[int, set[int]] = defaultdict(set)
    writers: defaultdict[int, dict[int, str]] = defaultdict(dict)
    titles: dict[int, str] = {}
    spans = Span.objects.filter(post__upload=upload, identifier__isnull=False).order_by("post")
    fields = ("identifier", "identifier__kind", "value", "post", "post__account", "post__account__name")
    for identifier, kind, value, post, account, name in spans.values_list(*fields).iterator() if watched else ():
        if identifier in watched:
            posts[identifier].add(post)
            titles[identifier] = f"{kind_name(kind)} {value}"
            if account:
                writers[identifier][account] = name
    claims = Holding.objects.filter(account__in=upload.posts.values("account"), claims=True)
    claimed = set(claims.values_list("identifier", "account")) if posts else set()
    named: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for account, name in Account.objects.filter(pk__in=upload.posts.values("account")).values_list("pk", "name"):
        named[name_key(name)].append((account, name))
    for watch, selector in selectors.items():
        news = News(watch, set(), [])
        for identifier in sorted({one for path in selector.paths for one in by_path.get(path, ()) if one in posts}):
            news.posts.update(posts[identifier])
            who = _who({name: (identifier, account) in claimed for account, name in writers[identifier].items()})
            news.findings.append(Finding(text=f"{titles[identifier]}: {who}", identifier=identifier))
        for account, name in named.get(selector.name, ()):
            news.posts.update(upload.posts.filter(account=account).values_list("pk", flat=True))
            news.findings.append(Finding(text=f"Posts by the account {name}", account=account))
        yield news


def _who(claims_by_name: dict[str, bool]) -> str:
    sides = []
    for verb, claims in (("claimed", True), ("only repeated", False)):
        if names := [name for name, one in claims_by_name.items() if one == claims]:
            sides.append(f"{verb} by {', '.join(names[:3])}" + (f" and {len(names) - 3:,} more" if names[3:] else ""))
    return "; ".join(sides) or "in a post without an author"


def news_of_providers(upload: Upload, watches: list[Watch]) -> Iterator[News]:
    """Two watched providers that have since been merged report once."""
    covered: set[int] = set()
    for watch in watches:
        if not (account := watch.account) or account.provider_id in covered:
            continue
        theirs = upload.posts.filter(account=account)
        if account.provider_id:
            covered.add(account.provider_id)
            theirs = upload.posts.filter(account__provider=account.provider_id)
        posts = list(theirs.order_by("date", "pk").values_list("pk", flat=True))
        entries = entries_of(account.provider_id) if account.provider_id and posts else {}
        changes = [(post, change) for post in posts for change in entries.get(post, {}).get("changes", [])]
        findings = [Finding(text=describe(change), post=post) for post, change in changes]
        if posts and all("bump" in entries.get(post, ()) for post in posts):
            findings.append(Finding(text="Only bumps"))
        yield News(watch, set(posts), findings)


def news_of_search(upload: Upload, watch: Watch, search: SavedSearch) -> News:
    if search.scope == SavedSearch.Scope.POSTS:
        return News(watch, set(matching_posts(search).filter(upload=upload).values_list("pk", flat=True)), [])
    # By way of the alerts, so that what an undone import had brought is news again when it comes back.
    reported = watch.alerts.exclude(upload=upload).values_list("findings", flat=True)
    known = {*watch.known, *(finding.get("account") for findings in reported for finding in findings)}
    found = accounts_found(search)
    old = {provider for account, provider in found.items() if account in known}
    news = News(watch, set(), [])
    for account in Account.objects.filter(pk__in=upload.posts.values("account"), provider__isnull=False):
        if account.pk in found and account.provider_id not in old:
            news.posts.update(upload.posts.filter(account=account).values_list("pk", flat=True))
            news.findings.append(Finding(text=f"{account.name} now matches", account=account.pk))
    return news


def accounts_found(search: SavedSearch) -> dict[int, int]:
    """With their providers."""
    providers = [provider.pk for provider in matching_providers(search).only("pk")]
    return dict(Account.objects.filter(provider__in=providers).values_list("pk", "provider"))
