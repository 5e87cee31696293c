"""Chen et al.'s baseline: a fine-tuned encoder under a CRF, without their additions."""

from typing import TYPE_CHECKING

from extraction.taggers.neural.pieces import READING, Pieces
from extraction.taggers.neural.tagger import NeuralTagger, Recipe
from extraction.taggers.sequence.source import Learned

if TYPE_CHECKING:
    from extraction.taggers.neural.parts import Part


class BertCrfTagger(NeuralTagger):
    name = "bert-crf"
    options = (*NeuralTagger.options, "encoder")
    sources = (Pieces,)
    reading = READING
    recall_bias = 0.0
    recipe = Recipe(epochs=12, tokens=450_000, rate=1.5e-3)

    @staticmethod
    def layers(learned: Learned) -> "Part":
        from extraction.taggers.neural.encoder import Encoder

        return Encoder(learned)
