"""The term that a facet's value means, where an address gives another of its spellings."""

from functools import cached_property

from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Case
from dashboard.search.facts import Fact
from extraction.lexicon import country_name, lexicon

_LABELS = {
    **dict.fromkeys(("allows", "forbids", "content"), "content"),
    **{label: label for label in ("service", "payment_method", "channel", "service_detail", "support", "location")},
    "priced_in": "currency",
    "payment_period": "payment_period",
}
_IN_LOWER_CASE = ("language", "status", "bulletproof")


class Naming:
    def __init__(self, case: Case) -> None:
        self._case = case

    def meant(self, written: Fact) -> Fact:
        facet, value = written
        if facet in _IN_LOWER_CASE:
            return Fact(facet, value.lower())
        if facet == "country":
            places = [] if _is_country(value.upper()) else lexicon().exact("location", value)
            codes = (place.country for place in places if place.term == country_name(place.country))
            return Fact(facet, next(codes, value.upper()))
        label = _LABELS.get(facet)
        if not label or self._terms.is_term(label, value):
            return written
        own = self._case.terms.filter(label=label).exclude(term="").values_list("spelling", "term")
        terms = [term for spelling, term in own if value.casefold() in (spelling.casefold(), term.casefold())]
        terms += [self._terms.name(label, entry.term) for entry in lexicon().exact(label, value)]
        return Fact(facet, terms[0]) if terms else written

    def is_unknown(self, meant: Fact) -> bool:
        """Posts may state it all the same, in words that no lexicon has."""
        if meant.facet == "country":
            return not _is_country(meant.value)
        return meant.facet in _LABELS and not self._terms.is_term(_LABELS[meant.facet], meant.value)

    @cached_property
    def _terms(self) -> CaseTerms:
        return CaseTerms(self._case)


def _is_country(code: str) -> bool:
    return country_name(code) != code
