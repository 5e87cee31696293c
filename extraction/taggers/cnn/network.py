"""The network. Tag 0 is outside; label n begins with tag 2n + 1 and goes on with tag 2n + 2."""

import torch
from torch import Tensor, nn
from torch.nn.functional import glu, pad
from torchcrf import CRF

from extraction.taggers.cnn.features import BUCKETS, FLAGS, SPELLINGS
from extraction.taggers.neural.dropout import Dropout

_WIDTH = 224
_SPELLING_WIDTH = 64
_DILATIONS = (1, 1, 2, 1, 4, 8, 1)
_SHARED_AFTER = 5
# What a tag says about its neighbours has faded after so many tokens.
_MESSAGE_STEPS = 4
_DROP = {"vectors": 0.2, "spellings": 0.25, "flags": 0.15, "hidden": 0.15, "word": 0.05}


class Block(nn.Module):
    """A gated convolution, written as a matrix product, which ONNX Runtime runs fastest in eight bits."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(_WIDTH)
        self.convolve = nn.Linear(3 * _WIDTH, 2 * _WIDTH)
        self.drop = Dropout(_DROP["hidden"])

    def forward(self, x: Tensor) -> Tensor:
        step = self.dilation
        padded = pad(self.drop(self.norm(x)), (0, 0, step, step))
        window = torch.cat([padded[: -2 * step], padded[step:-step], padded[2 * step :]], dim=1)
        change: Tensor = self.drop(glu(self.convolve(window)))
        return x + change


class Network(nn.Module):
    def __init__(self, labels: int, dimensions: int) -> None:
        super().__init__()
        self.spelled = nn.Embedding(BUCKETS, _SPELLING_WIDTH)
        nn.init.normal_(self.spelled.weight, std=0.1)
        self.from_vectors = nn.Linear(dimensions, _WIDTH)
        self.from_spellings = nn.Linear(_SPELLING_WIDTH, _WIDTH, bias=False)
        self.from_flags = nn.Linear(FLAGS, _WIDTH, bias=False)
        nn.init.normal_(self.from_flags.weight, std=0.2)
        self.blocks = nn.ModuleList(Block(dilation) for dilation in _DILATIONS)
        self.share = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, _WIDTH))
        self.head = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 2 * labels + 1))
        self.crf = CRF(2 * labels + 1, batch_first=True)
        self.drop_vectors = Dropout(_DROP["vectors"])
        with torch.no_grad():
            for inside in range(2, 2 * labels + 1, 2):
                self.crf.transitions[:, inside] = -4
                self.crf.transitions[inside - 1 : inside + 1, inside] = 0

    def emissions(self, vectors: Tensor, spellings: Tensor, words: Tensor, flags: Tensor) -> Tensor:
        spelled = self.spelled(spellings)
        if self.training:
            # Now and then a word is hidden whole, so that its context alone must say what it is.
            known = torch.rand(len(vectors), 1, device=vectors.device) > _DROP["word"]
            kept = (torch.rand(len(vectors), SPELLINGS, device=vectors.device) > _DROP["spellings"]) & known
            spelled = spelled * kept[..., None] / (1 - _DROP["spellings"])
            vectors = self.drop_vectors(vectors) * known
            flags = flags * (torch.rand(len(vectors), 1, device=vectors.device) > _DROP["flags"])[words]
        distinct = self.from_vectors(vectors) + self.from_spellings(spelled.sum(1))
        x = distinct.index_select(0, words) + self.from_flags(flags)
        for depth, block in enumerate(self.blocks):
            if depth == _SHARED_AFTER:
                x = x + self.share(_sum_by_word(x, words, distinct)).index_select(0, words)
            x = block(x)
        scores: Tensor = self.head(x)
        return scores.float()

    def forward(self, vectors: Tensor, spellings: Tensor, words: Tensor, flags: Tensor) -> Tensor:
        """Each token's tag probabilities: forward-backward for a few steps, at all tokens at once."""
        own, moves = self.emissions(vectors, spellings, words, flags).softmax(1), self.crf.transitions.exp()
        left = right = torch.ones_like(own)
        for _ in range(_MESSAGE_STEPS):
            left = pad(_to_one(own * left)[:-1] @ moves, (0, 0, 1, 0), value=1.0)
            right = pad(_to_one(own * right)[1:] @ moves.T, (0, 0, 0, 1), value=1.0)
        return _to_one(own * left * right)


def _sum_by_word(x: Tensor, words: Tensor, distinct: Tensor) -> Tensor:
    """What all of a word's mentions in the post have in common: a name plain in one place is a name in the others.
    The sum will do, as a layer norm follows."""
    return torch.zeros_like(distinct).scatter_add(0, words[:, None].expand_as(x), x)


def _to_one(weights: Tensor) -> Tensor:
    return weights / weights.sum(1, keepdim=True)
