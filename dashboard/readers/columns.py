"""Which of a file's columns is which field."""

import re
from collections.abc import Iterable
from functools import lru_cache

from extraction.errors import InputError

# The first name of each is the documented one. An earlier name beats a later.
_NAMES = {
    "post_id": "postid idpost messageid msgid pid idсообщения idпоста id",
    "thread_id": "threadid idthread topicid tid idтемы",
    "thread_title": "threadtitle topictitle title subject heading тема заголовок названиетемы",
    "author": "author authorname username user poster nick nickname автор ник пользователь",
    "date": "date datetime timestamp createdat postedat postdate created posted дата датаивремя time время",
    "text": "text body content message posttext текст сообщение текстсообщения",
}
_RANKS = {name: (field, rank) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}
FIELDS = tuple(_NAMES)


def map_columns(headers: Iterable[str]) -> dict[str, int] | None:
    """The position of each field, or None unless these name the text and at least one more."""
    return _map_columns(tuple(headers))


@lru_cache(maxsize=64)
def _map_columns(headers: tuple[str, ...]) -> dict[str, int] | None:
    known = [(*_RANKS[key], position) for position, header in enumerate(headers) if (key := _key(header)) in _RANKS]
    positions = {field: position for field, _, position in sorted(known, reverse=True)}
    if "text" not in positions or len(positions) < 2:
        return None
    for field, position in positions.items():
        if sum(_key(header) == _key(headers[position]) for header in headers) > 1:
            raise InputError(
                f"Two columns are named {headers[position].strip()!r}. Rename the one that is not the {field}."
            )
    return positions


def _key(header: str) -> str:
    return re.sub(r"[\W_]", "", header[:60].lower())
