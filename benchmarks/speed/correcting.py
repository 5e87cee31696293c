"""The editor's saves, in the fullest offers and in those of the largest provider, and changes to the lexicon."""

import re
from pathlib import Path
from typing import Any

from django.db.models import Count
from django.urls import reverse

from benchmarks.speed.timing import Timings, finish_jobs, owners_client
from dashboard.models import Case, Post

_EACH = 3
# One that some posts say, one that few do and one that none does.
_SPELLINGS = ("анонимность", "reseller", "зюзюка")


def what_was_seen(page: str) -> dict[str, Any]:
    """From a post's page, what a save must send back."""
    [(revision, seen)] = re.findall(r'data-revision="(\d+)" data-seen="(\w+)"', page)
    return {"revision": int(revision), "seen": seen}


def relabelling(post: Post) -> dict[str, Any]:
    span = post.spans.filter(part="body").earliest("start")
    old = {"start": span.start, "end": span.end, "label": span.label}
    return {**old, "part": "body", "label": "support" if span.label != "support" else "service", "old": old}


def measure(case: Case, scratch: Path) -> None:
    client, timings = owners_client(case), Timings()

    def send(name: str, post: Post, path: str, **fields: Any) -> Any:
        seen = what_was_seen(client.get(f"/posts/{post.pk}/").content.decode())
        with timings.of(name):
            response = client.post(f"/posts/{post.pk}/{path}", seen | fields, "application/json")
        if response.status_code != 200:
            raise SystemExit(f"{name} on post {post.pk}: {response.content.decode()}")
        return response.json()

    for number, post in enumerate(_offers(case)):
        relabel = relabelling(post)
        edits = [send("save", post, "change/", **relabel)]
        with timings.of("the next profile page"):
            client.get(reverse("profile", args=[post.account and post.account.provider_id]))
        preview = send("preview of likes", post, "likes/", **relabel)["preview"]
        if not number and (places := re.findall(r'name="places" value="([^"]+)"', preview)):
            edits.append(send("apply to likes", post, "likes/apply/", places=places, **relabel))
        edits.append(send("mark as reviewed", post, "review/"))
        for edit in reversed(edits):
            send("undo", post, "undo/", edit=edit["edit"])
        finish_jobs()
    for spelling in _SPELLINGS:
        term = {"action": "add", "label": "service_detail", "term": "benchmark", "spellings": spelling}
        with timings.of("add a term"):
            client.post(reverse("lexicon", args=[case.pk]), term)
        with timings.of("remove a term"):
            client.post(reverse("remove-term", args=[case.terms.get(term="benchmark").pk]))
    with timings.of("the job after those terms"):
        finish_jobs()
    timings.print()


def _offers(case: Case) -> list[Post]:
    offers = Post.objects.filter(is_offer=True, superseded=False, spans__part="body").alias(size=Count("spans"))
    providers = case.accounts.exclude(provider=None)
    fullest = offers.filter(account__in=providers).order_by("-size", "pk")[:_EACH]
    return [*fullest, *offers.filter(account=providers.latest("post_count")).order_by("-size", "pk")[:1]]
