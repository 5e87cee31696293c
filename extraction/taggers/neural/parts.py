"""Layers. Each takes the layer below it, and gives sequences × tokens × `width`."""

import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from extraction.taggers.neural.dropout import Dropout
from extraction.taggers.neural.inputs import CATEGORIES, UNKNOWN
from extraction.taggers.sequence.source import Learned

Inputs = dict[str, Tensor]


class Part(nn.Module):
    width: int


class Given(Part):
    """An input that is a row of numbers already."""

    def __init__(self, name: str, width: int) -> None:
        super().__init__()
        self.name, self.width = name, width

    def forward(self, inputs: Inputs) -> Tensor:
        return inputs[self.name]


class Embedding(Part):
    def __init__(self, name: str, width: int, rows: int = CATEGORIES, hidden: float = 0.0) -> None:
        """In training, a share of the tokens is `hidden` as unknown ones."""
        super().__init__()
        self.name, self.width, self.hidden = name, width, hidden
        self.table = nn.Embedding(rows, width)
        nn.init.normal_(self.table.weight, std=0.3)

    def forward(self, inputs: Inputs) -> Tensor:
        rows = inputs[self.name]
        if self.training and self.hidden:
            rows = rows.masked_fill(torch.rand(rows.shape, device=rows.device) < self.hidden, UNKNOWN)
        embedded: Tensor = self.table(rows)
        return embedded


def word_embedding(learned: Learned, width: int) -> Embedding:
    return Embedding("words", width, len(learned["words"]) + 1, hidden=0.15)


def pretrained_vectors(learned: Learned) -> Given:
    return Given("vectors", learned["vector_table"].shape[1])


class _CharacterPart(Part):
    def __init__(self, learned: Learned, width: int) -> None:
        super().__init__()
        rows, self.depth = learned["character_vectors"].shape
        self.width, self.embedding = width, Embedding("characters", self.depth, rows, hidden=0.03)
        self.embedding.table.weight.data += torch.from_numpy(learned["character_vectors"]) / 2

    def forward(self, inputs: Inputs) -> Tensor:
        characters = self.embedding(inputs)
        return self.read(characters.flatten(0, 1)).view(characters.shape[0], -1, self.width)

    def read(self, words: Tensor) -> Tensor:
        raise NotImplementedError


class CharacterLstm(_CharacterPart):
    def __init__(self, learned: Learned, width: int) -> None:
        super().__init__(learned, width)
        self.lstm = nn.LSTM(self.depth, width // 2, batch_first=True, bidirectional=True)

    def read(self, words: Tensor) -> Tensor:
        states: Tensor = self.lstm(words)[0]
        return states.max(1).values


class CharacterCnn(_CharacterPart):
    def __init__(self, learned: Learned, width: int, layers: int = 1, average: bool = False) -> None:
        super().__init__(learned, width)
        self.average = average
        self.convolutions = nn.ModuleList(nn.Conv1d(width if n else self.depth, width, 3) for n in range(layers))

    def read(self, words: Tensor) -> Tensor:
        x = words.transpose(1, 2)
        for convolve in self.convolutions:
            x = relu(convolve(x))
        return x.mean(2) if self.average else x.max(2).values


class Joined(Part):
    """Side by side."""

    def __init__(self, *parts: Part) -> None:
        super().__init__()
        self.parts, self.width = nn.ModuleList(parts), sum(part.width for part in parts)

    def forward(self, inputs: Inputs) -> Tensor:
        return torch.cat([part(inputs) for part in self.parts], dim=2)


class Summed(Part):
    def __init__(self, first: Part, second: Part) -> None:
        super().__init__()
        self.first, self.second, self.width = first, second, first.width

    def forward(self, inputs: Inputs) -> Tensor:
        total: Tensor = self.first(inputs) + self.second(inputs)
        return total


class Layer(Part):
    """Works on what the part below gives, less a `dropped` share of it in training."""

    def __init__(self, below: Part, width: int, dropped: float) -> None:
        super().__init__()
        self.below, self.width, self.drop = below, width, Dropout(dropped)

    def forward(self, inputs: Inputs) -> Tensor:
        return self.apply_to(self.drop(self.below(inputs)))

    def apply_to(self, x: Tensor) -> Tensor:
        raise NotImplementedError


class Dense(Layer):
    def __init__(self, below: Part, width: int, dropped: float = 0.0, rectified: bool = True) -> None:
        super().__init__(below, width, dropped)
        self.linear, self.rectified = nn.Linear(below.width, width), rectified

    def apply_to(self, x: Tensor) -> Tensor:
        return relu(self.linear(x)) if self.rectified else torch.as_tensor(self.linear(x))


class BiLstm(Layer):
    def __init__(self, below: Part, width: int, dropped: float) -> None:
        super().__init__(below, width, dropped)
        self.lstm = nn.LSTM(below.width, width // 2, batch_first=True, bidirectional=True)

    def apply_to(self, x: Tensor) -> Tensor:
        states: Tensor = self.lstm(x)[0]
        return states


class ResidualBiLstm(BiLstm):
    def apply_to(self, x: Tensor) -> Tensor:
        return x + super().apply_to(x)


class Convolution(Layer):
    def __init__(self, below: Part, width: int, dropped: float) -> None:
        super().__init__(below, width, dropped)
        self.convolve = nn.Conv1d(below.width, width, 3, padding=1)

    def apply_to(self, x: Tensor) -> Tensor:
        return relu(self.convolve(x.transpose(1, 2))).transpose(1, 2)


class DilatedBlock(Layer):
    """One block of an ID-CNN. Its input is added back, without which a deep stack learns little from few posts."""

    def __init__(self, below: Part, dilations: tuple[int, ...], dropped: float) -> None:
        super().__init__(below, below.width, dropped)
        self.norm = nn.LayerNorm(self.width)
        self.convolutions = nn.ModuleList(
            nn.Conv1d(self.width, self.width, 3, padding=dilation, dilation=dilation) for dilation in dilations
        )

    def apply_to(self, x: Tensor) -> Tensor:
        change: Tensor = self.norm(x).transpose(1, 2)
        for convolve in self.convolutions:
            change = relu(convolve(change))
        return x + change.transpose(1, 2)


class SelfAttention(Layer):
    """Scaled dot-product attention, added to its input."""

    def __init__(self, below: Part, dropped: float) -> None:
        super().__init__(below, below.width, dropped)
        self.project = nn.Sequential(nn.LayerNorm(self.width), nn.Linear(self.width, 3 * self.width))

    def apply_to(self, x: Tensor) -> Tensor:
        queries, keys, values = self.project(x).chunk(3, dim=2)
        attended: Tensor = (queries @ keys.transpose(1, 2) / self.width**0.5).softmax(2) @ values
        return x + attended
