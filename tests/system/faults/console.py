"""Stands in for the web process: it calls the function that each line of its input names, and prints the result."""

import json
import sys
from pathlib import Path

import django

django.setup()

from django.db import connection  # noqa: E402

from dashboard.cases import existing_case, own_case  # noqa: E402
from dashboard.importing.accepting import accept_upload  # noqa: E402
from dashboard.installation import administrator, prepare  # noqa: E402
from dashboard.jobs import engine, tasks  # noqa: E402
from dashboard.linking.listing import links_as_records  # noqa: E402
from dashboard.models import Holding, Job, Span  # noqa: E402
from dashboard.readers.export import survey  # noqa: E402


def accept(path, case):
    path = Path(path)
    return accept_upload(own_case(administrator(), case), administrator(), survey(path, path.name), path.name).pk


def send(job, messages=1):
    tasks.dispatch(job, messages)


def retry(job):
    engine.retry(Job.objects.get(pk=job))
    send(job)


def lose_spool(job):
    Job.objects.get(pk=job).upload.spool.unlink()


def state(job):
    return Job.objects.values("state", "stage", "error").get(pk=job)


def result(name):
    """All that a case holds, but for ids and times."""
    case = existing_case(name)
    spans = Span.objects.filter(post__case=case)
    holdings = Holding.objects.filter(account__case=case)
    return {
        "uploads": sorted(case.uploads.values_list("name", "imported", "duplicates", "job__state")),
        "posts": sorted(case.posts.values_list("external_id", "depth", "opens_thread", "is_offer")),
        "spans": sorted(spans.values_list("post__external_id", "part", "start", "end", "label", "value")),
        "holdings": sorted(holdings.values_list("account__name", "identifier__value", "ground", "claims")),
        "providers": sorted(
            (one.name, label, claim["key"], len(claim["spans"]))
            for one in case.providers.all()
            for label, claims in one.profile.items()
            for claim in claims
        ),
        "links": sorted(
            (sorted(account["name"] for account in link["accounts"]), link["strength"])
            for link in links_as_records(case)
        ),
    }


prepare()
for line in sys.stdin:
    function, *arguments = json.loads(line)
    print(json.dumps(globals()[function](*arguments)), flush=True)
    connection.close()
