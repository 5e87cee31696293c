"""What the training loop is given: varied posts, laid end to end."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from extraction.taggers.base import Example, Training, labels_of
from extraction.taggers.bio import tag_names, to_tags
from extraction.taggers.cnn.export import restore, stored_tags, to_serving_graph, to_weights
from extraction.taggers.cnn.features import Encoded, Encoder, own_spellings
from extraction.taggers.cnn.loss import UNTOLD, crf_loss
from extraction.taggers.cnn.network import Network
from extraction.taggers.cnn.subwords import Subwords
from extraction.taggers.neural.loop import DEVICE, Schedule, optimise
from extraction.training.augment import Augmenter
from extraction.training.drills import Drills

_EPOCHS, _RATE = 20, 3e-3
_IMPROVING_EPOCHS, _IMPROVING_RATE = 30, 1.5e-3
# Real posts are worth more than variants of them.
_IMPROVING_UNCHANGED = 0.3
# The weights go only so far towards where training took them, which both forgets less and reads new sellers better.
_SHARE_OF_THE_WAY = 0.6
_LEAST_REPLAYED = 60
# Many corrections get fewer epochs, so that retraining stays a matter of minutes.
_IMPROVING_TOKENS, _LEAST_EPOCHS = 1_200_000, 3
_DRILL_EPOCHS, _DRILL_RATE, _OWN_ROWS_RATE = 50, 2e-4, 2e-2
_BESIDE_DRILLS = 18
# Roughly their share of the time, when there are partial corrections too.
_WHOLE_POSTS_TAKE = 0.6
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
    trainer.run(network, lambda: list(examples), epochs, _RATE)
    return to_serving_graph(network), to_weights(network)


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
    trainer = _Trainer(
        Encoder(subwords), labels, Augmenter([*new, *replay], training.seed, _IMPROVING_UNCHANGED), training
    )

    def some(examples: Sequence[Example], count: int) -> list[Example]:
        return trainer.random.sample(examples, min(count, len(examples)))

    if whole := [example for example in new if not example.partial]:
        tokens = sum(len(example.document.tokens.words) for example in whole)
        epochs = training.epochs or max(_LEAST_EPOCHS, min(_IMPROVING_EPOCHS, _IMPROVING_TOKENS // max(tokens, 1)))
        trainer.training = _within(training, 0, _WHOLE_POSTS_TAKE if len(whole) < len(new) else 1)
        trainer.run(network, lambda: [*whole, *some(replay, max(_LEAST_REPLAYED, len(whole)))], epochs, _IMPROVING_RATE)
        if not set(labels_of(whole)).intersection(labels[stored_tags(weights) // 2 :]):  # a new label needs all the way
            restore(network, weights, 1 - _SHARE_OF_THE_WAY)
    if partial := [example for example in new if example.partial]:
        drills = Drills([*new, *replay], training.seed)
        # What belongs to the told words or to a new label alone may move fast, as nothing else depends on it.
        _hasten(network.spelled, own_spellings(drills.words()))
        _hasten(network.head[1], range(stored_tags(weights), len(trainer.tag_numbers)))
        trainer.training = _within(training, _WHOLE_POSTS_TAKE if whole else 0, 1)
        trainer.run(
            network,
            lambda: [
                *drills.draw(),
                *some(partial, _BESIDE_DRILLS),
                *some(whole, _BESIDE_DRILLS // 3),
                *some(replay, _BESIDE_DRILLS),
            ],
            training.epochs or _DRILL_EPOCHS,
            _DRILL_RATE,
        )
    return to_serving_graph(network), to_weights(network)


def _hasten(layer: nn.Module, rows: Iterable[int]) -> None:
    """These rows of the layer learn fast, and its others not at all."""
    moving = torch.tensor(sorted(set(rows)), dtype=torch.long, device=DEVICE)
    vars(layer)["learning_rate"] = _OWN_ROWS_RATE
    for weight in layer.parameters():
        weight.register_hook(lambda slope: torch.zeros_like(slope).index_copy(0, moving, slope[moving]))  # type: ignore[no-untyped-call]


def _within(training: Training, start: float, end: float) -> Training:
    return replace(training, progress=lambda done: training.progress(start + done * (end - start)))


class _Trainer:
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
