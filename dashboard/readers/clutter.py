"""The members of a container that hold no posts, known by their names."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

_KINDS = {
    "an image": "png jpg jpeg gif webp svg ico bmp tif tiff avif heic tgs",
    "a sound or video": "mp3 ogg oga opus wav m4a mp4 webm mov avi mkv",
    "a style sheet, script or font": "css js mjs map woff woff2 ttf otf eot",
}
_SUFFIXES = {f".{suffix}": kind for kind, suffixes in _KINDS.items() for suffix in suffixes.split()}
_OF_THE_SYSTEM = re.compile(r"(?:^|/)(?:__MACOSX/|\.git/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_PAGE = re.compile(r"(.*)\.x?html?", re.IGNORECASE)
_CHAT = re.compile(r"((?:.*/)?)(?:result\.json|messages\.html)")


class Clutter:
    def __init__(self, names: Iterable[str]) -> None:
        # "seized_files" may well hold the export itself, so such a folder counts only beside its page.
        self.folders: dict[str, str] = {}
        for name in names:
            if page := _PAGE.fullmatch(name):
                self.folders |= dict.fromkeys([f"{page[1]}_files", f"{page[1]}.files"], "a part of a saved page")
            if chat := _CHAT.fullmatch(name):
                self.folders |= dict.fromkeys([f"{chat[1]}files", f"{chat[1]}contacts"], "an attachment of a chat")

    def reason(self, name: str) -> str:
        """Why the member is skipped. Empty for one that is to be read."""
        path = PurePosixPath(name)
        kind = "a file of the operating system" if _OF_THE_SYSTEM.search(name) else _SUFFIXES.get(path.suffix.lower())
        kind = kind or next(filter(None, (self.folders.get(str(folder)) for folder in path.parents)), None)
        return f"It is {kind}." if kind else ""


def natural_order(name: str) -> list[list[str]]:
    """Puts "topic.html" before "topic-2.html", and that before "topic-10.html"."""
    steps = re.sub(r"\.[a-z]+$", "", name.lower()).split("/")
    return [[run.zfill(20) if run.isdecimal() else run for run in re.split(r"(\d+)", step)] for step in steps]
