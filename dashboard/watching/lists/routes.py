"""IP-to-ASN tables: iptoasn's TSV, GeoLite2-ASN's CSV and CAIDA's pfx2as."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator

from dashboard.watching.lists.reading import MOST_ROUTES, Reading, Route
from dashboard.watching.paths import number_of, packed_address
from extraction.errors import InputError

_ADDRESS = r"(?:\d+\.\d+\.\d+\.\d+|[\da-f]*:[\da-f:.]*)"


def _number(written: str) -> int:
    packed = int(written).to_bytes(4) if written.isdecimal() else packed_address(written)
    if not packed:
        raise ValueError
    return number_of(packed)


def _network(address: str, length: str) -> tuple[int, int]:
    number = _number(address)
    rest = (1 << number.bit_length() - 1 - int(length)) - 1
    return number & ~rest, number | rest


def _from_range(row: list[str]) -> Route:
    # iptoasn has a country before the name.
    name = f"{row[4]} ({row[3]})" if len(row) > 4 and row[3] not in ("None", "Unknown", "") else row[3:][-1]
    return Route(_number(row[0]), _number(row[1]), row[2], name)


def _from_geolite(row: list[str]) -> Route:
    return Route(*_network(*row[0].split("/", 1)), row[1], row[2])


def _from_pfx2as(row: list[str]) -> Route:
    return Route(*_network(row[0], row[1]), row[2], "")


_FORMATS: dict[str, tuple[str, Callable[[list[str]], Route]]] = {
    "IP-to-ASN ranges": (rf"(?:{_ADDRESS}[\t,]{_ADDRESS}|\d+\t\d+)[\t,]\d+[\t,].+", _from_range),
    "GeoLite2-ASN": (r'"?network"?,"?autonomous_system_number.*', _from_geolite),
    "CAIDA pfx2as": (rf"{_ADDRESS}\t\d{{1,3}}\t[\d_,]+", _from_pfx2as),
}


def routing_format(first_line: str) -> str | None:
    return next((name for name, (shape, _) in _FORMATS.items() if re.fullmatch(shape, first_line.strip())), None)


def read_routes(lines: Iterable[str], format: str, first_line: str) -> Reading:
    reading, read = Reading(format, format), _FORMATS[format][1]
    tabbed = "\t" in first_line
    for row in csv.reader(lines, delimiter="\t" if tabbed else ",", quoting=csv.QUOTE_NONE if tabbed else 0):
        if not row or row[0].startswith(("#", "network")):
            continue
        try:
            route = read(row)
            if not route.asn[0].isdecimal() or not 0 <= route.last - route.first < 1 << route.first.bit_length():
                raise ValueError
        except (ValueError, IndexError, TypeError, OverflowError):
            reading.skip(" ".join(row))
            continue
        if route.asn != "0":  # not routed
            reading.routes.append(route)
        if len(reading.routes) > MOST_ROUTES:
            raise InputError(f"A table may hold {MOST_ROUTES:,} ranges at most. Load it in parts.")
    return reading


def origins(route: Route) -> list[str]:
    """pfx2as joins the origins of a prefix that several announce."""
    return [f"AS{number}" for number in re.findall(r"\d+", route.asn)]


def disjoint(routes: list[Route]) -> Iterator[Route]:
    """In order. Where routes nest, an address belongs to the narrowest."""
    around: list[Route] = []
    position = 0
    end = Route(1 << 130, 1 << 130, "", "")
    for route in [*sorted(routes, key=lambda route: (route.first, -route.last)), end]:
        while around and position < route.first:
            outer = around[-1]
            last = min(outer.last, route.first - 1)
            if position <= last:
                yield outer if (position, last) == outer[:2] else Route(position, last, outer.asn, outer.name)
                position = last + 1
            if outer.last < position:
                around.pop()
        position = route.first
        around.append(route)
