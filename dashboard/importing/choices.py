"""What a person chooses for an upload, and what is remembered of it for a source.

Choices are a dict that holds only what was chosen: the fields of `Options`, and "source".
"""

from collections.abc import Mapping
from dataclasses import asdict, fields
from datetime import UTC, datetime, time
from typing import Any

from dashboard.cases import checked_name
from dashboard.models import Case
from dashboard.models.cases import LONGEST_NAME
from dashboard.readers.dates import DAY_FIRST, ORDERS, zone_named
from dashboard.readers.export import Export
from dashboard.readers.files import Options
from dashboard.readers.opening import Recall, Remembered, check_options
from extraction.decoding import storable
from extraction.errors import InputError

Choices = dict[str, Any]
_NAMES = ("source", *(option.name for option in fields(Options)))


def checked_choices(given: Mapping[str, Any]) -> Choices:
    choices = {name: given[name] for name in _NAMES if given.get(name)}
    if "source" in choices:
        choices["source"] = checked_name(choices["source"])
    if choices.get("date_order", DAY_FIRST) not in ORDERS:
        raise InputError(f"The date order is one of {', '.join(ORDERS)}.")
    check_options(options_of(choices))
    return choices


def options_of(choices: Choices) -> Options:
    plain = {name: choices[name] for name in _NAMES[1:] if name in choices}
    if written := plain.get("captured"):
        try:
            captured = datetime.fromisoformat(written)
        except ValueError:
            raise InputError(
                f"The capture date {written!r} is not written like 2020-01-31 or 2020-01-31T18:00."
            ) from None
        if len(written) <= len("2020-01-31"):  # noon is that day in nearly every zone
            captured = datetime.combine(captured, time(12))
        zone = zone_named(choices["time_zone"]) if "time_zone" in choices else UTC
        if not 1980 <= captured.year < 2100:
            raise InputError(f"The capture date {written!r} is not between 1980 and 2099.")
        plain["captured"] = captured if captured.tzinfo else captured.replace(tzinfo=zone)
    return Options(**plain)


def choices_of(export: Export, source_name: str) -> Choices:
    """With the shape of the file, as its columns mean nothing for a file of another shape."""
    captured = export.options.captured
    choices = checked_choices(asdict(export.options) | {"source": source_name, "captured": captured and str(captured)})
    if export.options.columns or export.options.format:
        choices["shape"] = list(map(storable, export.read[0].columns or [export.read[0].description]))
    return choices


def source_name_of(site: str) -> str:
    return " ".join(storable(site).split())[:LONGEST_NAME] or "unnamed"


def recall_in(case: Case | None, named_source: str = "") -> Recall:
    """It is read off the uploads, so that undoing one also forgets what was chosen for it."""
    chosen: dict[str, Choices] = {}
    uploads = case.uploads.filter(undone_by=None).order_by("pk").values_list("source_names", "choices") if case else []
    for names, choices in uploads:
        for name in names:
            earlier = chosen.setdefault(name, {})
            if "shape" in choices:
                earlier |= {"format": "", "columns": {}}
            earlier |= {one.name: choices[one.name] for one in fields(Remembered) if one.name in choices}
    return lambda site: Remembered(**chosen.get(named_source or source_name_of(site), {}))
