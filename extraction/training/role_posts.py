"""The posts that the seller judges learn from."""

import zlib
from typing import NamedTuple

from extraction.paths import ROLES
from extraction.text.markup import clean
from extraction.text.readable import blank_regions
from extraction.training.corpus import read_corpus
from extraction.training.labelled import Labelled

_SAMPLE_EVERY = 12


class RolePost(NamedTuple):
    title: str
    text: str
    opens: bool
    role: str
    on_topic: bool
    weight: float


class RoleSamples(NamedTuple):
    replayed: list[RolePost]
    checked: list[RolePost]


def role_samples() -> RoleSamples:
    """Two fixed samples with no post in common."""
    samples = RoleSamples([], [])
    for post in read_corpus(ROLES):
        if (lot := zlib.crc32(post.id.encode()) % _SAMPLE_EVERY) < len(samples):
            samples[lot].append(titled_post(post))
    return samples


def titled_post(post: Labelled) -> RolePost:
    title, _, body = post.text.partition("\n")
    fields = post.fields
    return RolePost(title, own_words(body), fields["opens"] == "yes", fields["role"], fields["topic"] == "hosting", 1.0)


def own_words(body: str) -> str:
    readable = clean(body)
    return blank_regions(readable.text, readable.regions)
