"""ResNet-18 with random weights: the baseline for speed, because its time on each Pi is published."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from dicewise.models.runtime import open_network

PI_MILLISECONDS = {"Zero 2 W": 655, "Pi 4": 191, "Pi 5": 30}  # ncnn's benchmark, one thread.


def resnet18():
    """A function that runs one inference at 224x224, on one thread. Batch norm is folded in, as at run time."""
    rng, nodes, weights = np.random.default_rng(0), [], []

    def node(kind, *inputs, **attributes):
        nodes.append(helper.make_node(kind, inputs, [f"x{len(nodes)}"], **attributes))
        return nodes[-1].output[0]

    def weight(*shape):
        values = rng.standard_normal(shape) / np.sqrt(np.prod(shape[1:]))
        weights.append(numpy_helper.from_array(values.astype(np.float32), f"w{len(weights)}"))
        return weights[-1].name

    def conv(x, inputs, outputs, size, stride):
        kernel = weight(outputs, inputs, size, size)
        return node("Conv", x, kernel, weight(outputs), strides=[stride] * 2, pads=[size // 2] * 4)

    x = node("MaxPool", node("Relu", conv("picture", 3, 64, 7, 2)), kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    inputs = 64
    for outputs in (64, 64, 128, 128, 256, 256, 512, 512):
        stride = outputs // inputs
        branch = conv(node("Relu", conv(x, inputs, outputs, 3, stride)), outputs, outputs, 3, 1)
        x = node("Relu", node("Add", branch, x if stride == 1 else conv(x, inputs, outputs, 1, stride)))
        inputs = outputs
    x = node("Gemm", node("Flatten", node("GlobalAveragePool", x)), weight(1000, 512), transB=1)
    graph = helper.make_graph(
        nodes,
        "resnet18",
        [helper.make_tensor_value_info("picture", TensorProto.FLOAT, [1, 3, 224, 224])],
        [helper.make_tensor_value_info(x, TensorProto.FLOAT, [1, 1000])],
        weights,
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    network, picture = open_network(model.SerializeToString()), rng.random((1, 3, 224, 224), np.float32)
    return lambda: network.run(None, {"picture": picture})
