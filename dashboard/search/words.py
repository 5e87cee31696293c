"""The words of the index. They are stemmed here, once, so that both databases find the same posts."""

import re
from functools import lru_cache

from extraction.text.morphology import russian_analyser
from extraction.text.tokens import INVISIBLE
from extraction.text.words import fold, stem

_BY_CHARACTER = r"\u3040-\u30ff\u3400-\u9fff"
_LETTERS = rf"[^\W\d_{_BY_CHARACTER}]+"
# Invisible characters, soft hyphens and stress marks are put into words to get them past filters.
WORD = re.compile(rf"{_LETTERS}(?:[{INVISIBLE}\u00ad\u0300-\u036f]+(?:{_LETTERS})?)*|\d+|[{_BY_CHARACTER}]")
# The same for a text in ASCII, and three times as quick.
_ASCII_WORD = re.compile(r"[A-Za-z]+|[0-9]+")
_LONGEST_WORD = 60
# PostgreSQL keeps positions for 16,383 words, and a megabyte in all.
_WORDS_IN_ORDER = 15_000
_MOST_BYTES = 400_000
# The stemmer takes these nouns for participles, which would make "домен" the same word as "дом".
_NOUN_IN_EN = re.compile("([а-я]{3}ен)[аоы]?")
_ENDING = re.compile("(?<=[а-я]{3})(?:[ая]ми|[ая]х|[оеая]м|[ое]в|[ое]й|[аяуюеиыоь])$")
_ENDINGS = ("", "а", "у", "е", "ы", "и", "ом", "ов", "ами")
_CONSONANT = "[бвгджзклмнпрстфхцчшщ]"


def plain_word(word: str) -> str:
    """Only letters or only digits, so that no post can spell a mark or either database's query syntax."""
    folded = fold(word)
    if not (folded.isalpha() or folded.isdecimal()):
        folded = fold("".join(filter(str.isalpha, folded))) or "0"
    return folded[:_LONGEST_WORD]


@lru_cache(maxsize=100_000)
def index_word(word: str) -> str:
    folded = plain_word(word)
    noun = _NOUN_IN_EN.fullmatch(folded)
    return noun[1] if noun else stem(folded)


def index_words(text: str) -> tuple[str, ...]:
    return tuple(map(index_word, (_ASCII_WORD if text.isascii() else WORD).findall(text)))


def index_text(text: str) -> str:
    """A text of book length keeps its later words once each, so phrases are found only in its first part."""
    words = index_words(text)
    if len(text) < _WORDS_IN_ORDER:
        return " ".join(words)
    kept = " ".join([*words[:_WORDS_IN_ORDER], *dict.fromkeys(words[_WORDS_IN_ORDER:])])
    return kept.encode()[:_MOST_BYTES].decode(errors="ignore")


def forms_of(word: str) -> list[str]:
    """The stems that the word's forms have in the index. The stemmer gives "троян" and "троянов" different ones."""
    folded = fold(word)
    forms = [word]
    if len(folded) > 3 and re.fullmatch("[а-я]+", folded):
        for base in (folded, _ENDING.sub("", folded)):
            if re.search(f"{_CONSONANT}$", base):
                forms += [base + ending for ending in _ENDINGS]
            # A vowel comes and goes: "рассылка" and "рассылок", "кошелек" and "кошельки".
            if len(base) > 3 and re.search(f"{_CONSONANT}ь?к$", base):
                forms.append(re.sub("ь?к$", "ек" if base[-2] in "ьжчш" else "ок", base))
            elif len(base) > 4 and base.endswith(("ок", "ек")):
                forms.append(base[:-2] + ("ьки" if base.endswith("лек") else "ки"))
        forms += _dictionary_forms(folded)
    return list(dict.fromkeys(map(index_word, forms)))


def _dictionary_forms(word: str) -> list[str]:
    """For what no ending gives, such as "ищу" from "искать". Of slang, the dictionary would only guess."""
    if not (reading := russian_analyser().parse(word)[0]).is_known:
        return []
    return [form.word for form in reading.lexeme if form.tag.POS in (reading.tag.POS, "NOUN", "VERB", "INFN")]
