"""Every route of the pages and the API."""

from django.urls import get_resolver


def routes(entries=None, prefix=""):
    """Each one's name, and its pattern as `urls` spells it."""
    for entry in get_resolver().url_patterns if entries is None else entries:
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield entry.name, prefix + str(entry.pattern)


def address(pattern, pk=0, key=""):
    return "/" + pattern.replace("<int:pk>", str(pk)).replace("<slug:key>", key)
