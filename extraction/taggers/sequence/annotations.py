"""What Hostscope's rules and lexicons say about each token, for the methods that take such tags as features."""

from functools import lru_cache

from extraction.document import Document
from extraction.taggers.bio import to_tags
from extraction.taggers.dictionary import DictionaryTagger
from extraction.taggers.reading import Passage
from extraction.taggers.rules import RuleTagger


def rule_and_dictionary_tags(passage: Passage) -> list[tuple[str, str]]:
    tags = _of_document(passage.document)
    return [tags[position] for position in passage.positions]


@lru_cache(maxsize=1)  # a document's passages come one after another
def _of_document(document: Document) -> list[tuple[str, str]]:
    rules, listed = (to_tags(document, tagger.tag([document])[0]) for tagger in (RuleTagger(), DictionaryTagger()))
    return list(zip(rules, listed, strict=True))
