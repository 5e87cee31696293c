"""Oonk 6.4.2, experiment 1: a maximum-entropy classifier of tokens, on the initial features."""

from extraction.taggers.linear.features import InitialFeatures
from extraction.taggers.linear.tagger import LinearTagger


class MaxentTagger(LinearTagger):
    name = "maxent"
    sources = (InitialFeatures,)
    chained = False
