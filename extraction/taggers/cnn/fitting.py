"""Trains a new network."""

import math
from collections.abc import Sequence

import torch

from extraction.taggers.base import Example, Training
from extraction.taggers.cnn.export import to_serving_graph, to_weights
from extraction.taggers.cnn.features import Encoder
from extraction.taggers.cnn.network import Network
from extraction.taggers.cnn.subwords import Subwords
from extraction.taggers.cnn.trainer import BATCH_TOKENS, Trainer
from extraction.training.augment import Augmenter

_EPOCHS, _RATE = 20, 3e-3
# A small data set gets more epochs, up to this many steps.
_LEAST_STEPS = 1500


def fit_network(
    subwords: Subwords, labels: list[str], examples: Sequence[Example], training: Training
) -> tuple[bytes, bytes]:
    torch.manual_seed(training.seed)
    network = Network(len(labels), subwords.vectors.shape[1])
    batches = math.ceil(sum(len(example.document.tokens.words) for example in examples) / BATCH_TOKENS)
    epochs = training.epochs or max(_EPOCHS, min(10 * _EPOCHS, _LEAST_STEPS // batches))
    trainer = Trainer(Encoder(subwords), labels, Augmenter(examples, training.seed), training)
    trainer.run(network, lambda: list(examples), epochs, _RATE)
    return to_serving_graph(network), to_weights(network)
