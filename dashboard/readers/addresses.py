"""What a post's address says of its site and thread."""

import re
from functools import lru_cache

_HOST = re.compile(r"(?:https?://(?:[^/@\s]*@)?|(?=www\.))(?:www\.)?([\w.-]+)", re.IGNORECASE)
_THREAD = re.compile(
    r"""(?:[?&;](?:t|tid|topic|showtopic|threadid|thread_id|topic_id|topicid)=
         | viewtopic\.php\?id= | showthread\.php[?/] | /topic, | /(?:topic|thread|discussion)[/-]
         | (?:^|[/?])threads/(?:[^/?&]*\.(?=\d+(?:[/#?]|$)))? | /t/(?:[^/]*[^/\d][^/]*/)? | -t(?=\d+(?:-\d+)?\.html)
         | /d/(?=\d+(?:-[^/]*)?(?:/\d+)?$) | /forum/\d+-(?=\d+-\d) | /archive/index\.php[/?]t-
       )(\d+) | /post/([0-9a-f]{16,}) | /r/\w+/comments/(\w+)""",
    re.VERBOSE,
)


def host_of(url: str) -> str:
    return found[1].lower() if (found := _HOST.match(url)) else ""


@lru_cache(maxsize=256)
def thread_of(url: str) -> str:
    """The thread's id, which is the same on all of its pages, or "" if the address is of no known engine."""
    return found[found.lastindex or 0] if (found := _THREAD.search(url[:500])) else ""
