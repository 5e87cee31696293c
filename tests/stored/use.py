"""Uses a restored installation as a person would. It runs in `manage.py shell`."""

import io
import json

from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from dashboard.access.tokens import user_of_token
from dashboard.cases import existing_case, own_case
from dashboard.models import Span
from dashboard.versions.serving import active_model, extractor_of
from tests.stored.build import CASE, LESSONS, PASSWORD


def output_of(*command):
    call_command(*command, stdout=(output := io.StringIO()))
    return output.getvalue()


def use(expected):
    assert "wrong" not in output_of("verify")
    case, client = existing_case(CASE), Client(SERVER_NAME="localhost")
    assert client.post(reverse("sign-in"), {"username": "admin", "password": PASSWORD}).status_code == 302

    def page(route, pk=case.pk, **query):
        response = client.get(reverse(route, args=[pk]), query)
        assert response.status_code == 200, route
        return response.getvalue().decode()

    for route in ("providers", "overview", "links", "uploads", "corrections", "models", "audit"):
        page(route)
    assert "впска" in page("lexicon")
    corrected = Span.objects.get(post=expected["corrected"]["post"], value="stored by hand")
    assert corrected.words == expected["corrected"]["words"] and corrected.words in page("post", corrected.post_id)
    assert f"/posts/{corrected.post_id}/" in page("search", q=corrected.words)
    assert expected["note"] in page("profile", corrected.post.account.provider_id)

    exported = json.loads(page("exports", format="json"))
    assert exported["posts"] == expected["posts"]
    assert sorted(provider["name"] for provider in exported["providers"]) == expected["providers"]
    groups = [{account["name"] for account in one["accounts"]} for one in exported["providers"] if one["accounts"][1:]]
    assert groups == [set(expected["merged"])]

    assert user_of_token(expected["token"]) == case.owner
    assert (model := active_model(case)).version == expected["model"]
    text, start, end = LESSONS[0]
    assert (start, end, "gadget") in [
        (span.start, span.end, span.label) for span in extractor_of(model).read([text])[0]
    ]
    assert own_case(case.owner, "Another").pk == case.pk + 1
