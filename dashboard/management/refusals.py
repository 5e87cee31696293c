"""Lets a script tell by the exit status that something which it named was not read."""

from pathlib import Path

from dashboard.readers.containers import unpacked_name
from dashboard.readers.export import Export
from dashboard.readers.members import FAILED, SKIPPED
from extraction.errors import InputError


def refused_among(arguments: list[Path], export: Export) -> list[str]:
    """Those of which no file was read. A stray file beside the posts in a folder or archive does not count."""
    if len(arguments) == 1:  # it has been read, or the export would not be settled
        return []
    named = set(arguments)
    outcomes: dict[str, set[str]] = {
        name if path in named else name.partition("/")[0]: set() for path, name in export.given
    }
    argument_of = {unpacked_name(name): name for name in outcomes} | {name: name for name in outcomes}
    for member in export.members:
        name = member.name
        while name and name not in argument_of:
            name = name.rpartition("/")[0]
        if name and member.outcome != SKIPPED:
            outcomes[argument_of[name]].add(member.outcome)
    return [name for name, found in outcomes.items() if found == {FAILED}]


def fail_for(refused: list[str]) -> None:
    if refused:
        more = f" and {len(refused) - 1:,} more" if refused[1:] else ""
        raise InputError(f"Nothing could be read from {refused[0]}{more}. The other files were read.")
