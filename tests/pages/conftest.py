import pytest

from dashboard.correcting.corrections import Change, correct
from dashboard.importing import drafts
from dashboard.models import Link, Term
from dashboard.profiles import show_corrections
from tests.routes import address, routes
from tests.samples import ADVERT


@pytest.fixture
def member(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture
def all_urls(case, owner, ingest):
    """Every route that names a record, by name. One for a new kind of record fails here until that is added."""
    upload = ingest(
        ADVERT,
        ADVERT | {"author": "buyer", "text": "[quote]ICQ: 700-100-200[/quote]стукнул"},
        {"text": "", "author": ""},
    )
    provider = case.providers.get()
    account, post = provider.accounts.get(), case.posts.earliest("pk")
    edit = correct(case, owner, [Change(post, "body", 0, len("Предлагаем"))], "Deleted").edit
    show_corrections(case)
    watch = case.watches.create(kind="provider", key="key", account=account, made_by=owner)
    records = {
        "cases": case,
        "edits": edit,
        "corrections": edit,
        "terms": Term.objects.create(case=case, label="service", spelling="впска", term="VPS", made_by=owner),
        "uploads": upload,
        "drafts": drafts.open_draft(case, owner, [("next.csv", 10)], {}),
        "jobs": upload.job,
        "providers": provider,
        "accounts": account,
        "identifiers": case.identifiers.get(kind="icq"),
        "threads": post.thread,
        "posts": post,
        "links": Link.objects.create(
            case=case, first=account, second=case.accounts.get(name="buyer"), status="rejected"
        ),
        "searches": case.saved_searches.create(name="Saved", scope="posts", query="q=vps"),
        "rates": case.rates.create(currency="RUB", day="2020-01-01", dollars=0.01),
        "alerts": case.alerts.create(watch=watch, upload=upload, post_count=1, posts=[post.pk], findings=[]),
        "lists": case.reference_lists.create(
            name="List", format="CSV", is_routing=False, files=[], entries=0, remarks=[], loaded_by=owner
        ),
    }
    key = provider.profile["price"][0]["key"]
    return {
        name: address(pattern, records[pattern.removeprefix("api/").split("/")[0]].pk, key)
        for name, pattern in routes()
        if "<" in pattern and name != "api-unknown"
    }


@pytest.fixture
def urls(all_urls):
    return {name: url for name, url in all_urls.items() if not name.startswith("api-")}
