"""A passage as the subword pieces that a pretrained encoder reads."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain

import numpy as np
from tokenizers import Tokenizer

from extraction.taggers.base import Training
from extraction.taggers.cnn.subwords import WORD_START
from extraction.taggers.neural.inputs import Arrays
from extraction.taggers.reading import POST, Passage, Reading
from extraction.taggers.sequence.source import Learned, Source
from extraction.training.libraries import training_libraries

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Together these keep a passage within an encoder's 512 pieces.
READING = Reading(POST, longest=84)
_PIECES_A_WORD = 6
_LONGEST_WORD = 60


class Pieces(Source[Arrays]):
    """Word by word, so that no piece holds two of our tokens."""

    @classmethod
    def learn(cls, passages: Sequence[Passage], training: Training) -> Learned:
        with training_libraries():
            from extraction.taggers.neural.encoder import tokenizer_of
        encoder = training.encoder or DEFAULT_ENCODER
        training.report(f"Loading the encoder {encoder}")
        return {"encoder": encoder, "tokenizer": tokenizer_of(encoder)}

    def __init__(self, learned: Learned) -> None:
        self._tokenizer = Tokenizer.from_str(learned["tokenizer"])
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._split = lru_cache(maxsize=100_000)(self._split_word)

    def __call__(self, passage: Passage) -> Arrays:
        words = list(map(self._split, passage.words, passage.glued))
        pieces = np.array([self._opening, *chain.from_iterable(words), self._closing])
        firsts = np.array(list(accumulate(map(len, words[:-1]), initial=1)))
        return {"pieces": pieces, "real": np.ones(len(pieces), np.float32), "firsts": firsts}

    def _split_word(self, word: str, glued: bool) -> list[int]:
        found = self._tokenizer.encode(" " * (not glued) + word[:_LONGEST_WORD], add_special_tokens=False)
        pieces = [piece for piece, token in zip(found.ids, found.tokens, strict=True) if token.strip(WORD_START + "Ġ")]
        # Most encoders drop a line break, so the mark that ends a text stands for it.
        return pieces[:_PIECES_A_WORD] or [self._closing]
