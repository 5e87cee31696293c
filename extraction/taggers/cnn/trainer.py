"""What the training loop is given: varied posts, laid end to end."""

import random
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from extraction.taggers.base import Example, Training
from extraction.taggers.bio import tag_names, to_tags
from extraction.taggers.cnn.features import Encoded, Encoder
from extraction.taggers.cnn.loss import UNTOLD, crf_loss
from extraction.taggers.cnn.network import Network
from extraction.taggers.neural.loop import DEVICE, Schedule, optimise
from extraction.training.augment import Augmenter

BATCH_TOKENS = 1536

Batch = tuple[list[Tensor], Tensor]


class Trainer:
    def __init__(self, encoder: Encoder, labels: list[str], augmenter: Augmenter, training: Training) -> None:
        self.encoder = encoder
        self.augmenter = augmenter
        self.training = training
        self.random = random.Random(training.seed)
        self.tag_numbers = {tag: number for number, tag in enumerate(tag_names(labels))}

    def run(self, network: Network, draw: Callable[[], list[Example]], epochs: int, rate: float) -> None:
        def loss_of(examples: list[Example]) -> Tensor:
            inputs, tags = self._batch(examples)
            return crf_loss(network.crf, network.emissions(*(tensor.to(DEVICE) for tensor in inputs)), tags.to(DEVICE))

        optimise(network, lambda: self._group(draw()), loss_of, Schedule(epochs, rate), self.training)

    def _group(self, examples: list[Example]) -> list[list[Example]]:
        self.random.shuffle(examples)
        batches: list[list[Example]] = []
        room = 0
        for example in examples:
            if length := len(example.document.tokens.words):
                if room <= 0:
                    batches.append([])
                    room = BATCH_TOKENS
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
