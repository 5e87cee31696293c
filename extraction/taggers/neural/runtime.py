"""Runs a trained network without torch."""

import onnxruntime


def open_session(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the cores go to workers, one each
    options.enable_mem_pattern = False  # it plans for each length of text anew
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
