from uuid import uuid4

from django.apps import apps

from dashboard import audit, chain
from dashboard.cases import own_case
from dashboard.importing.accepting import accept_upload
from dashboard.models import Case, CaseRecord, Job, ModelVersion, Post
from dashboard.models.uploads import uploads_folder
from dashboard.readers.export import survey
from dashboard.versions.serving import active_model, record_activation, shipped_model
from tests.samples import ADVERT


def rows_of(case_id):
    records = (model for model in apps.get_models() if issubclass(model, CaseRecord) and model is not Case)
    return {model.__name__: model.objects.filter(**{model.path_to_case: case_id}).count() for model in records}


def test_a_wrong_name_deletes_nothing(member, case):
    member.post(f"/cases/{case.pk}/delete/", {"name": "case"})
    assert case.memberships.exists() and not case.jobs.exists()


def test_everything_of_the_case_goes_and_nothing_of_another(member, case, owner, urls, write_export, finish):
    other = own_case(owner, "Other")
    finish(accept_upload(other, owner, survey(write_export(ADVERT), "a.csv"), "a.csv"))
    before = rows_of(other.pk)
    member.get(urls["accounts"] + "?q=kedr")
    member.post(urls["delete-case"], {"name": case.name})
    assert member.get(urls["providers"]).status_code == 404
    assert own_case(owner, "Case") != case
    job = Job.objects.get(deletes_case=True)
    finish(job)
    assert not Case.objects.filter(pk=case.pk).exists() and not uploads_folder(case.pk).exists()
    assert (set(rows_of(case.pk).values()), rows_of(other.pk), Post.objects.count()) == ({0}, before, 1)
    log = audit.log_of(case.pk)
    assert "kedr" not in log.read_text() and chain.first_break(log) is None


def test_models_that_learned_from_it_go_too_even_from_other_cases(member, case, owner, finish):
    def trained(by, parent):
        place = f"retrained-{uuid4().hex}-1/model"
        model = ModelVersion.objects.create(version=place[:20], tagger="cnn", case=by, parent=parent, place=place)
        model.folder.mkdir(parents=True)
        return model

    other = own_case(owner, "Other")
    untouched, shared = trained(other, shipped_model()), trained(case, shipped_model())
    ModelVersion.objects.filter(pk=shared.pk).update(shared_at=case.created_at)
    heir = trained(other, shared)
    for model in (untouched, heir):
        record_activation(model, other, owner)
    member.post(f"/cases/{case.pk}/delete/", {"name": case.name})
    job = Job.objects.get(deletes_case=True)
    finish(job)
    assert [model.folder.exists() for model in (untouched, shared, heir)] == [True, False, False]
    assert active_model(other) == untouched
