"""Oonk 6.7: word and character vectors, pretrained with word2vec on unlabelled posts."""

import re
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.document import Document
from extraction.errors import InputError
from extraction.taggers.base import Training
from extraction.text.words import stem
from extraction.training.libraries import training_libraries

FORMAT = 1
WORD_WIDTH, CHARACTER_WIDTH = 100, 32
_FILE = "vectors.npz"
_DIGIT = re.compile(r"\d")
_LONGEST_KEY = 30
_LEAST_COUNT = 3
_MOST_KEYS = 200_000
# A small collection is read more often, up to about this many words in all.
_WORDS_READ = 10_000_000
_MOST_EPOCHS = 30
# There are few characters, and this much text places them all.
_CHARACTERS_READ = 2_000_000


class Table(NamedTuple):
    keys: list[str]
    vectors: NDArray[np.float32]


class Vectors(NamedTuple):
    words: Table
    characters: Table


def vector_key(word: str) -> str:
    """The forms of a word share a vector, and so do numbers of one shape."""
    return _DIGIT.sub("0", stem(word))[:_LONGEST_KEY]


def pretrain(texts: Iterable[str], training: Training) -> Vectors:
    """Streams the texts through two files, so that memory does not grow with them."""
    with tempfile.TemporaryDirectory() as folder:
        words, characters, word_count, character_count = Path(folder, "words"), Path(folder, "characters"), 0, 0
        with words.open("w", encoding="utf-8") as word_file, characters.open("w", encoding="utf-8") as character_file:
            for text in texts:
                document = Document(text)
                # Contacts and addresses are left out: the vectors may be passed on to serve another case.
                tokens = [
                    word
                    for position, word in enumerate(document.tokens.words)
                    if position not in document.identifier_tokens and not word.isspace()
                ]
                word_count += len(tokens)
                print(*map(vector_key, tokens), file=word_file)
                if character_count < _CHARACTERS_READ:
                    character_count += character_file.write(" ".join("".join(tokens)) + "\n") // 2
        epochs = training.epochs or min(_MOST_EPOCHS, max(2, _WORDS_READ // max(word_count, 1)))
        training.report(f"Reading {word_count:,} words {epochs} times")
        return Vectors(
            _word2vec(words, WORD_WIDTH, epochs, training.seed),
            _word2vec(characters, CHARACTER_WIDTH, 2, training.seed),
        )


def _word2vec(corpus: Path, width: int, epochs: int, seed: int) -> Table:
    with training_libraries():
        from gensim.models.word2vec import LineSentence, Word2Vec
    # With more than one worker the result would differ from run to run.
    model = Word2Vec(
        vector_size=width, window=3, min_count=_LEAST_COUNT, max_final_vocab=_MOST_KEYS, sg=1, seed=seed, workers=1
    )
    model.build_vocab(LineSentence(str(corpus)))
    if len(model.wv) < 2:
        raise InputError("There is too little text to learn vectors from. Give some thousands of posts.")
    model.train(LineSentence(str(corpus)), total_examples=model.corpus_count, epochs=epochs)
    centred = model.wv.vectors - model.wv.vectors.mean(0)
    return Table(model.wv.index_to_key, centred / centred.std(1, keepdims=True))


def save_vectors(vectors: Vectors, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (words, word_vectors), (characters, character_vectors) = vectors
    draft = folder / f".{_FILE}"
    np.savez(
        draft,
        format=FORMAT,
        words=words,
        word_vectors=word_vectors,
        characters=characters,
        character_vectors=character_vectors,
    )
    draft.replace(folder / _FILE)


def load_vectors(folder: Path) -> Vectors:
    try:
        with np.load(folder / _FILE) as stored:
            if stored["format"] != FORMAT:
                raise InputError(f"The vectors in {folder} need a newer Hostscope.")
            return Vectors(
                *(Table(stored[f"{kind}s"].tolist(), stored[f"{kind}_vectors"]) for kind in ("word", "character"))
            )
    except (OSError, ValueError, KeyError, zipfile.BadZipFile):
        raise InputError(f"{folder} holds no vectors. Name a folder that `pretrain --out` wrote.") from None
