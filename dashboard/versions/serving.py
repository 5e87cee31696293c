"""Which model reads a case."""

import shutil
import tempfile
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from config.home import make_private
from dashboard import audit
from dashboard.models import Activation, Case, Job, ModelVersion
from dashboard.models.spans import LONGEST_LABEL
from dashboard.versions.lineage import Lineage
from extraction.errors import InputError
from extraction.extractor import Extractor, load_extractor
from extraction.paths import SHIPPED_MODEL
from extraction.sellers.roles import Judges
from extraction.taggers.backed import BackedTagger
from extraction.taggers.store import Model, load_judges, load_model, model_version


def activations_of(case: Case | None) -> QuerySet[Activation]:
    """The latest first. From its own first choice on, the installation's are nothing to a case."""
    first_own = Activation.objects.filter(case=case, case__isnull=False).order_by("pk").values("pk")[:1]
    until_then = Q(case=None, pk__lte=Coalesce(Subquery(first_own), F("pk")))
    chosen = Activation.objects.filter(Q(case=case) | until_then).select_related("model")
    return chosen.order_by(F("case").asc(nulls_last=True), "-pk")


def active_model(case: Case | None) -> ModelVersion:
    latest = activations_of(case).first()
    return latest.model if latest and latest.model else shipped_model()


def earlier_model(case: Case | None, lineage: Lineage) -> ModelVersion | None:
    """Where a roll-back leads. Going back to a model drops those since, so rolling back again goes further back."""
    trail = [shipped := shipped_model()]
    for model in (activation.model or shipped for activation in activations_of(case).reverse()):
        trail = [*takewhile(model.__ne__, trail), model]
    return next((model for model in reversed(trail[:-1]) if lineage.may_serve(model, case)), None)


def shipped_model() -> ModelVersion:
    return ModelVersion.objects.get_or_create(version=model_version(SHIPPED_MODEL))[0]


def folder_of(model: ModelVersion) -> Path:
    return model.folder if model.tagger else SHIPPED_MODEL


def extractor_of(model: ModelVersion) -> Extractor:
    return _kept_open(model.folder) if model.tagger else load_extractor()


def judges_of(model: ModelVersion) -> Judges:
    return _kept_judges(folder_of(model))


def open_trained(folder: Path) -> Extractor:
    tagger, version = load_model(folder)
    return Extractor(Model(BackedTagger(tagger, load_extractor().tagger), version))


_kept_open = lru_cache(maxsize=1)(open_trained)  # a model may take a gigabyte
_kept_judges = lru_cache(maxsize=8)(load_judges)


def install_model(folder: Path) -> ModelVersion:
    """Copies a model into the home, whole or not at all. The same model again is the same version."""
    tagger, version = load_model(folder)
    if version == model_version(SHIPPED_MODEL):
        return shipped_model()
    if ModelVersion.objects.filter(version=version, erased=True).exists():
        raise InputError("This model learned from a case that has been deleted.")
    if retrained := ModelVersion.objects.filter(version=version).exclude(case=None).first():
        return retrained
    if len(max(tagger.labels, key=len, default="")) > LONGEST_LABEL:
        raise InputError(f"The dashboard takes labels of at most {LONGEST_LABEL} characters.")
    target = ModelVersion(version=version).folder
    target.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        draft = shutil.copytree(folder, Path(scratch, "model"))
        make_private(draft)
        with suppress(OSError):  # it is there already
            draft.rename(target)
    return ModelVersion.objects.update_or_create(version=version, defaults={"tagger": tagger.name})[0]


def lock_versions() -> None:
    """Makes activations and withdrawals take turns until the transaction ends. Take it before a case's lock."""
    ModelVersion.objects.select_for_update(no_key=True).order_by("pk").values_list("pk").first()


@transaction.atomic
def record_activation(model: ModelVersion, case: Case | None, user: User | None, note: str = "") -> None:
    lock_versions()
    if not Lineage().may_serve(model, case):
        raise InputError(f"Model {model.version} has learned from a case that does not share it.")
    Activation.objects.create(case=case, model=model if model.tagger else None, made_by=user, note=note)
    audit.record(case, user, "model activated", version=model.version)


@transaction.atomic
def activate(model: ModelVersion, case: Case | None, user: User | None, note: str = "") -> list[Job]:
    """Without a case, for all that have chosen no model. The jobs read their posts again, and are yet to be started."""
    record_activation(model, case, user, note)
    cases = [case] if case else Case.objects.filter(activations=None)
    return [Job.objects.create(case=one) for one in cases]
