"""The map between readable text and the raw body that it came from."""

from bisect import bisect_left, bisect_right


class OffsetMap:
    """The readable text as a run of pieces, each either copied from the raw body or standing in for a part of it."""

    def __init__(self) -> None:
        self.length = 0
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._raw_starts: list[int] = []
        self._raw_ends: list[int] = []

    def add(self, length: int, raw_start: int, raw_end: int) -> None:
        self._starts.append(self.length)
        self.length += length
        self._ends.append(self.length)
        self._raw_starts.append(raw_start)
        self._raw_ends.append(raw_end)

    def to_raw(self, start: int, end: int) -> tuple[int, int]:
        """The raw range behind a non-empty readable one, without the markup on either side."""
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._ends, end)
        raw_start, raw_end = self._raw_starts[first], self._raw_ends[last]
        if self._is_copy(first):
            raw_start += start - self._starts[first]
        if self._is_copy(last):
            raw_end -= self._ends[last] - end
        return raw_start, raw_end

    def from_raw(self, raw_start: int, raw_end: int) -> tuple[int, int] | None:
        """The readable range of a raw one, or None when it lies wholly inside markup."""
        first, last = bisect_right(self._raw_ends, raw_start), bisect_left(self._raw_starts, raw_end) - 1
        if first > last:
            return None
        start, end = self._starts[first], self._ends[last]
        if self._is_copy(first):
            start += max(0, raw_start - self._raw_starts[first])
        if self._is_copy(last):
            end -= max(0, self._raw_ends[last] - raw_end)
        return start, end

    def _is_copy(self, piece: int) -> bool:
        return self._ends[piece] - self._starts[piece] == self._raw_ends[piece] - self._raw_starts[piece]
