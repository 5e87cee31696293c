"""Logs say where something went wrong, and hold no forum text."""

import logging
import traceback
from typing import Any


class WithoutMessages(logging.Formatter):
    """An exception's message may quote a post, so only its type and its frames are written."""

    def formatException(self, ei: Any) -> str:
        chain: list[BaseException] = []
        error = ei[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\n".join("".join(traceback.format_tb(one.__traceback__)) + _named(one) for one in reversed(chain))


def _named(error: BaseException) -> str:
    reason = f": {error.strerror}" if isinstance(error, OSError) and error.strerror else ""
    return f"{type(error).__module__}.{type(error).__name__}{reason}"
