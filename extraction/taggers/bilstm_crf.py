"""Oonk 6.6 and 6.7: a biLSTM-CRF on word and character embeddings. With `--vectors` both start pretrained."""

from typing import TYPE_CHECKING

from extraction.taggers.neural.inputs import Characters, VectorsIfGiven, Words
from extraction.taggers.neural.tagger import NeuralTagger
from extraction.taggers.reading import STEM, Reading
from extraction.taggers.sequence.source import Learned

if TYPE_CHECKING:
    from extraction.taggers.neural.parts import Part


class BiLstmCrfTagger(NeuralTagger):
    name = "bilstm-crf"
    options = (*NeuralTagger.options, "vectors")
    sources = (Words, VectorsIfGiven, Characters)
    reading = Reading(preprocess=[STEM])

    @staticmethod
    def layers(learned: Learned) -> "Part":
        from extraction.taggers.neural import parts

        # A learned change to a fixed vector is fine-tuning, which spares the vectors of words that training lacks.
        pretrained = parts.pretrained_vectors(learned)
        words = parts.Summed(pretrained, parts.word_embedding(learned, pretrained.width))
        return parts.BiLstm(parts.Joined(words, parts.CharacterLstm(learned, 100)), 200, dropped=0.4)
