"""The folder that holds all of an installation's state."""

import os
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

# The home may be a folder that holds other things too, and those are left as they are.
_OWN = ("audit", "incoming", "models", "uploads", "workers", "secret_key", "*.lock", "*.sqlite3", "*.sqlite3-*")
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def home_folder() -> Path:
    # Here, since every way of starting reads the settings: the command line, a WSGI server and Celery.
    os.umask(_OTHERS)
    folder = Path(os.environ.get("HOSTSCOPE_HOME") or "~/.hostscope").expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "incoming").mkdir(exist_ok=True)
    # A sticky folder, such as /tmp, is meant to be shared.
    was_open = not folder.stat().st_mode & stat.S_ISVTX and _close(folder)
    for entry in (entry for pattern in _OWN for entry in folder.glob(pattern)):
        if _close(entry) or was_open:
            make_private(entry)
    return folder


def make_private(tree: Path) -> None:
    for path in (tree, *tree.rglob("*")):
        _close(path)


def keep_temporary_files_in(folder: Path) -> None:
    """Waitress spools uploads and long answers there, and readers their tables. All of that is case data."""
    tempfile.tempdir = str(folder)


def secret_key(folder: Path) -> str:
    return write_once(folder / "secret_key", secrets.token_urlsafe(50))


def write_once(path: Path, text: str) -> str:
    """What the file holds. Linking fails when another process got there first, so all of them read the same."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(text)
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def _close(path: Path) -> bool:
    """Whether it was open to others. What belongs to another user, as a mounted volume may, cannot be closed."""
    with suppress(FileNotFoundError, PermissionError):
        mode = path.lstat().st_mode
        if mode & _OTHERS and not stat.S_ISLNK(mode):
            path.chmod(stat.S_IMODE(mode) & ~_OTHERS)
            return True
    return False
