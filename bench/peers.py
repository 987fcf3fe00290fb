"""The peers' side of the benchmarks, with the protocol of bench/worker.

    peers.py train MODEL SEQUENCES LENGTH          PyTorch
    peers.py int8 FILE.onnx SEQUENCES LENGTH       ONNX Runtime
    peers.py export MODEL FILE.onnx

Each function imports its own library, so that no peer's memory holds the other.
"""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

THREADS = int(os.environ.get("GOMAXPROCS") or os.cpu_count() or 1)


def batch_ids(sequences: int, length: int) -> list[list[int]]:
    return [[1000 + (s * length + i) * 7919 % 20000 for i in range(length)] for s in range(sequences)]


def training_step(name: str, ids: list[list[int]]) -> Callable[[], object]:
    """PyTorch at its best without a compiler: fused attention and fused AdamW."""
    import torch
    from transformers import AutoModel

    torch.set_num_threads(THREADS)
    # Thence has no dropout on attention weights, so PyTorch is spared it too.
    model = AutoModel.from_pretrained(name, add_pooling_layer=False, attention_probs_dropout_prob=0.0).train()
    optimiser = torch.optim.AdamW(model.parameters(), lr=1e-5, eps=1e-6, fused=True)
    batch = torch.tensor(ids)
    targets = torch.zeros(batch.numel(), dtype=torch.long)

    def step() -> None:
        hidden = model(batch).last_hidden_state
        torch.nn.functional.cross_entropy(hidden.flatten(0, 1), targets, reduction="sum").backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()

    return step


def int8_forward(path: str, ids: list[list[int]]) -> Callable[[], object]:
    import numpy as np
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    batch = np.array(ids, dtype=np.int64)
    return lambda: session.run(None, {"ids": batch})


def export(name: str, path: Path) -> None:
    """Exports an encoder, fuses it and quantises it, as ONNX Runtime's guide advises."""
    import onnx
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model
    from transformers import AutoModel

    model = AutoModel.from_pretrained(name, add_pooling_layer=False, attn_implementation="eager").eval()

    class Hidden(torch.nn.Module):  # type: ignore[misc]  # CI checks without torch
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, ids: torch.Tensor) -> torch.Tensor:
            hidden: torch.Tensor = self.model(input_ids=ids).last_hidden_state
            return hidden

    plain = path.with_suffix(".float.onnx")
    axes = {"ids": {0: "batch", 1: "length"}}
    example = (torch.tensor(batch_ids(2, 16)),)
    torch.onnx.export(Hidden().eval(), example, plain, input_names=["ids"], dynamic_axes=axes, dynamo=False)
    fused = optimize_model(str(plain), "bert", model.config.num_attention_heads, model.config.hidden_size)
    print(f"{name}: fused", {op: n for op, n in fused.get_fused_operator_statistics().items() if n}, file=sys.stderr)
    fused.save_model_to_file(str(plain))
    options = {"DefaultTensorType": onnx.TensorProto.FLOAT}
    quantize_dynamic(plain, path, weight_type=QuantType.QInt8, extra_options=options)
    plain.unlink()


def main(command: str, model: str, *rest: str) -> None:
    if command == "export":
        export(model, Path(rest[0]))
        return
    work = {"train": training_step, "int8": int8_forward}[command](model, batch_ids(int(rest[0]), int(rest[1])))
    for _ in sys.stdin:
        start = time.perf_counter()
        work()
        print(time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
