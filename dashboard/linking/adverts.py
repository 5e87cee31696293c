"""Near-identical adverts, found by MinHash: the smallest hashes of a text's runs of words stand for all of them."""

import heapq
import re
from zlib import crc32

from dashboard.models import Post
from extraction.text.readable import blank_regions

SKETCH_SIZE = 16
# Texts that are half the same share eight on average. The full comparison then decides.
LEAST_SHARED_HASHES = 4
LEAST_OVERLAP = 0.5
_RUN, _FEWEST_RUNS, _LONGEST_TEXT = 3, 15, 20_000
# Prices and sizes are what a returning seller changes, and bare specifications are alike everywhere.
WORD = re.compile(r"[^\W\d_]{2,}")
_ADDRESS = re.compile(r"@|://|\w\.\w\w")
_SPECIFICATION = frozenset(
    "gb tb mb ram ssd hdd nvme cpu vcpu core cores ghz gbps mbps gbit ipv ip xeon intel mo month usd "
    "гб тб мб озу ядра ядер ядро мес руб".split()
)


def own_words(post: Post) -> list[re.Match[str]]:
    """Without quotes, signature, contacts and links."""
    text = blank_regions(post.text, post.regions)[:_LONGEST_TEXT]
    return [
        word
        for chunk in re.finditer(r"\S+", text)
        if not _ADDRESS.search(chunk[0])
        for word in WORD.finditer(text, *chunk.span())
        if word[0].lower() not in _SPECIFICATION
    ]


def runs_of(words: list[re.Match[str]]) -> list[int]:
    """The hash of the run that starts at each word."""
    folded = [word[0].lower().replace("ё", "е") for word in words]
    return [crc32(" ".join(folded[start : start + _RUN]).encode()) for start in range(len(folded) - _RUN + 1)]


def sketch(post: Post) -> list[int]:
    runs = set(runs_of(own_words(post)))
    return heapq.nsmallest(SKETCH_SIZE, runs) if len(runs) >= _FEWEST_RUNS else []


def overlap(one: Post, other: Post) -> float:
    """The share of their runs of words that both have (Dice's coefficient)."""
    first, second = set(runs_of(own_words(one))), set(runs_of(own_words(other)))
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def shared_passages(post: Post, other: Post) -> list[tuple[int, int]]:
    """Where the post says what the other does."""
    words, theirs = own_words(post), set(runs_of(own_words(other)))
    passages: list[tuple[int, int]] = []
    for number, run in enumerate(runs_of(words)):
        if run in theirs:
            start, end = words[number].start(), words[number + _RUN - 1].end()
            if passages and start < passages[-1][1]:
                start = passages.pop()[0]
            passages.append((start, end))
    return passages
