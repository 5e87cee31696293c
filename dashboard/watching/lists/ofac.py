"""The US Treasury's sanctions lists: sdn.csv with sdn_comments.csv, SDN.XML and the advanced XML."""

import csv
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from dashboard.watching.lists.reading import Reading, date_in
from dashboard.watching.selectors import read_selector
from extraction.errors import InputError
from extraction.sellers.public_hosts import is_public_host

OFAC = "OFAC SDN"
# ent_num, SDN_Name, SDN_Type, Program, Title, five columns about a vessel, Vess_owner, Remarks. "-0-" is an empty cell.
MAIN_ROW = re.compile(r'"?\d+"?,.*,"?-0- ?"?,')
_COLUMNS = 12
# Remarks are cut at this length, even within a word, and go on in sdn_comments.csv.
_LONGEST_REMARKS = 1000
_KINDS = r"Digital Currency Address ?- ?\w+|Website|Email Address|Phone Number"
_REMARK = re.compile(rf"(?:alt\. )?({_KINDS}):? (.+?)\.?")
_KIND = re.compile(_KINDS)


class Tables:
    """The two CSV files, given in any order."""

    def __init__(self) -> None:
        self.parties: dict[str, tuple[str, str]] = {}
        self.overflow: dict[str, str] = {}

    def take(self, lines: Iterable[str]) -> None:
        for row in csv.reader(lines):
            if len(row) == _COLUMNS:
                self.parties[row[0]] = _named(row[1], row[0]), row[-1]
            elif len(row) == 2:
                self.overflow[row[0]] = row[1]

    def reading(self) -> Reading:
        if not self.parties:
            raise InputError("sdn_comments.csv only continues sdn.csv. Choose the two together.")
        reading, cut = Reading(OFAC, OFAC), 0
        for number, (name, remarks) in self.parties.items():
            parts = (remarks + self.overflow.get(number, "")).split(";")
            if len(remarks) >= _LONGEST_REMARKS and number not in self.overflow:
                cut += 1
                parts.pop()  # half of "example.com" would be another domain
            for part in parts:
                if match := _REMARK.fullmatch(part.strip()):
                    _add(reading, match[1], match[2], name)
        if cut:
            reading.remarks.append(
                f"The remarks of {cut:,} entries are cut short, so wallets may be missing. "
                "Load sdn.csv together with sdn_comments.csv, or load SDN.XML."
            )
        return reading


def read_xml(path: Path) -> Reading:
    reading, kinds = Reading(OFAC, OFAC), {}
    try:
        for element in _records(path):
            if element.tag == "Publish_Date":
                reading.date = date_in(re.sub(r"(\d\d)/(\d\d)/(\d{4})", r"\3-\1-\2", element.text or ""))
            elif element.tag == "DateOfIssue":
                parts = (element.findtext(part, "").zfill(2) for part in ("Year", "Month", "Day"))
                reading.date = reading.date or date_in("-".join(parts))
            elif element.tag == "FeatureType":
                kinds[element.get("ID")] = element.text or ""
            elif element.tag == "sdnEntry":
                name = ", ".join(filter(None, map(element.findtext, ("lastName", "firstName"))))
                for one in element.iterfind("idList/id"):
                    kind, value = one.findtext("idType", ""), one.findtext("idNumber", "")
                    _add(reading, kind, value, _named(name, element.findtext("uid", "")))
            elif element.tag == "DistinctParty":
                primary = element.findall(".//Alias[@Primary='true']/DocumentedName")
                latin = next(
                    (one for one in primary if "".join(one.itertext()).isascii()), primary[0] if primary else None
                )
                name = " ".join(part.text or "" for part in latin.iter("NamePartValue")) if latin is not None else ""
                for feature in element.iter("Feature"):
                    kind, value = kinds.get(feature.get("FeatureTypeID"), ""), feature.findtext(".//VersionDetail", "")
                    _add(reading, kind, value, _named(name, element.get("FixedRef", "")))
    except ParseError as error:
        raise InputError(f"The XML is damaged or cut short ({error}).") from None
    return reading


def _records(path: Path) -> Iterator[Element]:
    """Without namespaces, which the Treasury has changed. The file may hold 100 MB, so each is dropped once read."""
    with path.open("rb") as file:
        for _, element in iterparse(file):
            element.tag = element.tag.rpartition("}")[2]
            yield element
            if element.tag in ("sdnEntry", "DistinctParty", "Location", "IDRegDocument", "SanctionsEntry"):
                element.clear()


def _named(name: str, number: str) -> str:
    return f"{name.strip()} (entry {number})"


def _add(reading: Reading, kind: str, value: str, name: str) -> None:
    if not _KIND.fullmatch(kind.strip()):
        return
    value = re.sub(r" \(.*\)$", "", value.strip())
    if kind == "Phone Number" and value[:1] not in "+0(":  # listed with the country code, but without its plus
        value = f"+{value}"
    if kind == "Website" and _is_a_whole_public_host(value):
        return
    if not reading.add(value, name) and kind != "Phone Number":
        reading.skip(f"{kind} {value}")


def _is_a_whole_public_host(website: str) -> bool:
    """A front page stands for its whole site, and would put every link to it on the list."""
    site = read_selector(website, certain=True)
    return site.kind == "domain" and is_public_host(site.value)
