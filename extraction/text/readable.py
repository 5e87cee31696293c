"""What the cleaner makes of a post."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from extraction.text.offsets import OffsetMap

QUOTE = "quote"
SIGNATURE = "signature"


class Region(NamedTuple):
    """A quote or a signature. Regions never overlap: a quote inside a quote is part of the outer one."""

    start: int
    end: int
    kind: str
    author: str = ""


class Link(NamedTuple):
    """A target hidden behind the words from `start` to `end`. The raw offsets are those of the target itself."""

    start: int
    end: int
    target: str
    raw_start: int
    raw_end: int


@dataclass(slots=True)
class Readable:
    text: str
    regions: list[Region]
    links: list[Link]
    offsets: OffsetMap


def region_at(regions: list[Region], position: int) -> str:
    """The kind of region in which a position lies. Empty in the post's own text."""
    after = bisect_right(regions, position, key=lambda region: region.start)
    return regions[after - 1].kind if after and position < regions[after - 1].end else ""


def blank_regions(text: str, regions: list[Region]) -> str:
    """What the author says in this post. Quotes and signatures become spaces, so that offsets hold."""
    pieces, position = [], 0
    for region in regions:
        pieces += [text[position : region.start], " " * (region.end - region.start)]
        position = region.end
    return "".join([*pieces, text[position:]])
