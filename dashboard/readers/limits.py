"""How much one upload may hold. docs/formats.md states the same."""

from extraction.errors import InputError

LARGEST_FILE = 8 * 1024**3
LARGEST_UNPACKED = 32 * 1024**3
MOST_MEMBERS = 100_000
# Archives within archives. A .tar.gz is two.
DEEPEST = 5
# Real dumps shrink 5 to 30 times, and deflate packs zeros 1,000 times.
HIGHEST_RATIO = 500
RATIO_FREE_BYTES = 64 * 1024**2


class PastLimit(InputError):
    """Refuses the whole upload, where any other fault costs only its member."""


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise PastLimit(f"An upload may hold {LARGEST_FILE // 1024**3} GB at most. Compress it, or give it in parts.")


def check_members(count: int) -> None:
    if count > MOST_MEMBERS:
        raise PastLimit(f"An upload may hold {MOST_MEMBERS:,} files at most. Give it in parts.")


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise PastLimit(f"Its archives are nested more than {DEEPEST} deep. Unpack the outer ones.")


def check_unpacked(unpacked: int, packed: int) -> None:
    if unpacked > LARGEST_UNPACKED:
        raise PastLimit(f"It unpacks to more than {LARGEST_UNPACKED // 1024**3} GB. Give it in parts.")
    if unpacked > max(RATIO_FREE_BYTES, HIGHEST_RATIO * packed):
        raise PastLimit(
            f"It unpacks to more than {HIGHEST_RATIO} times its size, as an archive bomb does. "
            "If you trust it, unpack it yourself."
        )
