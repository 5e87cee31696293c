"""A model on disk: a folder of data files, never a pickle, with a manifest that names and checks them."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, TypedDict

from extraction.errors import InputError
from extraction.linear import Linear
from extraction.taggers.base import Tagger
from extraction.taggers.registry import tagger_class

FORMAT = 1
_MANIFEST = "model.json"
_JUDGE = ".judge.json"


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


def save_model(tagger: Tagger, folder: Path, judges: Mapping[str, Linear] | None = None, origin: str = "") -> None:
    """An `origin` sets the version apart from that of an equal model."""
    folder = folder.resolve()
    check_destination(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        draft = Path(scratch, "model")
        draft.mkdir()
        tagger.save(draft)
        for name, judge in (judges or {}).items():
            judge.save(draft / f"{name}{_JUDGE}")
        files = {path.name: _sha256(path) for path in sorted(draft.iterdir())}
        manifest = {"format": FORMAT, "tagger": tagger.name, "files": files, **({"origin": origin} if origin else {})}
        (draft / _MANIFEST).write_text(json.dumps(manifest, indent=1))
        if folder.exists():
            shutil.move(folder, Path(scratch, "replaced"))
        draft.rename(folder)


def load_model(folder: Path) -> Model:
    manifest = _manifest(folder)
    _verify(folder, manifest["files"].items())
    return Model(tagger_class(manifest["tagger"]).load(folder), model_version(folder))


def load_judges(folder: Path) -> dict[str, Linear]:
    """Only a model that has learned from verdicts has any."""
    files = {name: sha256 for name, sha256 in _manifest(folder)["files"].items() if name.endswith(_JUDGE)}
    _verify(folder, files.items())
    return {name.removesuffix(_JUDGE): Linear(**json.loads((folder / name).read_bytes())) for name in files}


def model_version(folder: Path) -> str:
    return _sha256(folder / _MANIFEST)[:12]


def verify_model(folder: Path) -> None:
    _verify(folder, _manifest(folder)["files"].items())


def _manifest(folder: Path) -> _Manifest:
    try:
        manifest: _Manifest = json.loads((folder / _MANIFEST).read_bytes())
        written_format = manifest["format"]
    except (OSError, ValueError, LookupError, TypeError):
        raise InputError(f"{folder} holds no Hostscope model. Name a folder that `train --out` wrote.") from None
    if written_format != FORMAT:
        raise InputError(f"The model in {folder} has format {written_format}, which needs a newer Hostscope.")
    return manifest


def _verify(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    for name, expected in files:
        if not (folder / name).is_file() or _sha256(folder / name) != expected:
            raise InputError(f"The model in {folder} is damaged: {name} is missing or has changed.")


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
