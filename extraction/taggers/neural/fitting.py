"""Puts an output layer and a CRF on a method's layers, and trains them."""

import math
import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torchcrf import CRF

from extraction.taggers.base import Training
from extraction.taggers.bio import tag_names
from extraction.taggers.neural.export import to_graph
from extraction.taggers.neural.inputs import Arrays
from extraction.taggers.neural.loop import DEVICE, Schedule, optimise
from extraction.taggers.neural.parts import Dense, Inputs, Part
from extraction.taggers.neural.tagger import NeuralTagger, Recipe, encode, stack
from extraction.taggers.reading import Passage
from extraction.taggers.sequence.known import numbered
from extraction.taggers.sequence.source import Learned
from extraction.taggers.sequence.tagger import batches_of_one_length

_LEAST_EPOCHS, _LEAST_STEPS = 3, 200
_BATCHES_A_STEP = 2
# The numbers of the passages in each of a step's batches.
Step = list[list[int]]


class Network(nn.Module):
    def __init__(self, layers: Part, names: Sequence[str], tags: int, chained: bool) -> None:
        super().__init__()
        self.names = names
        self.output = Dense(layers, tags, dropped=0.2, rectified=False)
        self.crf = CRF(tags, batch_first=True) if chained else None
        if self.crf:
            # A passage may be cut anywhere, so its ends say nothing.
            for ends in (self.crf.start_transitions, self.crf.end_transitions):
                ends.requires_grad_(False).zero_()

    def forward(self, *inputs: Tensor) -> Tensor:
        scores: Tensor = self.output(dict(zip(self.names, inputs, strict=True)))
        return scores.float()

    def loss(self, inputs: Inputs, tags: Tensor) -> Tensor:
        scores = self(*inputs.values())
        if self.crf:
            return -torch.as_tensor(self.crf(scores, tags, torch.ones_like(tags, dtype=torch.bool)))
        return nn.functional.cross_entropy(scores.transpose(1, 2), tags, reduction="sum")


def fit_network(
    method: type[NeuralTagger], passages: Sequence[Passage], learned: Learned, training: Training
) -> Learned:
    torch.manual_seed(training.seed)
    recipe, shuffler = method.recipe, random.Random(training.seed)
    sources, tags = [source(learned) for source in method.sources], numbered(tag_names(learned["labels"]))
    rows = [encode(sources, passage) for passage in passages]
    network = Network(method.layers(learned), list(rows[0]), len(tags), recipe.crf)

    def loss_of(step: Step) -> Tensor:
        total = torch.zeros((), device=DEVICE)
        for batch in step:
            answers = torch.tensor([[tags[tag] for tag in passages[number].tags] for number in batch], device=DEVICE)
            total += network.loss(_tensors([rows[number] for number in batch], DEVICE), answers)
        return total / recipe.step_tokens

    epochs = training.epochs or _epochs(recipe, sum(len(passage.words) for passage in passages))
    schedule = Schedule(epochs, recipe.rate, recipe.averaged_epochs)
    optimise(network, lambda: _steps(passages, recipe.step_tokens, shuffler), loss_of, schedule, training)
    training.report("Converting the network for serving")
    sample = _tensors([max(rows, key=lambda row: len(next(iter(row.values()))))] * 2, "cpu")
    axes = {name: {0: "passages", 1: f"length of {name}"} for name in sample}
    # Only an encoder is large enough to gain from eight bits.
    quantised = {"op_types_to_quantize": ["MatMul", "Gather"]} if "encoder" in learned else {}
    graph = np.frombuffer(to_graph(network, sample, axes, **quantised), np.uint8)
    transitions = network.crf.transitions.detach() if network.crf else torch.zeros(len(tags), len(tags))
    return {"graph": graph, "transitions": transitions.numpy()}


def _epochs(recipe: Recipe, tokens: int) -> int:
    enough_steps = _LEAST_STEPS // math.ceil(tokens / recipe.step_tokens)
    return max(_LEAST_EPOCHS, enough_steps, min(recipe.epochs, recipe.tokens // tokens))


def _steps(passages: Sequence[Passage], tokens: int, shuffler: random.Random) -> list[Step]:
    order = shuffler.sample(range(len(passages)), len(passages))
    batches = list(batches_of_one_length([passages[number] for number in order], tokens // _BATCHES_A_STEP))
    steps: list[Step] = []
    room = 0.0
    for batch in shuffler.sample(batches, len(batches)):
        if room <= 0:
            steps.append([])
            room = 0.8 * tokens
        steps[-1].append([order[number] for number in batch])
        room -= len(batch) * len(passages[order[batch[0]]].words)
    return steps


def _tensors(rows: Sequence[Arrays], device: str) -> Inputs:
    return {name: torch.from_numpy(array).to(device) for name, array in stack(rows).items()}
