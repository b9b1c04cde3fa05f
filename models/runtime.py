"""Opens an ONNX file the way a Pi wants it: one thread, no telemetry."""

import os
from pathlib import Path
from typing import Any

# onnxruntime reads this as it is imported; its own switch acts too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

FOLDER = Path(__file__).parent


def open_network(model: Path | bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
