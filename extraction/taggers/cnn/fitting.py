"""What the training loop is given: varied posts, laid end to end."""

import math
import random
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor

from extraction.taggers.base import Example, Training
from extraction.taggers.bio import tag_names, to_tags
from extraction.taggers.cnn.export import restore, to_serving_graph, to_weights
from extraction.taggers.cnn.features import Encoded, Encoder
from extraction.taggers.cnn.loss import UNTOLD, crf_loss
from extraction.taggers.cnn.network import Network
from extraction.taggers.cnn.subwords import Subwords
from extraction.taggers.neural.loop import DEVICE, Schedule, optimise
from extraction.training.augment import Augmenter

_EPOCHS, _RATE = 20, 3e-3
_IMPROVING_EPOCHS, _IMPROVING_RATE = 20, 1e-3
_REPLAYED_PER_NEW = 2
_LEAST_REPLAYED = 60
# Many corrections get fewer epochs, so that retraining stays a matter of minutes.
_IMPROVING_TOKENS, _LEAST_EPOCHS = 1_200_000, 3
_BATCH_TOKENS = 1536
# A small data set gets more epochs, up to this many steps.
_LEAST_STEPS = 1500

Batch = tuple[list[Tensor], Tensor]


def fit_network(
    subwords: Subwords, labels: list[str], examples: Sequence[Example], training: Training
) -> tuple[bytes, bytes]:
    torch.manual_seed(training.seed)
    network = Network(len(labels), subwords.vectors.shape[1])
    batches = math.ceil(sum(len(example.document.tokens.words) for example in examples) / _BATCH_TOKENS)
    epochs = training.epochs or max(_EPOCHS, min(10 * _EPOCHS, _LEAST_STEPS // batches))
    trainer = _Trainer(Encoder(subwords), labels, Augmenter(examples, training.seed), training)
    return trainer.run(network, lambda: list(examples), epochs, _RATE)


def improve_network(
    weights: bytes,
    subwords: Subwords,
    labels: list[str],
    new: Sequence[Example],
    replay: Sequence[Example],
    training: Training,
) -> tuple[bytes, bytes]:
    torch.manual_seed(training.seed)
    network = Network(len(labels), subwords.vectors.shape[1])
    restore(network, weights)
    trainer = _Trainer(Encoder(subwords), labels, Augmenter([*new, *replay], training.seed), training)
    replayed = min(len(replay), max(_LEAST_REPLAYED, _REPLAYED_PER_NEW * len(new)))
    tokens = sum(len(example.document.tokens.words) for example in new)
    epochs = training.epochs or max(_LEAST_EPOCHS, min(_IMPROVING_EPOCHS, _IMPROVING_TOKENS // max(tokens, 1)))
    return trainer.run(network, lambda: [*new, *trainer.random.sample(replay, replayed)], epochs, _IMPROVING_RATE)


class _Trainer:
    def __init__(self, encoder: Encoder, labels: list[str], augmenter: Augmenter, training: Training) -> None:
        self.encoder = encoder
        self.augmenter = augmenter
        self.training = training
        self.random = random.Random(training.seed)
        self.tag_numbers = {tag: number for number, tag in enumerate(tag_names(labels))}

    def run(self, network: Network, draw: Callable[[], list[Example]], epochs: int, rate: float) -> tuple[bytes, bytes]:
        def loss_of(examples: list[Example]) -> Tensor:
            inputs, tags = self._batch(examples)
            return crf_loss(network.crf, network.emissions(*(tensor.to(DEVICE) for tensor in inputs)), tags.to(DEVICE))

        optimise(network, lambda: self._group(draw()), loss_of, Schedule(epochs, rate), self.training)
        return to_serving_graph(network), to_weights(network)

    def _group(self, examples: list[Example]) -> list[list[Example]]:
        self.random.shuffle(examples)
        batches: list[list[Example]] = []
        room = 0
        for example in examples:
            if length := len(example.document.tokens.words):
                if room <= 0:
                    batches.append([])
                    room = _BATCH_TOKENS
                batches[-1].append(example)
                room -= length
        return batches

    def _batch(self, examples: list[Example]) -> Batch:
        """The posts are laid end to end."""
        parts: list[Encoded] = []
        tags: list[int] = []
        distinct = 0
        for example in map(self.augmenter.vary, examples):
            encoded = self.encoder.encode(example.document)
            parts.append(encoded._replace(words=encoded.words + distinct))
            distinct += len(encoded.vectors)
            tags += self._tags(example)
        return [torch.from_numpy(np.concatenate(arrays)) for arrays in zip(*parts, strict=True)], torch.tensor(tags)

    def _tags(self, example: Example) -> list[int]:
        document = example.document
        tags = [self.tag_numbers[tag] for tag in to_tags(document, example.spans)]
        if not example.partial:
            return tags
        cleared = {position for place in example.cleared for position in document.tokens_of(*place)}
        return [tag if tag or position in cleared else UNTOLD for position, tag in enumerate(tags)]
