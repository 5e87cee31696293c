"""The formats, and the one function by which the page, the command and the API export."""

from typing import IO, NamedTuple

from django.contrib.auth.models import User
from django.utils.text import slugify

from dashboard import audit
from dashboard.exports.dossier import write_dossier
from dashboard.exports.misp import write_misp
from dashboard.exports.plain import write_json
from dashboard.exports.stix import write_stix
from dashboard.exports.tables import TABLES, write_csv, write_xlsx
from dashboard.models import Case, Provider
from extraction.errors import InputError

DEFAULT_TABLE = "values"


class Format(NamedTuple):
    suffix: str
    media_type: str


FORMATS = {
    "json": Format("json", "application/json"),
    "csv": Format("csv", "text/csv; charset=utf-8"),
    "xlsx": Format("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "stix": Format("stix.json", "application/stix+json;version=2.1"),
    "misp": Format("misp.json", "application/json"),
    "dossier": Format("html", "text/html; charset=utf-8"),
}
_WRITERS = {"json": write_json, "xlsx": write_xlsx, "stix": write_stix, "misp": write_misp}


def write_export(
    case: Case,
    user: User | None,
    format: str,
    file: IO[bytes],
    only: Provider | None = None,
    table: str = DEFAULT_TABLE,
) -> str:
    """The whole case, or one provider of it. Returns a name for the file."""
    if format not in FORMATS:
        raise InputError(f"The formats are {', '.join(FORMATS)}.")
    if table not in TABLES:
        raise InputError(f"The tables are {', '.join(TABLES)}.")
    if format == "dossier" and not only:
        raise InputError("A dossier is about one provider: name it.")
    scope = {"provider": only.name if only else "", "table": table if format == "csv" else ""}
    # First, so that an export which is cut short is in the log too.
    audit.record(case, user, audit.EXPORT, format=format, **{name: part for name, part in scope.items() if part})
    if format == "csv":
        write_csv(case, only, file, table)
    elif format == "dossier" and only:
        write_dossier(only, user, file)
    else:
        _WRITERS[format](case, only, file)
    parts = (slugify(part, allow_unicode=True)[:40] for part in (case.name, *scope.values()))
    return f"{'-'.join(filter(None, parts)) or 'case'}.{FORMATS[format].suffix}"
