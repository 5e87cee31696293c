"""What `serve` and `worker` both take."""

import os
from argparse import ArgumentParser, ArgumentTypeError

# SQLite has one writer at a time, and each process holds a copy of the model.
_MOST_BY_DEFAULT = 4


def add_processes_option(parser: ArgumentParser, purpose: str) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    parser.add_argument(
        "--processes",
        type=_count,
        default=min(cores, _MOST_BY_DEFAULT),
        metavar="N",
        help=f"how many {purpose}; by default one a core, up to {_MOST_BY_DEFAULT}",
    )


def _count(given: str) -> int:
    if not given.isdecimal() or int(given) < 1:
        raise ArgumentTypeError("give a whole number from 1 on")
    return int(given)
