"""Bakermans et al.: ELMo-BiLSTM-CNN. A frozen multilingual encoder stands in for ELMo."""

from typing import TYPE_CHECKING

from extraction.taggers.neural.pieces import READING, Pieces
from extraction.taggers.neural.tagger import NeuralTagger, Recipe
from extraction.taggers.sequence.source import Learned

if TYPE_CHECKING:
    from extraction.taggers.neural.parts import Part


class ElmoBiLstmCnnTagger(NeuralTagger):
    name = "elmo-bilstm-cnn"
    options = (*NeuralTagger.options, "encoder")
    sources = (Pieces,)
    reading = READING
    recipe = Recipe(epochs=15, tokens=600_000, crf=False)

    @staticmethod
    def layers(learned: Learned) -> "Part":
        from extraction.taggers.neural import encoder, parts

        first = parts.BiLstm(encoder.FrozenEncoder(learned), 200, dropped=0.2)
        return parts.Convolution(parts.ResidualBiLstm(first, first.width, dropped=0.2), 64, dropped=0.1)
