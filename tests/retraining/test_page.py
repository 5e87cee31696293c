import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dashboard.cases import own_case
from dashboard.jobs import engine
from dashboard.models import ModelVersion, Retraining
from dashboard.retraining import starting
from dashboard.versions.serving import activate, active_model, shipped_model
from extraction.errors import InputError


@pytest.fixture
def ask(client, case, owner):
    def run(name="models", target=case, user=owner, **posted):
        client.force_login(user)
        url = reverse(name, args=[target.pk])
        return client.get(url) if name in ("models", "uploads", "providers") else client.post(url, posted, follow=True)

    return run


@pytest.fixture
def model(adverts, mark, trainings, retrain):
    mark(adverts[0], "Monero")
    return retrain().model


@pytest.fixture
def other(django_user_model):
    """Someone else's case, as arguments to `ask`."""
    user = django_user_model.objects.create_superuser("stranger")
    return {"target": own_case(user, "Other"), "user": user}


@pytest.fixture
def administrator(owner):
    owner.is_superuser = True
    owner.save()


def test_a_stranger_finds_nothing_and_a_get_changes_nothing(ask, client, case, other):
    for name in ("models", "retrain", "threshold", "activate", "share"):
        assert ask(name, user=other["user"]).status_code == 404
        assert client.get(reverse(name, args=[case.pk])).status_code == (404 if name == "models" else 405)


def test_it_says_why_it_cannot_retrain(ask, adverts, mark, monkeypatch):
    assert "nothing to learn from" in ask("retrain").text
    mark(adverts[0], "Monero")
    monkeypatch.setattr(starting, "missing_libraries", lambda: ["torch"])
    assert "Retraining needs torch" in ask().text
    assert not Retraining.objects.exists()


def test_a_retraining_shows_on_its_own_page_and_is_no_unfinished_import(ask, adverts, mark):
    mark(adverts[0], "Monero")
    assert "Waiting for a worker" in ask("retrain").text
    engine.cancel(Retraining.objects.get().job)
    assert "Retry" in ask().text and "Retry" not in ask("uploads").text + ask("providers").text


@pytest.mark.parametrize(("typed", "kept"), [("0", 0), ("7", 7), ("-1", 50), ("many", 50), ("9" * 30, 50)])
def test_the_threshold_is_checked(ask, typed, kept):
    assert ask("threshold", after=typed).context["case"].retrain_after == kept


def test_each_roll_back_goes_further_back(ask, case, model):
    second = ModelVersion.objects.create(version="second", tagger="cnn")
    ask("activate", version=model.version)
    activate(second, case, None)
    for expected in (model, shipped_model()):
        page = ask("activate", version=ask().context["earlier"].version, back="")
        assert active_model(case) == expected
    assert page.context["earlier"] is None and "by owner. Rolled back." in page.text
    assert [version.origin for version in page.context["versions"]] == [
        "Installed",
        "Retrained in this case",
        "Shipped",
    ]


def test_a_model_is_its_cases_alone_until_an_administrator_shares_it(ask, model, other):
    assert model.version not in ask(**other).text
    assert ask("activate", version=model.version, **other).status_code == 404
    assert ask("share", version=model.version).status_code == 403
    for target in (other["target"], None):
        with pytest.raises(InputError, match="does not share it"):
            activate(model, target, None)


def test_a_shared_model_shows_nothing_of_its_case(ask, administrator, model, other):
    ask("share", version=model.version)
    page = ask("activate", version=model.version, **other)
    assert active_model(other["target"]) == model
    assert not any(secret in page.text for secret in ("kedr", "owner", "Too little", ">Case<"))
    assert ask("share", version=model.version, withdraw="", **other).status_code == 403


def test_withdrawing_takes_a_model_and_its_heirs_out_of_other_cases(ask, administrator, case, model, other):
    ask("share", version=model.version)
    heir = ModelVersion.objects.create(version="heir", tagger="cnn", case=other["target"], parent=model)
    for version, target in ((model, None), (model, case), (heir, other["target"])):
        activate(version, target, None)
    ask("share", version=model.version, withdraw="")
    assert [active_model(one) for one in (case, other["target"], None)] == [model, shipped_model(), shipped_model()]
    assert other["target"].jobs.filter(state="active").exists()
    with pytest.raises(InputError):
        activate(heir, other["target"], None)


def test_forum_text_and_labels_stay_text(ask, model):
    attack = "<img src=x>"
    change = {"post": 1, "citation": attack, "author": attack, "text": attack * 3, "marks": [[], [[11, 22, attack, 1]]]}
    Retraining.objects.update(changes=[change], sellers=[attack], reasons=[attack])
    assert attack not in ask().text and "&lt;img src=x&gt;</mark>" in ask().text


def test_more_versions_need_no_more_queries(ask, case, owner, adverts, model, mark, retrain):
    counts = []
    for post in adverts[1:3]:
        mark(post, "Monero")
        activate(retrain().model, case, owner)
        ask()
        with CaptureQueriesContext(connection) as queries:
            ask()
        counts.append(len(queries))
    assert counts[0] == counts[1]
