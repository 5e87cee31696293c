"""A trained network as an ONNX graph."""

import logging
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn


def to_graph(
    network: nn.Module, sample: Mapping[str, Tensor], axes: Mapping[str, dict[int, str]], **quantised: Any
) -> bytes:
    """`axes` are those of each input that vary. `quantised` tells the quantiser what to store in eight bits."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        full, small = Path(folder, "full.onnx"), Path(folder, "small.onnx")
        torch.onnx.export(
            network.eval(), tuple(sample.values()), str(full), input_names=list(sample), dynamic_axes=axes, dynamo=False
        )
        if not quantised:
            return full.read_bytes()
        logging.disable(logging.WARNING)  # the quantiser advises a step that these graphs do not need
        try:
            # Seven-bit weights keep sums from overflowing on processors without VNNI.
            quantize_dynamic(full, small, per_channel=True, reduce_range=True, **quantised)
        finally:
            logging.disable(logging.NOTSET)
        return small.read_bytes()
