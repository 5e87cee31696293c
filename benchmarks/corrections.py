"""Times the editor's saves on the real Russian forum, in its fullest and its most reposted offers.

`python -m benchmarks.corrections [--demo]`
"""

import os
import re
import statistics
import sys
import time
from collections import defaultdict
from typing import Any

import django

from benchmarks.common import ROOT, installation, reference, run

_EACH = 10
_TARGETS = {"preview of likes": "", "apply to likes": "", "undo of likes": "", "next profile page": "200 ms"}


def offers() -> list[Any]:
    from django.db.models import Count

    from dashboard.models import Post

    posts = Post.objects.filter(is_offer=True, superseded=False, spans__part="body").select_related("account")
    fullest = posts.annotate(size=Count("spans")).order_by("-size")[:_EACH]
    digests = posts.values_list("digest", flat=True).alias(size=Count("pk", distinct=True)).order_by("-size")[:_EACH]
    return [*fullest, *(posts.filter(digest=digest).earliest("pk") for digest in digests)]


def time_corrections() -> None:
    from django.contrib.auth.models import User
    from django.test import Client

    import config.wsgi  # noqa: F401 - warms up as the server does
    from dashboard.jobs.inline import run_to_the_end
    from dashboard.models import Job

    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get())
    times: defaultdict[str, list[float]] = defaultdict(list)

    def timed(name: str, url: str, fields: dict[str, Any] | None = None) -> Any:
        started = time.perf_counter()
        response = client.post(url, fields, "application/json") if fields else client.get(url)
        times[name].append(1000 * (time.perf_counter() - started))
        assert response.status_code == 200, (url, response.content)
        return response.json() if fields else None

    def send(name: str, url: str, path: str, **fields: Any) -> Any:
        for job in Job.objects.filter(state=Job.State.ACTIVE):  # what a worker would have done meanwhile
            run_to_the_end(job, lambda caption: None)
        [(revision, seen)] = re.findall(r'data-revision="(\d+)" data-seen="(\w+)"', client.get(url).content.decode())
        return timed(name, url + path, {"revision": int(revision), "seen": seen, **fields})

    for post in offers():
        url, span = f"/posts/{post.pk}/", post.spans.filter(part="body").earliest("start")
        old = {"start": span.start, "end": span.end, "label": span.label}
        relabel = {**old, "part": "body", "label": "support", "old": old}
        edits = [send("save", url, "change/", **relabel)]
        timed("next profile page", f"/providers/{post.account.provider_id}/")
        preview = send("preview of likes", url, "likes/", **relabel)["preview"]
        if places := re.findall(r'name="places" value="([^"]+)"', preview):
            applied = send("apply to likes", url, "likes/apply/", places=places, **relabel)
            send("undo of likes", url, "undo/", edit=applied["edit"])
        edits += [send("save", url, "change/", **relabel | {"label": ""}), send("mark as reviewed", url, "review/")]
        for edit in reversed(edits):
            send("undo", url, "undo/", edit=edit["edit"])
    print(f"{'':20}{'times':>6}{'median ms':>11}{'worst ms':>10}   target")
    for name, taken in times.items():
        figures = f"{len(taken):6}{statistics.median(taken):11.0f}{max(taken):10.0f}"
        print(f"{name:20}{figures}   {_TARGETS.get(name, '100 ms')}")


if __name__ == "__main__":
    export = ROOT / "dashboard/demo/stoyka.csv" if "--demo" in sys.argv else reference("data/forums/ru.csv")
    with installation():
        run("ingest", export, "--case", "Corrections")
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        django.setup()
        time_corrections()
