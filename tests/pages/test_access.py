import pytest
from django.core.management import call_command


@pytest.fixture
def stranger(client, django_user_model):
    client.force_login(django_user_model.objects.create_superuser("stranger"))
    return client


def test_it_requires_signing_in(client, urls):
    for url in ["/", "/demo/", "/password/", *urls.values()]:
        assert client.get(url).url == client.post(url).url == f"/sign-in/?next={url}"


def test_even_an_administrator_finds_nothing_of_a_case_they_are_not_in(stranger, urls):
    for url in urls.values():
        statuses = {stranger.post(url).status_code, stranger.get(url).status_code}
        assert statuses - {405} == {404}, url
    assert not stranger.get("/").context["cases"]


def test_a_name_in_use_does_not_betray_anothers_case(stranger, case):
    assert stranger.post("/", {"name": case.name}).url == f"/cases/{case.pk + 1}/uploads/"


def test_the_command_line_does_not_import_into_anothers_case_of_the_same_name(stranger, case, write_export):
    call_command("ingest", write_export({"text": "a"}), case=case.name)
    assert not case.posts.exists()
    assert stranger.get("/").context["cases"].get().posts.count() == 1
