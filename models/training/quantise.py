"""Rounds a network to eight bits, which makes it faster and a quarter of the size."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import onnx
from onnxruntime import quantization

from dicewise.models.views import Picture

_QUANTISED = ("Conv", "Add", "Relu", "Resize")


class _Calibration(quantization.CalibrationDataReader):
    def __init__(self, pictures: Iterable[Picture]) -> None:
        self._inputs = ({"pictures": picture[None]} for picture in pictures)

    def get_next(self) -> dict[str, Picture] | None:
        return next(self._inputs, None)


def quantise(source: Path, target: Path, pictures: Iterable[Picture]) -> None:
    """Typical `pictures` show how large each layer's numbers get."""
    with tempfile.TemporaryDirectory() as folder:
        folded = Path(folder) / "folded.onnx"
        quantization.quant_pre_process(source, folded, skip_symbolic_shape=True)
        # The first layer has too few channels to gain, and the head's answers need their precision.
        nodes = onnx.load(folded).graph.node
        first = next(index for index, node in enumerate(nodes) if node.op_type == "Conv")
        inner = [node.name for node in nodes[first + 2 :] if node.op_type in _QUANTISED and "head" not in node.name]
        quantization.quantize_static(
            folded,
            target,
            _Calibration(pictures),
            nodes_to_quantize=inner,
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # Full-range weights overflow on x86 processors without VNNI.
        )
