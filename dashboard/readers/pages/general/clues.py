"""How much each piece of text, taken alone, looks like prose, an author's name or the date of a post."""

import re
from collections import Counter
from itertools import accumulate

from dashboard.readers.dates import find_date
from dashboard.readers.pages.fields import REPLY, stated_date
from dashboard.readers.pages.general.vocabulary import (
    ACTION,
    AROUND_NAME,
    CONTROLS,
    LEAD,
    MAY_BE_DATE,
    NOT_THE_AUTHOR,
    NOT_THE_DATE,
    PROFILE,
    is_date_class,
    name_hint,
)
from dashboard.readers.pages.outline import BOLD, QUOTE, SIGNATURE, Box, Leaf, Outline

_DIGITS = re.compile(r"\d+")
_LONGEST_NAME, _LONGEST_BYLINE = 40, 120


class Clues:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.leaves = leaves = outline.leaves
        self._names: dict[int, tuple[float, str]] = {}
        self._dates: dict[int, tuple[float, str]] = {}
        self.dated = [self._is_dated(leaf) for leaf in leaves]
        shapes = [(leaf.box.path, _DIGITS.sub("0", leaf.text[:200])) for leaf in leaves]
        counts = Counter(shapes)
        self.repeated = [counts[shape] > 1 for shape in shapes]
        # Running totals, so that any stretch of leaves is summed at once.
        self.prose = [0.0, *accumulate(map(self._prose, range(len(leaves))))]
        self.labels = [0.0, *accumulate(map(self._label, range(len(leaves))))]
        self.sentences = [0, *accumulate(map(self._sentence, range(len(leaves))))]
        self.stamps = [0, *accumulate(map(self._stamp, range(len(leaves))))]

    def name(self, at: int) -> tuple[float, str]:
        if at not in self._names:
            self._names[at] = self._name(at)
        return self._names[at]

    def date(self, at: int) -> tuple[float, str]:
        if at not in self._dates:
            self._dates[at] = self._date(at) if self.dated[at] else (0, "")
        return self._dates[at]

    def disregard(self, box: Box) -> None:
        """No post is to take its author or date from this box."""
        for at in range(box.start, box.end):
            self._names[at] = self._dates[at] = 0, ""

    @staticmethod
    def _is_dated(leaf: Leaf) -> bool:
        if len(leaf.text) > _LONGEST_BYLINE or leaf.box.zone & (QUOTE | SIGNATURE):
            return False
        if leaf.box.tag in ("time", "relative-time"):
            return True
        shown = MAY_BE_DATE.search(leaf.text)
        if shown and leaf.text[:1].isalpha() and shown.start() == 0 and ":" not in leaf.text:
            return bool(find_date(leaf.text))  # "May 12", not "Level 12"
        return bool(
            shown or (len(leaf.text) < 12 and is_date_class(leaf.box.style.hints) and stated_date(leaf.box.node))
        )

    def _prose(self, at: int) -> float:
        leaf = self.leaves[at]
        if leaf.box.zone & SIGNATURE or leaf.text.startswith(("Copyright", "©", "Powered by")):
            return 0
        weight = 0.1 if leaf.box.link or (self.dated[at] and len(leaf.text) < 60) else 1.0
        return len(leaf.text) * weight * (0.15 if self.repeated[at] else 1) * (0.5 if leaf.box.zone & QUOTE else 1)

    def _sentence(self, at: int) -> int:
        leaf = self.leaves[at]
        plain = not (leaf.box.link or leaf.box.zone & (BOLD | SIGNATURE) or self.dated[at] or self.repeated[at])
        return len(leaf.text) if plain and leaf.text.count(" ") > 3 else 0

    def _stamp(self, at: int) -> bool:
        leaf = self.leaves[at]
        if not self.dated[at] or len(leaf.text) > 45 or leaf.box.tag in ("pre", "code"):
            return False
        # Those that an author typed stand among other lines, with no element of their own.
        alone = leaf.box.end - leaf.box.start < 6 and leaf.box.tag != "p"
        return (leaf.box.tag == "time" or (":" in leaf.text and alone)) and bool(self.date(at)[0])

    def _label(self, at: int) -> float:
        """Whether it is of the kind that the engine writes around a post."""
        leaf = self.leaves[at]
        if leaf.box.zone & (QUOTE | SIGNATURE):
            return 0
        return 1 if self.dated[at] and len(leaf.text) < 60 else 0.5 * (self.repeated[at] and len(leaf.text) < 30)

    def _before(self, at: int) -> str:
        """What leads up to it on its line, or else the label that stands above or beside it."""
        line = self.outline.line_around(at)
        if line.start < at:
            return self.outline.text(line.start, at)[-80:]
        label = self.leaves[at - 1] if at else None
        return label.text if label and len(label.text) < 30 and (label.text[-1] == ":" or label.box.tag == "dt") else ""

    def _name(self, at: int) -> tuple[float, str]:
        leaf, box = self.leaves[at], self.leaves[at].box
        if len(leaf.text) > _LONGEST_BYLINE or box.zone & (QUOTE | SIGNATURE):
            return 0, ""
        if box.href in ("/", "index.php", "./index.php"):
            return 0, ""
        profile, hint = _is_profile(box.href[:300], leaf.text), name_hint(box)
        name = leaf.text
        if (link := box.link) and len(name) < 3 and link.end - link.start > 1:  # coloured letter by letter
            name = "".join(link.node.text().split()) if at == link.start else ""
        elif not (profile and hint > 0):
            name = self._bare(name, self.dated[at])
        if not 0 < len(name) <= _LONGEST_NAME or name.count(" ") > 4 or name.lower() in CONTROLS or REPLY.search(name):
            return 0, ""
        if not any(map(str.isalpha, name)) and not (profile and hint > 0 and len(name) > 2):
            return 0, ""
        before = self._before(at)
        lead = bool(LEAD.search(before) or LEAD.search(leaf.text.partition(name)[0].rstrip()))
        if NOT_THE_AUTHOR.search(before) or (not lead and before.endswith(":") and not profile):
            return 0, ""
        if not profile and (
            ": " in name or (leaf.text.endswith(":") and not box.zone & BOLD and name != leaf.text[:-1])
        ):
            return 0, ""
        score = 0.15 + 0.4 * profile + 0.35 * (hint > 0) + 0.3 * lead + 0.1 * bool(box.zone & BOLD) + 0.05 * bool(link)
        # A name is often on the date's line.
        score += 0.1 * any(self.dated[other] for other in self.outline.line_around(at))
        return score * (0.25 if hint < 0 or len(name) == 1 else 1), name

    @staticmethod
    def _bare(text: str, dated: bool) -> str:
        """The name in "Posted by enot on 3 May 2020"."""
        if dated:
            before, _, after = text.partition(find_date(text) or text)
            return AROUND_NAME.sub("", before) or AROUND_NAME.sub("", after.strip())
        # Brackets and dashes may be part of a name that stands alone.
        return AROUND_NAME.sub("", text) if " " in text else text.rstrip(":,")

    def _date(self, at: int) -> tuple[float, str]:
        leaf = self.leaves[at]
        parent = leaf.box.parent if leaf.box.parent and leaf.box.parent.end - leaf.box.parent.start < 3 else leaf.box
        stated = stated_date(leaf.box.node) or stated_date(parent.node)
        line = self.outline.line_around(at)
        # The time may be in an element of its own.
        end = next((after for after in range(at + 1, line.stop) if not self.dated[after]), line.stop)
        if end == at + 1 < len(self.leaves) and re.fullmatch(
            r"\d\d?:\d\d(?::\d\d)?(?: [AaPp][Mm])?", self.leaves[end].text
        ):
            end += 1
        shown = find_date(self.outline.text(at, end).replace(" ,", ","))
        written = stated if stated and (":" in stated or ":" not in shown or stated.isdigit()) else shown
        if not written:
            return 0, ""
        context = f"{self._before(at)[-25:]} {leaf.text.partition(shown or leaf.text)[0]} {leaf.box.style.hints}"
        if NOT_THE_DATE.search(f"{context} {parent.style.hints}") or re.search("(?i)edit|редакт", self._before(at)):
            return 0, ""
        if ":" not in written and leaf.text.count(" ") - written.count(" ") > 5:
            return 0.3, written  # it may be part of a sentence, or a version number
        return 0.6 + 0.3 * (":" in written or written.isdigit()) + 0.1 * is_date_class(leaf.box.style.hints), written


def _is_profile(href: str, name: str) -> bool:
    if not PROFILE.search(href):
        return False
    # The word may be part of the member's name or the site's.
    path = re.sub(r"^\w*:?//[^/]*", "", href)
    return not ACTION.search(path) or ("=" not in path and name.lower() in path.lower())
