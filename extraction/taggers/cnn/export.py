"""A trained network as the bytes that are stored."""

import io

import numpy as np
import torch

from extraction.taggers.cnn.features import FLAGS, SPELLINGS, Encoded
from extraction.taggers.cnn.network import Network
from extraction.taggers.neural.export import to_graph


def to_serving_graph(network: Network) -> bytes:
    dimensions = network.from_vectors.in_features
    sample = torch.zeros(3, dimensions), torch.zeros(3, SPELLINGS).long(), torch.arange(20) % 3, torch.zeros(20, FLAGS)
    axes = {name: {0: axis} for name, axis in zip(Encoded._fields, ["distinct"] * 2 + ["tokens"] * 2, strict=True)}
    # Only the large parts: the CRF's small probabilities would not survive eight bits.
    nodes = [*(f"/blocks.{depth}/convolve/Gemm_MatMul" for depth in range(len(network.blocks))), "/spelled/Gather"]
    return to_graph(network, dict(zip(Encoded._fields, sample, strict=True)), axes, nodes_to_quantize=nodes)


def to_weights(network: Network) -> bytes:
    stored = io.BytesIO()
    np.savez(
        stored, allow_pickle=False, **{name: tensor.half().numpy() for name, tensor in network.state_dict().items()}
    )
    return stored.getvalue()


def restore(network: Network, weights: bytes, share: float = 1.0) -> None:
    """Moves the network a share of the way to these weights. Labels that they lack stay as they are."""
    tensors = network.state_dict()
    for name, stored in np.load(io.BytesIO(weights)).items():
        tensors[name][tuple(map(slice, stored.shape))].lerp_(torch.from_numpy(stored).float(), share)


def stored_tags(weights: bytes) -> int:
    return len(np.load(io.BytesIO(weights))["crf.transitions"])
