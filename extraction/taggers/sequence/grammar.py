"""Parts of speech and phrase chunks: TextBlob's for English, with pymorphy3's word classes for Russian."""

from collections.abc import Sequence
from functools import lru_cache

from extraction.text.morphology import russian_analyser
from extraction.text.words import CYRILLIC

# OpenCorpora's classes as the Penn tags that the chunker knows.
_PENN = {
    kind: penn
    for penn, kinds in {
        "NN": "NOUN",
        "JJ": "ADJF ADJS COMP",
        "VBN": "PRTF PRTS",
        "VB": "VERB INFN GRND",
        "RB": "ADVB PRED PRCL",
        "CD": "NUMR",
        "PRP": "NPRO",
        "IN": "PREP",
        "CC": "CONJ",
    }.items()
    for kind in kinds.split()
}


def parse(words: Sequence[str]) -> list[tuple[str, str]]:
    """Each word's part of speech, with a Russian word's case, and its chunk tag."""
    from textblob.en import parser  # takes a second to import

    tags = [_russian(word) if CYRILLIC.search(word) else (tag, "") for word, tag in parser.find_tags(list(words))]
    chunked = parser.find_chunks([[word, tag] for word, (tag, _) in zip(words, tags, strict=True)])
    return [(tag + case, token[2]) for (tag, case), token in zip(tags, chunked, strict=True)]


@lru_cache(maxsize=100_000)
def _russian(word: str) -> tuple[str, str]:
    likeliest = russian_analyser().tag(word[:40])[0]
    return _PENN.get(str(likeliest.POS), "FW"), str(likeliest.case or "")
