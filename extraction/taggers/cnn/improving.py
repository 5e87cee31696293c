"""Teaches a trained network new posts without its forgetting the old."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import torch
from torch import nn

from extraction.taggers.base import Example, Training, labels_of
from extraction.taggers.cnn.export import restore, stored_tags, to_serving_graph, to_weights
from extraction.taggers.cnn.features import Encoder, own_spellings
from extraction.taggers.cnn.network import Network
from extraction.taggers.cnn.subwords import Subwords
from extraction.taggers.cnn.trainer import Trainer
from extraction.taggers.neural.loop import DEVICE
from extraction.training.augment import Augmenter
from extraction.training.drills import Drills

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
    trainer = Trainer(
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
