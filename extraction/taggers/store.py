"""A model on disk: a folder of data files, never a pickle, with a manifest that names and checks them."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple, TypedDict

from extraction.errors import InputError
from extraction.taggers.base import Tagger
from extraction.taggers.registry import tagger_class

FORMAT = 1
_MANIFEST = "model.json"


class _Manifest(TypedDict):
    format: int
    tagger: str
    files: dict[str, str]


class Model(NamedTuple):
    tagger: Tagger
    version: str


def check_destination(folder: Path) -> None:
    """Saving replaces the folder, so it may hold an earlier model and nothing else."""
    if not folder.exists():
        return
    known = {_MANIFEST, *_manifest(folder)["files"]} if (folder / _MANIFEST).is_file() else set()
    if not folder.is_dir() or any(path.name not in known for path in folder.iterdir()):
        raise InputError(f"{folder} holds something other than a model. Name a new or empty folder.")


def save_model(tagger: Tagger, folder: Path) -> None:
    folder = folder.resolve()
    check_destination(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        draft = Path(scratch, "model")
        draft.mkdir()
        tagger.save(draft)
        files = {path.name: _sha256(path) for path in sorted(draft.iterdir())}
        (draft / _MANIFEST).write_text(json.dumps({"format": FORMAT, "tagger": tagger.name, "files": files}, indent=1))
        if folder.exists():
            shutil.move(folder, Path(scratch, "replaced"))
        draft.rename(folder)


def load_model(folder: Path) -> Model:
    manifest = _manifest(folder)
    for name, expected in manifest["files"].items():
        if not (folder / name).is_file() or _sha256(folder / name) != expected:
            raise InputError(f"The model in {folder} is damaged: {name} is missing or has changed.")
    return Model(tagger_class(manifest["tagger"]).load(folder), model_version(folder))


def model_version(folder: Path) -> str:
    return _sha256(folder / _MANIFEST)[:12]


def _manifest(folder: Path) -> _Manifest:
    try:
        manifest: _Manifest = json.loads((folder / _MANIFEST).read_bytes())
        written_format = manifest["format"]
    except (OSError, ValueError, LookupError, TypeError):
        raise InputError(f"{folder} holds no Hostscope model. Name a folder that `train --out` wrote.") from None
    if written_format != FORMAT:
        raise InputError(f"The model in {folder} has format {written_format}, which needs a newer Hostscope.")
    return manifest


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
