"""The folder that holds all of an installation's state."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def home_folder() -> Path:
    folder = Path(os.environ.get("HOSTSCOPE_HOME") or "~/.hostscope").expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / "incoming").mkdir(mode=0o700, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Linking fails when another process got there first, so all of them end up with the same key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()
