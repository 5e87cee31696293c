"""Spamhaus DROP, DROPv6 and ASN-DROP, as text or as JSON lines."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime

from dashboard.watching.lists.reading import Reading, date_in

DROP = "Spamhaus DROP"
OPENING = re.compile(r'\s*(?:; Spamhaus|\S+/\d+ ; SBL\d|\{.*"(?:sblid|asname)" ?:)')


def read_drop(lines: Iterable[str]) -> Reading:
    reading = Reading(DROP, DROP)
    for line in filter(None, map(str.strip, lines)):
        if line.startswith(";"):
            reading.date = reading.date or date_in(line)
            continue
        listed, _, name = line.partition(";")
        try:
            record = json.loads(line) if line.startswith("{") else {}
            if record.get("type") == "metadata":
                reading.date = datetime.fromtimestamp(record["timestamp"], UTC).date()
                continue
            if record:
                listed = str(record["cidr"]) if "cidr" in record else f"AS{record['asn']}"
                name = str(record.get("sblid") or record.get("asname") or "")
        except (ValueError, KeyError, TypeError, OverflowError, OSError, RecursionError):
            listed = ""
        if not reading.add(listed.strip(), name.strip()):
            reading.skip(line)
    if reading.entries and all(entry.listed.startswith("AS") for entry in reading.entries):
        reading.format = reading.name = "Spamhaus ASN-DROP"
    return reading
