"""A trained network as the bytes that are stored."""

import io
import logging
import tempfile
import warnings
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic

from extraction.taggers.cnn.features import FLAGS, SPELLINGS, Encoded
from extraction.taggers.cnn.network import Network


def to_graph(network: Network) -> bytes:
    dimensions = network.from_vectors.in_features
    sample = torch.zeros(3, dimensions), torch.zeros(3, SPELLINGS).long(), torch.arange(20) % 3, torch.zeros(20, FLAGS)
    axes = {name: {0: axis} for name, axis in zip(Encoded._fields, ["distinct"] * 2 + ["tokens"] * 2, strict=True)}
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        full, small = Path(folder, "full.onnx"), Path(folder, "small.onnx")
        torch.onnx.export(network.eval(), sample, full, input_names=list(axes), dynamic_axes=axes, dynamo=False)
        logging.disable(logging.WARNING)  # the quantiser advises a step that this graph does not need
        try:
            # Only the large parts: the CRF's small probabilities would not survive eight bits. Seven-bit weights
            # keep sums from overflowing on processors without VNNI.
            convolutions = [f"/blocks.{depth}/convolve/Gemm_MatMul" for depth in range(len(network.blocks))]
            nodes = [*convolutions, "/spelled/Gather"]
            quantize_dynamic(full, small, per_channel=True, reduce_range=True, nodes_to_quantize=nodes)
        finally:
            logging.disable(logging.NOTSET)
        return small.read_bytes()


def to_weights(network: Network) -> bytes:
    stored = io.BytesIO()
    np.savez(
        stored, allow_pickle=False, **{name: tensor.half().numpy() for name, tensor in network.state_dict().items()}
    )
    return stored.getvalue()


def restore(network: Network, weights: bytes) -> None:
    """The network may have more labels than the weights. Those keep their fresh values."""
    tensors = network.state_dict()
    for name, stored in np.load(io.BytesIO(weights)).items():
        tensors[name][tuple(map(slice, stored.shape))] = torch.from_numpy(stored)
