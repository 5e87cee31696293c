import pytest
from django.urls import reverse

from config.urls import urlpatterns
from dashboard.corrections import Change, correct
from dashboard.models import Identifier, Term
from dashboard.profiles import show_corrections
from tests.samples import ADVERT


@pytest.fixture
def member(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture
def urls(case, owner, ingest):
    """Every route that names a record, by name. A new route must be added here, or these tests fail."""
    upload = ingest(
        ADVERT, ADVERT | {"author": "buyer", "text": "[quote]ICQ: 700-100-200[/quote]стукнул"}, {"text": ""}
    )
    provider = case.providers.get()
    account, post = provider.accounts.get(), case.posts.earliest("pk")
    edit = correct(case, owner, [Change(post, "body", 0, len("Предлагаем"))], "Deleted").edit
    show_corrections(case)
    term = Term.objects.create(case=case, label="service", spelling="впска", term="VPS", made_by=owner)
    records = {
        case: "providers identifiers accounts threads uploads progress members review corrections lexicon "
        "rename-case delete-case audit export-corrections import-corrections models retrain threshold activate share",
        edit: "undo-edit",
        term: "remove-term",
        upload: "rejections original",
        upload.job: "cancel retry",
        provider: "profile timeline evidence",
        account: "account verdict",
        Identifier.objects.get(kind="icq"): "identifier",
        post.thread: "thread",
        post: "post post-in-thread post-words post-change post-review post-undo post-likes post-apply",
    }
    keys = {name: [record.pk] for record, names in records.items() for name in names.split()}
    keys["evidence"].append(provider.profile["price"][0]["key"])
    routes = [route for entry in urlpatterns for route in getattr(entry, "url_patterns", [entry])]
    return {route.name: reverse(route.name, args=keys[route.name]) for route in routes if route.name in keys}
