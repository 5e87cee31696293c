"""A page before it is parsed."""

from datetime import datetime
from typing import NamedTuple

from extraction.errors import InputError

LARGEST_PAGE = 50 * 1024**2


class Capture(NamedTuple):
    """A page's bytes, and what the archive around them says, if there is one."""

    data: bytes
    url: str = ""
    captured: datetime | None = None
    charset: str = ""


def check_size(size: int) -> None:
    if size > LARGEST_PAGE:
        raise InputError(f"The page is larger than {LARGEST_PAGE // 1024**2} MB.")
