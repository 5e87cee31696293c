"""Oonk 6.4: a linear-chain CRF over each sentence, on the features of appendix B."""

from extraction.taggers.linear.features import AllFeatures
from extraction.taggers.linear.tagger import LinearTagger

_OWN_ONLY = ("bias", "gram", "index", "quarter", "since", "until", "length", "listing", "count")


class CrfTagger(LinearTagger):
    name = "crf"
    sources = (AllFeatures,)
    reach = dict.fromkeys(_OWN_ONLY, 0) | dict.fromkeys(("stem", "scriptless", "mostly"), 2)
