"""Reads the addresses in the environment. No message repeats one, since it may hold a password."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url

from extraction.errors import InputError

_USUAL_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9][a-z0-9.-]*|\[[0-9a-f:.]+\]")
_QUEUES = ("redis", "rediss", "redis+socket", "sentinel", "sqla+sqlite", "memory")


def public_url() -> SplitResult:
    """Spelt as a browser spells it in the Origin header. Every part is empty when it is not set."""
    if not (given := _variable("HOSTSCOPE_URL")):
        return urlsplit("")
    problem = InputError("HOSTSCOPE_URL must be written like https://hostscope.example.org, with a port but no path.")
    try:
        url = urlsplit(given)
        host = (url.hostname or "").encode("idna").decode()
        port = "" if url.port in (None, _USUAL_PORTS[url.scheme]) else f":{url.port}"
    except (ValueError, KeyError):
        raise problem from None
    host = f"[{host}]" if ":" in host else host
    if not _HOST.fullmatch(host) or url.path.strip("/") or url.query or url.fragment or "@" in url.netloc:
        raise problem
    return urlsplit(f"{url.scheme}://{host}{port}")


def database(default_file: Path) -> dict[str, Any]:
    if not (given := _variable("DATABASE_URL")):
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": default_file}
    try:
        parsed = dict(dj_database_url.parse(given))
    except ValueError:
        parsed = {}
    if not (parsed.get("NAME") and str(parsed["ENGINE"]).endswith((".postgresql", ".sqlite3"))):
        raise InputError(
            "DATABASE_URL must be written like postgresql://user:password@host/name, with signs such as / and # in "
            "the password percent-encoded."
        )
    if password := password_in("DATABASE_PASSWORD_FILE"):
        parsed["PASSWORD"] = password
    return parsed


def queue_url(default_file: Path) -> str:
    if not (given := _variable("CELERY_BROKER_URL")):
        return f"sqla+sqlite:///{default_file}"
    try:
        if "://" in given and (url := urlsplit(given)).scheme in _QUEUES and url.port != 0:
            return given
    except ValueError:
        pass
    raise InputError("CELERY_BROKER_URL must be written like redis://:password@host/0.")


def password_in(variable: str) -> str | None:
    if not (path := _variable(variable)):
        return None
    try:
        return Path(path).read_text().strip()
    except OSError as error:
        raise InputError(f"{variable} names {path}, which cannot be read: {error.strerror}.") from None


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
