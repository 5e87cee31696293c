"""The recipe of the shipped model."""

from collections.abc import Sequence

from extraction.extractor import Extractor
from extraction.paths import JUDGES, OWNERS, ROLES, SHIPPED_MODEL
from extraction.spans import IDENTIFIER_LABELS
from extraction.taggers.base import Example, Training
from extraction.taggers.cnn import CnnTagger
from extraction.taggers.cnn.subwords import Subwords
from extraction.taggers.ensemble import EnsembleTagger
from extraction.taggers.rules import RuleTagger
from extraction.taggers.store import check_destination, load_model, save_model
from extraction.taggers.turns import Turn
from extraction.training.corpus import read_corpus
from extraction.training.judges import fit_owner_judges, fit_seller_judges, fit_stance_judges
from extraction.training.libraries import training_libraries
from extraction.values.owner_cues import OWN
from extraction.values.ownership import OTHERS

# On real adverts no other tagger beats the network on any label (`benchmarks/levers.py members`). Rules go first all
# the same, so that an identifier is read alike in every post, whether or not the network reads that post.
TURNS = [Turn(["rules"], list(IDENTIFIER_LABELS)), Turn(["cnn"])]


def fit_shipped(subwords: Subwords, examples: Sequence[Example], training: Training) -> EnsembleTagger:
    return EnsembleTagger([RuleTagger(), CnnTagger.fit_on(subwords, examples, training)], TURNS)


def rebuild_tagger(training: Training, new_vectors: bool) -> None:
    check_destination(SHIPPED_MODEL)
    if new_vectors:
        with training_libraries():
            from extraction.taggers.cnn.pretrained import build_subwords
        subwords = build_subwords()
    else:
        subwords = Subwords.load(SHIPPED_MODEL)
    save_model(fit_shipped(subwords, [post.example() for post in read_corpus()], training), SHIPPED_MODEL)


def rebuild_judges() -> None:
    """The seller judges read the tagger's spans, stances and owners, and so come last."""
    corpus, titled = read_corpus(), read_corpus(ROLES)
    fit_stance_judges(corpus, JUDGES)
    fit_owner_judges(read_corpus(OWNERS, labels=(OWN, *OTHERS)), [*corpus, *titled], JUDGES)
    fit_seller_judges(corpus, titled, Extractor(load_model(SHIPPED_MODEL)), JUDGES)
