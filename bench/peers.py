"""The peers' side of the benchmarks, with the protocol of bench/worker.

    peers.py train MODEL SEQUENCES LENGTH          PyTorch
    peers.py int8 FILE.onnx SEQUENCES LENGTH       ONNX Runtime

Each function imports its own library, so that no peer's memory holds the other.
"""

import os
import sys
import time
from collections.abc import Callable

THREADS = int(os.environ["GOMAXPROCS"])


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
    batch = np.array(ids, dtype=np.int32)
    return lambda: session.run(None, {"ids": batch})


def main(command: str, model: str, sequences: str, length: str) -> None:
    work = {"train": training_step, "int8": int8_forward}[command](model, batch_ids(int(sequences), int(length)))
    for _ in sys.stdin:
        start = time.perf_counter()
        work()
        print(time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
