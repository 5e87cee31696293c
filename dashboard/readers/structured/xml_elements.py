"""An XML file of any size as elements that fit in memory. No entity is expanded and nothing is fetched."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from dashboard.readers.files import File
from dashboard.readers.records import Rejected, reject
from dashboard.readers.structured.documents import DEEPEST
from extraction.decoding import open_text
from extraction.errors import InputError

_CHUNK, _LARGEST = 256 * 1024, 20_000_000
# Dumps hold control characters and stray bytes, which end a parser. They pass it in a plane for private use.
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\udc80-\udcff\ufffe\uffff]")
_PLANE = 0x100000
_IN_PLANE = re.compile("[\U00100000-\U0010ffff]")


class Placed(NamedTuple):
    # The elements around it, without their children.
    around: tuple[Element, ...]
    element: Element


def split_elements(file: File, encloses: Callable[[str], bool]) -> Iterator[Placed | Rejected]:
    """Steps into the root, and into those below it whose names `encloses` accepts. Gives the others whole."""
    splitter = _Splitter(encloses)
    with open_text(file.path, file.encoding) as text:
        chunk, held = text.read(_CHUNK).lstrip("\ufeff \t\r\n"), 0
        try:
            while chunk:
                splitter.parser.Parse(_FORBIDDEN.sub(lambda found: chr(ord(found[0]) + _PLANE), chunk))
                if (held := 0 if splitter.whole else held + len(chunk)) > _LARGEST:
                    raise InputError(f"An element of the XML is longer than {_LARGEST:,} characters.")
                yield from splitter.whole
                splitter.whole.clear()
                chunk = text.read(_CHUNK)
            splitter.parser.Parse("", True)
            yield from splitter.whole
        except expat.ExpatError as error:
            yield from splitter.whole
            where = f"on line {error.lineno:,} ({expat.ErrorString(error.code)})"
            yield reject(0, f"The XML is cut short or damaged {where}. Nothing after that was read.", "")


class _Splitter:
    def __init__(self, encloses: Callable[[str], bool]) -> None:
        self.encloses = encloses
        self.around: list[Element] = []
        self.whole: list[Placed] = []
        self.builder = TreeBuilder()
        self.depth = 0
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._text, self._refuse

    @staticmethod
    def _refuse(*_: object) -> None:
        raise InputError("This XML has a DOCTYPE, which can define entities and is never read. Remove it.")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if self.depth + len(self.around) >= DEEPEST:
            raise InputError(f"The XML is nested more than {DEEPEST} levels deep.")
        name = name.rpartition(":")[2]
        attributes = {key.rpartition(":")[2]: _restored(value) for key, value in attributes.items()}
        if not self.depth:
            if not self.around or self.encloses(name):
                self.around.append(Element(name, attributes))
                return
            self.builder = TreeBuilder()
        self.builder.start(name, attributes)
        self.depth += 1

    def _end(self, name: str) -> None:
        if not self.depth:
            self.around.pop()
            return
        element = self.builder.end(name.rpartition(":")[2])
        self.depth -= 1
        if not self.depth:
            self.whole.append(Placed(tuple(self.around), element))

    def _text(self, text: str) -> None:
        if self.depth:
            self.builder.data(_restored(text))


def _restored(text: str) -> str:
    def restore(found: re.Match[str]) -> str:
        original = chr(ord(found[0]) - _PLANE)
        return original if _FORBIDDEN.match(original) else found[0]

    return text if text.isascii() else _IN_PLANE.sub(restore, text)
