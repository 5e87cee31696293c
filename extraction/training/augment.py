"""A new variant of a labelled post for every epoch: other mentions, numbers, letter case, layout and typing errors."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from extraction.document import Document
from extraction.lexicon import lexicon
from extraction.spans import IDENTIFIER_LABELS, LABELS, Span
from extraction.taggers.base import Example
from extraction.text.words import CYRILLIC

_SWAP = 0.25
_FROM_LEXICON = 0.35
_TYPO = 0.02
_MOSTLY = 0.9
_SYLLABLES = (
    "ka ro mi zu ve ta no xi lu be qo ra sy do fen vor tek lin mar gos ix on el ar uv py ne ko za wi ju".split()
)
_BRAND_ENDINGS = [
    "",
    "",
    "",
    "Host",
    "host",
    "Hosting",
    " Hosting",
    "VPS",
    "Cloud",
    "Net",
    "Server",
    " LLC",
    "VM",
    "Proxy",
    "24",
]
_BULLET = re.compile(r"(?<=\n)(?:[-*•+—–►✅✔] ?|\\\* )")
_BULLETS = r"  -  *  •  - * +  —  ✅  \*  »  >  ·  ~  #".split()
_CASES: list[Callable[[str], str]] = [str, str.lower, str.upper, str.title]
_LISTED = ("service", "tech_spec", "service_detail", "content", "location", "payment_method", "support", "nickname")
_SEPARATOR = re.compile(r"[\s,;|/*•+-]{1,5}")
_JOINTS = [" ", " ", " ", "/", " / ", "+", " + ", " - ", " & "]
_PRAISED = ("service", "tech_spec", "support")
_PRAISE = 0.07
_ENGLISH_PRAISE = (
    "powerful reliable professional fast best cheap affordable great amazing awesome advanced quality stable solid "
    "high-performance top excellent ultimate perfect modern latest new our your good super friendly expert flexible"
).split()
_RUSSIAN_PRAISE = (
    "надежн качественн высококачественн быстр мощн дешев отличн стабильн современн профессиональн оперативн удобн "
    "производительн выгодн доступн грамотн идеальн нов проверенн полноценн обычн квалифицированн превосходн"
).split()
_WORD = re.compile(r"[^\W\d_]{5,}")
_NUMBER = re.compile(r"(?<![\w.,/-])\d+")
_BEFORE_UNIT = re.compile(r"(?<=\d) ?(?=(?:[GMT]B|[GM]bps|[GM]Hz|[ГМТ][Бб])\b)")

Piece = tuple[str, str]


class Augmenter:
    def __init__(self, examples: Sequence[Example], seed: int, unchanged: float = 0.15) -> None:
        self.unchanged = unchanged
        self.random = random.Random(seed)
        self.seen: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
        self.listed: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
        for document, spans, *_ in examples:
            for span in spans:
                words = document.text[span.start : span.end]
                self.seen[_sort_of(span.label, words)].append(words)
        # Rare mentions get as many turns as common ones.
        self.seen.update({sort: sorted(set(mentions)) for sort, mentions in self.seen.items()})
        for entry in lexicon().entries:
            if not entry.ambiguous:
                self.listed[_sort_of(entry.label, entry.spelling)].append(entry.spelling)
        # Another label set may name people or dates, which these changes would spoil.
        ours = sum(len(mentions) for (label, _), mentions in self.seen.items() if label in LABELS)
        self.about_hosting = ours >= _MOSTLY * sum(map(len, self.seen.values()))

    def vary(self, example: Example) -> Example:
        if example.partial or self.random.random() < self.unchanged:
            return example
        pieces = self._reword(_split(example))
        pieces = self._lay_out(self._crowd(pieces) if self.about_hosting else pieces)
        text, spans = "", []
        for words, label in pieces:
            if label:
                spans.append(Span(len(text), len(text) + len(words), label))
            text += words
        return Example(Document(text), spans, example.group)

    def _reword(self, pieces: list[Piece]) -> list[Piece]:
        names: dict[str, str] = {}
        changed = []
        for number, (words, label) in enumerate(pieces):
            if label and label not in IDENTIFIER_LABELS and _stands_free(pieces, number):
                if label == "nickname":
                    words = names.setdefault(words, self._brand(words))
                elif self.random.random() < _SWAP:
                    words = self._mention(label, words)
            if label not in IDENTIFIER_LABELS and self.random.random() < _TYPO * min(len(words) / 6, 5):
                words = self._mistype(words)
            if label in ("price", "tech_spec") and self.random.random() < 0.3:
                words = _NUMBER.sub(
                    lambda found: str(self.random.randint(1, 10 ** min(len(found[0]), 4) - 1)), words, count=1
                )
            changed.append((words, label))
        return changed

    def _crowd(self, pieces: list[Piece]) -> list[Piece]:
        """Real adverts run their attributes together and wrap them in praise, so that a span's edge is hard to see."""
        chance, crowded = self.random.random, pieces.copy()
        joining = self.random.choice([0.0, 0.1, 0.5])
        for number in range(0, len(pieces) - 1, 2):
            (gap, _), (words, label) = pieces[number : number + 2]
            if number and _SEPARATOR.fullmatch(gap) and label in _LISTED and pieces[number - 1][1] in _LISTED:
                if chance() < joining:
                    crowded[number] = self.random.choice(_JOINTS), ""
            elif label in _PRAISED and gap[-1:] in ("", " ", "\n") and words[0].isalpha() and chance() < _PRAISE:
                russian = bool(CYRILLIC.search(words + gap))
                praise = self.random.choice(_RUSSIAN_PRAISE if russian else _ENGLISH_PRAISE)
                praise += self.random.choice(["ый", "ые", "ое", "ая", "ых", "ым"]) if russian else ""
                crowded[number] = f"{gap}{praise.capitalize() if words[0].isupper() else praise} ", ""
        return crowded

    def _mention(self, label: str, words: str) -> str:
        sort = _sort_of(label, words)
        if label in ("price", "currency", "payment_period"):
            return words  # each fits its own place: "$5" but "5 руб"
        from_lexicon = self.about_hosting and self.listed[sort] and self.random.random() < _FROM_LEXICON
        mention = self.random.choice(self.listed[sort] if from_lexicon else self.seen[sort])
        return mention[0].upper() + mention[1:] if words[0].isupper() else mention

    def _brand(self, name: str) -> str:
        draw = self.random.random()
        if draw < 0.4:
            return name
        if draw < 0.6 or CYRILLIC.search(name):
            return self.random.choice(self.seen[_sort_of("nickname", name)])
        made_up = "".join(self.random.choices(_SYLLABLES, k=self.random.randint(2, 4)))
        return (made_up if name.islower() else made_up.capitalize()) + self.random.choice(_BRAND_ENDINGS)

    def _mistype(self, words: str) -> str:
        if not (found := list(_WORD.finditer(words))):
            return words
        word = self.random.choice(found)
        at = self.random.randrange(word.start() + 1, word.end() - 1)
        slip = self.random.choice([words[at + 1], words[at + 1] + words[at], words[at] + words[at : at + 2]])
        return words[:at] + slip + words[at + 2 :]

    def _lay_out(self, pieces: list[Piece]) -> list[Piece]:
        chance = self.random.random
        case = self.random.choices(_CASES, [85, 8, 3, 4])[0]
        bullet = self.random.choice(_BULLETS) if chance() < 0.4 else None
        breaks = self.random.choices([None, "\n", "\n\n", " ", " | ", ", "], [66, 14, 8, 8, 2, 2])[0]
        unit_gap = self.random.choice(["", " "]) if chance() < 0.3 else None
        laid_out = []
        for words, label in pieces:
            if unit_gap is not None and label == "tech_spec":
                words = _BEFORE_UNIT.sub(unit_gap, words)
            if not label and bullet is not None:
                words = _BULLET.sub(bullet.replace("\\", "\\\\"), words)
            if not label and breaks:
                words = re.sub(r"\n+", breaks, words)
            laid_out.append((words if label in IDENTIFIER_LABELS else case(words), label))
        return laid_out


def _split(example: Example) -> list[Piece]:
    """The text as unlabelled and labelled pieces by turns."""
    text, position, pieces = example.document.text, 0, []
    for span in example.spans:
        pieces += [(text[position : span.start], ""), (text[span.start : span.end], span.label)]
        position = span.end
    return [*pieces, (text[position:], "")]


def _stands_free(pieces: list[Piece], number: int) -> bool:
    """Whether other words could stand here without running into their neighbours."""
    before, after = pieces[number - 1][0], pieces[number + 1][0]
    return (number == 1 or bool(before)) and not before[-1:].isalnum() and bool(after) and not after[0].isalnum()


def _sort_of(label: str, words: str) -> tuple[str, bool]:
    return label, bool(CYRILLIC.search(words))
