"""Near-identical adverts, found by MinHash: the smallest hashes of a text's runs of words stand for all of them."""

import heapq
import re
from functools import lru_cache
from zlib import crc32

from dashboard.models import Post
from extraction.text.readable import blank_regions

SKETCH_SIZE = 16
# The wording of more accounts than these is boilerplate.
MOST_AUTHORS = 4
# Texts that are half the same share about eight. The full comparison then decides.
LEAST_SHARED_HASHES = 3
_LEAST_OVERLAP = 0.45
# Short adverts are much alike by chance, so those that share fewer runs than these must overlap more.
_MANY_RUNS, _LEAST_SHORT_OVERLAP = 25, 0.6
_RUN, _FEWEST_RUNS, _LONGEST_TEXT = 3, 15, 20_000
# Prices and sizes are what a returning seller changes, and bare specifications are alike everywhere.
_WORD = re.compile(r"[^\W\d_]{2,}")
_TOKEN = re.compile(r"\w+(?:[.@]\w+)*")
_ADDRESS = re.compile(r"@|://|\w\.\w\w")
_SPECIFICATION = frozenset(
    "gb tb mb ram ssd hdd nvme cpu vcpu core cores ghz gbps mbps gbit ipv ip xeon intel mo month usd "
    "гб тб мб озу ядра ядер ядро мес руб".split()
)


def own_words(post: Post) -> list[re.Match[str]]:
    """Without quotes, signature, contacts and links."""
    return _words(_own_text(post))


def _own_text(post: Post) -> str:
    return blank_regions(post.text, post.regions)[:_LONGEST_TEXT]


@lru_cache(maxsize=500)  # an advert is compared again whenever an account near it changes
def _distinct_runs(text: str) -> frozenset[int]:
    return frozenset(runs_of(_words(text)))


def _words(text: str) -> list[re.Match[str]]:
    return [
        word
        for chunk in re.finditer(r"\S+", text)
        if not _ADDRESS.search(chunk[0])
        for word in _WORD.finditer(text, *chunk.span())
        if word[0].lower() not in _SPECIFICATION
    ]


def runs_of(words: list[re.Match[str]]) -> list[int]:
    """The hash of the run that starts at each word."""
    folded = [word[0].lower().replace("ё", "е") for word in words]
    return [crc32(" ".join(folded[start : start + _RUN]).encode()) for start in range(len(folded) - _RUN + 1)]


def runs_in(post: Post) -> frozenset[int]:
    return _distinct_runs(_own_text(post))


def sketch(post: Post) -> list[int]:
    runs = runs_in(post)
    return heapq.nsmallest(SKETCH_SIZE, runs) if len(runs) >= _FEWEST_RUNS else []


def overlap(one: Post, other: Post, boilerplate: frozenset[int] = frozenset()) -> float:
    """The share of their runs of words that both have (Dice's coefficient), or zero if it is too small to tell."""
    first, second = runs_in(one) - boilerplate, runs_in(other) - boilerplate
    if min(len(first), len(second)) < _FEWEST_RUNS:
        return 0
    shared = len(first & second)
    share = 2 * shared / (len(first) + len(second))
    return share if share >= (_LEAST_OVERLAP if shared >= _MANY_RUNS else _LEAST_SHORT_OVERLAP) else 0


def shared_passages(post: Post, other: Post) -> list[tuple[int, int]]:
    """Where the post says what the other does. A price or contact amid shared words counts only if both have it."""
    words, theirs = own_words(post), set(runs_of(own_words(other)))
    in_run = bytearray(len(post.text))
    for number, run in enumerate(runs_of(words)):
        if run in theirs:
            start, end = words[number].start(), words[number + _RUN - 1].end()
            in_run[start:end] = b"\1" * (end - start)
    tokens, passages, goes_on = set(_TOKEN.findall(other.text.lower())), list[tuple[int, int]](), False
    for token in _TOKEN.finditer(post.text):
        is_shared = bool(in_run[token.start()]) and token[0].lower() in tokens
        if is_shared:
            passages.append((passages.pop()[0] if goes_on else token.start(), token.end()))
        goes_on = is_shared
    return passages
