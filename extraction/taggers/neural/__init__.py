"""The parts that the neural methods are composed of, and their one training loop.

`tagger` and `inputs` serve, through ONNX Runtime. The other modules need torch.
"""
