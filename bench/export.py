"""Writes an encoder as ONNX Runtime runs it fastest: export.py MODEL FILE.onnx

The graph is built from the runtime's own fused operators, since its optimiser
does not recognise the attention that PyTorch exports. The result is checked
against PyTorch and then quantised to int8.
"""

import logging
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel

FUSED = "com.microsoft"


def fused_graph(model: Any) -> Any:
    nodes: list[Any] = []
    constants: list[Any] = []

    def node(op: str, *inputs: Any, **attributes: Any) -> str:
        names = [x if isinstance(x, str) else constant(x) for x in inputs]
        output = f"value{len(nodes)}"
        nodes.append(helper.make_node(op, names, [output], f"node{len(nodes)}", **attributes))
        return output

    def constant(tensor: Any) -> str:
        constants.append(numpy_helper.from_array(tensor.detach().numpy(), f"weight{len(constants)}"))
        return str(constants[-1].name)

    def add_norm(x: str, residual: str, block: Any) -> str:
        product, norm = node("MatMul", x, block.dense.weight.T), block.LayerNorm
        inputs = (product, residual, norm.weight, norm.bias, block.dense.bias)
        return node("SkipLayerNormalization", *inputs, epsilon=norm.eps, domain=FUSED)

    e = model.embeddings
    positions = e.position_embeddings.weight[getattr(e, "padding_idx", -1) + 1 :] + e.token_type_embeddings.weight[0]
    inputs = ("ids", "", e.word_embeddings.weight, positions, "", e.LayerNorm.weight, e.LayerNorm.bias)
    x = node("EmbedLayerNormalization", *inputs, epsilon=e.LayerNorm.eps, domain=FUSED)
    nodes[-1].output.append("unused_mask")
    for layer in model.encoder.layer:
        qkv = [layer.attention.self.query, layer.attention.self.key, layer.attention.self.value]
        weight, bias = torch.cat([p.weight for p in qkv]).T, torch.cat([p.bias for p in qkv])
        attended = node("Attention", x, weight, bias, num_heads=model.config.num_attention_heads, domain=FUSED)
        x = add_norm(attended, x, layer.attention.output)
        expand = layer.intermediate.dense
        x = add_norm(node("BiasGelu", node("MatMul", x, expand.weight.T), expand.bias, domain=FUSED), x, layer.output)

    ids = helper.make_tensor_value_info("ids", TensorProto.INT32, ["batch", "length"])
    hidden = helper.make_tensor_value_info(x, TensorProto.FLOAT, ["batch", "length", model.config.hidden_size])
    graph = helper.make_graph(nodes, "encoder", [ids], [hidden], constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return helper.make_model(graph, opset_imports=versions, ir_version=9)


def main(name: str, path: Path) -> None:
    model = AutoModel.from_pretrained(name, add_pooling_layer=False).eval()
    plain = path.with_suffix(".float.onnx")
    onnx.save(fused_graph(model), plain)

    ids = np.arange(1000, 1032, dtype=np.int32).reshape(2, 16)
    (got,) = onnxruntime.InferenceSession(plain).run(None, {"ids": ids})
    np.testing.assert_allclose(got, model(torch.tensor(ids)).last_hidden_state.detach().numpy(), atol=2e-3)

    logging.disable(logging.WARNING)  # It advises the fusing that is already done.
    options = {"DefaultTensorType": TensorProto.FLOAT}
    quantize_dynamic(plain, path, ["MatMul", "Attention"], weight_type=QuantType.QInt8, extra_options=options)
    plain.unlink()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
