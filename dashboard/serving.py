"""Which model reads a case."""

import shutil
import tempfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q

from dashboard.models import Activation, Case, Job, ModelVersion
from dashboard.models.spans import LONGEST_LABEL
from extraction.errors import InputError
from extraction.extractor import Extractor, load_extractor
from extraction.paths import SHIPPED_MODEL
from extraction.taggers.backed import BackedTagger
from extraction.taggers.store import Model, load_model, model_version


def active_model(case: Case) -> ModelVersion:
    chosen = Activation.objects.filter(Q(case=case) | Q(case=None)).select_related("model")
    latest = chosen.order_by(F("case").asc(nulls_last=True), "-pk").first()
    return latest.model if latest and latest.model else shipped_model()


def shipped_model() -> ModelVersion:
    return ModelVersion.objects.get_or_create(version=model_version(SHIPPED_MODEL))[0]


def folder_of(model: ModelVersion) -> Path:
    return model.folder if model.tagger else SHIPPED_MODEL


def extractor_of(model: ModelVersion) -> Extractor:
    return _trained(model.folder) if model.tagger else load_extractor()


@lru_cache(maxsize=1)  # a model may take a gigabyte
def _trained(folder: Path) -> Extractor:
    tagger, version = load_model(folder)
    return Extractor(Model(BackedTagger(tagger, load_extractor().tagger), version))


def install_model(folder: Path) -> ModelVersion:
    """Copies a model into the home, whole or not at all. The same model again is the same version."""
    tagger, version = load_model(folder)
    if version == model_version(SHIPPED_MODEL):
        return shipped_model()
    if len(max(tagger.labels, key=len, default="")) > LONGEST_LABEL:
        raise InputError(f"The dashboard takes labels of at most {LONGEST_LABEL} characters.")
    target = ModelVersion(version=version).folder
    target.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        draft = shutil.copytree(folder, Path(scratch, "model"))
        with suppress(OSError):  # it is there already
            draft.rename(target)
    return ModelVersion.objects.update_or_create(version=version, defaults={"tagger": tagger.name})[0]


@transaction.atomic
def activate(model: ModelVersion, case: Case | None, user: User | None) -> list[Job]:
    """Without a case, for all that have chosen no model. The jobs read their posts again, and are yet to be started."""
    Activation.objects.create(case=case, model=model if model.tagger else None, made_by=user)
    cases = [case] if case else Case.objects.filter(activations=None)
    return [Job.objects.create(case=one) for one in cases]
