"""Text in, spans out. Nothing here imports Django."""

import os

# ONNX Runtime reports to Microsoft from the moment that it is imported, unless this is set first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
