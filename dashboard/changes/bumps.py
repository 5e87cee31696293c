"""Posts that say nothing, and only lift their thread."""

import re

from dashboard.changes.statements import Version

_LONGEST_BUMP = 60
_BUMP = re.compile(
    r"""\W* (?: (?: up+ | bump\w* | ttt | we | are | still | here | online | available | selling | open | working
                  | а+п+\w{0,2} | вверх | подним\w+ | тем[ау] | вс[её] | ещ[её] | актуальн\w+ | работаем | онлайн
                  | (?:в|на)\ (?:работе|строю|сети|связи|наличии) ) \b\W* )+""",
    re.VERBOSE,
)


def only_lifts(version: Version) -> bool:
    words = version.text.strip()
    return not version.post.opens_thread and len(words) <= _LONGEST_BUMP and bool(_BUMP.fullmatch(words))
