"""What a post's address says of its site and thread."""

import re
from functools import lru_cache

_HOST = re.compile(r"(?:https?://(?:[^/@\s]*@)?|(?=www\.))(?:www\.)?([\w.-]+)", re.IGNORECASE)
_THREAD = re.compile(
    r"[?&;](?:t|tid|topic|showtopic|threadid|thread_id)=(\d+)|/threads/(?:[^/]*\.)?(\d+)(?:[/#?-]|$)"
    r"|/(?:topic|thread|discussion)[/-](\d+)|showthread\.php[/?](\d+)|/t/[^/]*[^\d/][^/]*/(\d+)|/comments/(\w+)"
)


def host_of(url: str) -> str:
    return found[1].lower() if (found := _HOST.match(url)) else ""


@lru_cache(maxsize=256)
def thread_of(url: str) -> str:
    """The thread's id, which is the same on all of its pages, or "" if the address is of no known engine."""
    return found[found.lastindex or 0] if (found := _THREAD.search(url[:2000])) else ""
