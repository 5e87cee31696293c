"""A model as the case would be served by it, before any correction."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Self

from dashboard.lexicon.terms import CaseTerms
from dashboard.models import ModelVersion, Post
from dashboard.tagging import speech_of
from dashboard.versions.serving import folder_of, open_trained
from extraction.extractor import load_extractor, with_author_name
from extraction.sellers.roles import Judges, Speech, judge_role
from extraction.spans import Span
from extraction.taggers.store import load_judges
from extraction.training.role_posts import RolePost


class Contender(NamedTuple):
    read: Callable[[str], list[Span]]
    judges: Judges
    terms: CaseTerms

    @classmethod
    def of(cls, model: ModelVersion, terms: CaseTerms) -> Self:
        extractor = open_trained(model.folder) if model.tagger else load_extractor()
        return cls(cache(lambda text: extractor.read([text])[0]), load_judges(folder_of(model)), terms)

    def read_in_case(self, text: str, author: str = "") -> list[Span]:
        return self.terms.over(text, with_author_name(text, self.read(text), author))

    def speech(self, post: Post | RolePost) -> Speech:
        if isinstance(post, RolePost):
            return Speech(post.text, self.read(post.text), post.title, self.read(post.title), post.opens)
        return speech_of(post, self.read_in_case(post.text), self.read_in_case(post.thread.title))

    def seller_score(self, post: Post | RolePost) -> float:
        return judge_role(self.speech(post), self.judges).seller_score
