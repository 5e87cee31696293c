"""Makes the subword table from public encoders. It is the one step that downloads anything."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from extraction.taggers.cnn.subwords import STEP, WORD_START, Subwords

# The two share one vocabulary. XLM-R knows how words are used, and MiniLM aligns Russian words with English ones.
_ENCODERS = {
    "FacebookAI/xlm-roberta-base": "roberta.embeddings.word_embeddings.weight",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "embeddings.word_embeddings.weight",
}
_DIMENSIONS = 320
_KEPT = {r"[a-z]+": 42_000, r"[а-я]+": 24_000, r"\d[\d.,]*": 1_000, r"[\W_]+": 1_500}


def build_subwords() -> Subwords:
    vocabulary = json.loads(Path(hf_hub_download(next(iter(_ENCODERS)), "tokenizer.json")).read_bytes())["model"]
    rows, pieces = zip(*_prune(vocabulary["vocab"], vocabulary["unk_id"]), strict=True)
    joined = torch.cat([_standardised(name, tensor, list(rows)) for name, tensor in _ENCODERS.items()], dim=1)
    _, axes = torch.linalg.eigh(joined.T @ joined)
    reduced = joined @ axes[:, -_DIMENSIONS:]
    vectors = (reduced / reduced.std() / STEP).round().clamp(-127, 127)
    return Subwords(list(pieces), vectors.numpy().astype(np.int8))


def _prune(vocabulary: list[tuple[str, float]], unknown: int) -> Iterable[tuple[int, tuple[str, float]]]:
    """The commonest English and Russian pieces, in lower case. "Amsterdam" lends its vector to "amsterdam"."""
    kept = {"<unk>": (unknown, 0.0)}
    counts: Counter[str] = Counter()
    for row, (piece, score) in sorted(enumerate(vocabulary), key=lambda item: -item[1][1]):
        folded = piece.lower().replace("ё", "е")
        bare = folded.removeprefix(WORD_START) or folded
        script = next((pattern for pattern in _KEPT if re.fullmatch(pattern, bare)), None)
        if script and folded not in kept and counts[script] < _KEPT[script]:
            kept[folded] = row, round(score, 2)
            counts[script] += 1
    return [(row, (piece, score)) for piece, (row, score) in kept.items()]


def _standardised(encoder: str, tensor: str, rows: list[int]) -> torch.Tensor:
    with safe_open(hf_hub_download(encoder, "model.safetensors"), "pt") as weights:
        vectors: torch.Tensor = weights.get_tensor(tensor)[rows]
    return torch.nn.functional.normalize(vectors - vectors.mean(0), dim=1)
