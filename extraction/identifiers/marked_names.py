"""Account names whose spelling tells their network: @name:server, @name@server, name#1234 and live:name."""

import re
from collections.abc import Iterator

from .hosts import public_host
from .identifier import Identifier, identify
from .passage import Passage

MATRIX_ID = re.compile(r"@(?<![\w/]@)([\w.=-]{1,64}):([\w-]{1,63}(?:\.[\w-]{1,63}){1,5})")
FEDIVERSE_ID = re.compile(r"@(?<![\w/@]@)(\w{2,30})@([\w-]{1,63}(?:\.[\w-]{1,63}){1,5})")
DISCORD_TAG = re.compile(r"#(?<=\w#)[0-9]{4}(?![\w-])")
REVERSED_DISCORD_NAME = re.compile(r"[\w.]{2,32}(?![\w/&])")
NUMBERED_THING = re.compile(
    r"order|ticket|invoice|issue|bug|post|build|case|error|icq|uin|id|[\d.]+|[а-я]+", re.IGNORECASE
)
SKYPE_LIVE = re.compile(r":(?<=\b[Ll]ive:)(?![0-9:]+\b|https?:|www\.)[A-Za-z0-9._-]{2,63}[A-Za-z0-9_]")


def find_federated_ids(passage: Passage) -> Iterator[Identifier]:
    for match in FEDIVERSE_ID.finditer(passage.text):
        if host := public_host(match[2]):
            yield identify(match.start(), match.end(), "handle", f"{match[1].lower()}@{host}")
    for match in MATRIX_ID.finditer(passage.text):
        if host := public_host(match[2]):
            yield identify(match.start(), match.end(), "matrix", f"@{match[1].lower()}:{host}")


def find_marked_names(passage: Passage) -> Iterator[Identifier]:
    text = passage.text
    for match in SKYPE_LIVE.finditer(text):
        start, end = match.start() - len("live"), match.end()
        if text[start] == "l" or passage.channel_of(start, end) == "skype":
            yield identify(start, end, "skype", text[start:end].lower())
    for match in DISCORD_TAG.finditer(text):
        start, end = passage.run_before(match.start(), REVERSED_DISCORD_NAME, 34), match.end()
        name = text[start : match.start()]
        if name and (passage.channel_of(start, end) == "discord" or not NUMBERED_THING.fullmatch(name)):
            yield identify(start, end, "discord", text[start:end].lower())
