"""Writes small PyTorch checkpoints for internal/model/pytorch, and the floats that they hold as safetensors."""

import os
from collections import OrderedDict

import torch
from common import ROOT
from safetensors.torch import save_file

OUT = ROOT / "internal/model/pytorch/testdata"


class Call:
    """Python's own reader would make a folder on meeting this."""

    def __reduce__(self) -> tuple[object, ...]:
        return os.mkdir, ("called",)


def main() -> None:
    block = torch.arange(24.0).view(2, 3, 4) / 8
    floats = {
        "block": block,
        "tied": block,
        "row": block[1, 2],
        "transposed": block[1].T,
        "scalar": torch.tensor(2.5),
        "half": block[0].half(),
        "bfloat": block[0].bfloat16(),
        "parameter": torch.nn.Parameter(torch.ones(2)),
    }
    others = {
        "ids": torch.arange(4).expand(3, -1),
        "empty": torch.zeros(0, 2),
        "config": {"a": [0.1, None]},
        "call": Call(),
    }
    state = OrderedDict(floats | others)
    OUT.mkdir(exist_ok=True)
    torch.save(state, OUT / "archive.bin")
    torch.save(state, OUT / "protocol-4.bin", pickle_protocol=4)
    torch.save(state, OUT / "stream.bin", _use_new_zipfile_serialization=False)
    torch.save({"model": state, "step": 3}, OUT / "nested.bin")
    save_file(
        {name: torch.atleast_1d(x.detach()).contiguous().clone() for name, x in floats.items()},
        OUT / "floats.safetensors",
    )


if __name__ == "__main__":
    main()
