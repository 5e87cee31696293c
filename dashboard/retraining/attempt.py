"""One attempt at a retraining. It ends in one version or none, however often it is killed or repeated."""

import shutil
from typing import Any

from django.db import transaction
from django.utils import timezone

from dashboard.errors import Interrupted
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Case, Chunk, Job, ModelVersion, Retraining
from dashboard.retraining import trial
from dashboard.retraining.contender import Contender
from dashboard.retraining.folders import place_of, remove_strays
from dashboard.retraining.material import Material, gather, sellers_of, standing_edits, standing_verdicts
from dashboard.retraining.reporting import Reporter
from dashboard.versions.lineage import Lineage
from dashboard.versions.serving import activations_of, folder_of, lock_versions, record_activation
from dashboard.wording import label_name
from extraction.errors import InputError
from extraction.taggers.store import load_model, model_version, save_model
from extraction.training import gate
from extraction.training.adapting import adapt_judges
from extraction.training.apart import improve_apart
from extraction.training.role_posts import role_samples


def retrain(job: Job, chunk: Chunk) -> None:
    retraining = Retraining.objects.get(job=job)
    if retraining.model_id:
        return
    remove_strays()
    reporter = Reporter(retraining, chunk)
    reporter.tell("gather")
    material = gather(job.case)
    if not (material.taught or material.ruled or material.base != material.active):
        raise InputError("The corrections and verdicts hold nothing that a model could learn.")
    model = ModelVersion(case=job.case, parent=material.base, place=place_of(retraining, chunk))
    model.folder.parent.mkdir(parents=True)
    try:
        _train_and_test(retraining, model, material, reporter)
        _publish(retraining, model, material, reporter)
    except BaseException:
        if not ModelVersion.objects.filter(place=model.place).exists():
            shutil.rmtree(model.folder.parent, ignore_errors=True)
        raise


def _train_and_test(retraining: Retraining, model: ModelVersion, material: Material, reporter: Reporter) -> None:
    source, terms, roles = folder_of(material.base), CaseTerms(retraining.case), role_samples()
    if material.trains_tagger:
        reporter.tell("train")
        improve_apart(source, material.taught, model.folder, lambda done: reporter.tell("train", done))
        source = model.folder
    tagger = load_model(source).tagger
    model.tagger = tagger.name
    same_tagger = not material.trains_tagger and material.base == material.active
    active = Contender.of(material.active, terms)
    candidate = active if same_tagger else Contender.of(model if material.trains_tagger else material.base, terms)
    judges = {}
    if material.ruled:
        replayed = [candidate.speech(post) for post in reporter.over(roles.replayed, "judge")]
        judges = adapt_judges([(candidate.speech(post), sells) for post, sells in material.ruled], replayed)
    # With the key, two cases that make the same corrections still get a version each.
    save_model(tagger, model.folder, judges, retraining.key.hex)
    model.version = model_version(model.folder)

    pair, sample = (active, candidate._replace(judges=judges)), trial.sample_of(retraining.case)
    retraining.comparisons = trial.comparisons(pair, material, sample, roles.checked, reporter)
    retraining.outcome, retraining.reasons = gate.rule(retraining.comparisons, same_tagger, label_name)
    retraining.changes = trial.changes(pair, sample, reporter)
    retraining.compared_with, retraining.counts = material.active, _counts(material)
    retraining.edits, retraining.verdicts = material.edits, material.verdicts
    retraining.sellers, retraining.held_sellers = sellers_of(material.taught), sellers_of(material.held)


def _counts(material: Material) -> dict[str, Any]:
    return {
        "posts": len(material.taught),
        "reviewed": sum(not lesson.partial for lesson in material.taught),
        "spans": sum(len(lesson.spans) + len(lesson.cleared) for lesson in material.taught),
        "verdicts": len({post.account_id for post, _ in material.ruled}),
    }


@transaction.atomic
def _publish(retraining: Retraining, model: ModelVersion, material: Material, reporter: Reporter) -> None:
    lock_versions()
    retraining.case.lock()
    # Writing to the chunk keeps the sweep from giving it to another process until this has been committed.
    if not reporter.wanted().update(heartbeat=timezone.now()):
        raise Interrupted
    model.save()
    retraining.model, retraining.done = model, 1
    if retraining.outcome in gate.PASSING:
        if change := _overtaken(retraining.case, retraining.job, model, material):
            retraining.reasons.append(f"It was not activated, as {change} while it was being trained.")
        else:
            record_activation(model, retraining.case, None, "It passed the gate.")
    retraining.save()


def _overtaken(case: Case, job: Job, model: ModelVersion, material: Material) -> str:
    latest = activations_of(case).first()
    if latest and latest.made_at > job.created_at:
        return "the active model was changed"
    if not Lineage().may_serve(model, case):
        return "the model that it comes from was withdrawn"
    if set(material.edits).difference(standing_edits(case)) or set(material.verdicts).difference(
        standing_verdicts(case)
    ):
        return "a correction or verdict that it learned from was undone"
    return ""
