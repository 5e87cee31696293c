"""The stored backups, and a home restored from the latest. Copying one is far quicker than migrating."""

import shutil
from functools import cache

from tests.system.installation import ROOT, Installation

STORED = sorted((ROOT / "tests" / "stored").glob("*.zip"), key=lambda path: list(map(int, path.stem.split("."))))
LATEST = STORED[-1]


def fill_from_latest(installation, tmp_path_factory):
    shutil.copytree(_restored_home(tmp_path_factory.getbasetemp() / "stored"), installation.folder / "home")


@cache
def _restored_home(folder):
    installation = Installation(folder)
    installation.run("restore", LATEST)
    return installation.folder / "home"
