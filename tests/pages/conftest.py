import pytest
from django.urls import reverse

from config.urls import urlpatterns
from dashboard.models import Identifier
from tests.samples import ADVERT


@pytest.fixture
def member(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture
def urls(case, ingest):
    """Every route that names a record, by name. A new route must be added here, or these tests fail."""
    upload = ingest(
        ADVERT, ADVERT | {"author": "buyer", "text": "[quote]ICQ: 700-100-200[/quote]стукнул"}, {"text": ""}
    )
    provider = case.providers.get()
    account, post = provider.accounts.get(), case.posts.earliest("pk")
    records = {
        case: "providers identifiers accounts threads uploads progress members",
        upload: "rejections original",
        upload.job: "cancel retry",
        provider: "profile timeline evidence",
        account: "account verdict",
        Identifier.objects.get(kind="icq"): "identifier",
        post.thread: "thread",
        post: "post post-in-thread",
    }
    keys = {name: [record.pk] for record, names in records.items() for name in names.split()}
    keys["evidence"].append(provider.profile["price"][0]["key"])
    return {route.name: reverse(route.name, args=keys[route.name]) for route in urlpatterns if route.pattern.converters}
