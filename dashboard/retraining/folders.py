"""Each attempt at a retraining writes to a folder of its own, which becomes a version when a row names it. So there is
no moment between a rename and a commit at which a worker could die."""

import re
import shutil
from pathlib import Path

from dashboard.models import Case, Chunk, ModelVersion, Retraining
from dashboard.models.versions import models_folder

_NAME = re.compile(r"retrained-([0-9a-f]{32})-(\d+)")


def place_of(retraining: Retraining, chunk: Chunk) -> str:
    return f"retrained-{retraining.key.hex}-{chunk.attempts}/model"


def remove_strays() -> None:
    """The folders of attempts that are over and made no version. Those of another database are left alone."""
    if not (named := [found for folder in models_folder().glob("*") if (found := _NAME.fullmatch(folder.name))]):
        return
    kept = _versions()
    for name, key, attempt in ((found[0], *found.groups()) for found in named if found[0] not in kept):
        running = Chunk.objects.filter(job__retraining__key=key, state=Chunk.State.RUNNING, attempts=attempt)
        # In this order, as an attempt makes its version while it is still running.
        if Retraining.objects.filter(key=key).exists() and not running.exists() and name not in _versions():
            shutil.rmtree(models_folder() / name, ignore_errors=True)


def _versions() -> set[str]:
    return {Path(place).parent.name for place in ModelVersion.objects.values_list("place", flat=True)}


def remove_attempts(case: Case) -> None:
    """All that the case has trained, and whatever was trained from that."""
    keys = {key.hex for key in case.retrainings.values_list("key", flat=True)}
    erased = {Path(model.place).parent.name for model in ModelVersion.objects.filter(erased=True)}
    for folder in models_folder().glob("*"):
        if (found := _NAME.fullmatch(folder.name)) and (found[1] in keys or folder.name in erased):
            shutil.rmtree(folder)
