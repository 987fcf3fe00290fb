"""Records what PyTorch Geometric's graph layers compute, forward and backward."""

import torch
from common import ROOT, write_lines

# PyTorch Geometric still calls torch.jit.script on import, though these layers do not need it.
torch.jit.script = getattr(torch.jit, "script", lambda code: code)
from torch_geometric.nn import GCNConv, RGATConv, RGCNConv  # noqa: E402

NODES, TYPES, WIDTH, SIZE = 7, 3, 5, 4

# (from, to, type). There are parallel edges, and node 6 has none.
EDGES = [
    (0, 1, 0), (1, 0, 1), (0, 2, 0), (2, 0, 1), (3, 0, 1), (0, 3, 0), (1, 2, 2), (2, 1, 2),
    (1, 2, 0), (2, 1, 1), (4, 5, 2), (5, 4, 2), (3, 4, 0), (4, 3, 1), (5, 2, 0), (2, 5, 1),
]  # fmt: skip
# Thence gives self-loops a type of their own. GCNConv adds them itself, and RGCNConv has a root weight.
LOOPS = [(n, n, TYPES) for n in range(NODES)]


def flat(x: torch.Tensor) -> list[float]:
    return [float(f"{v:.7g}") for v in x.flatten().tolist()]


def named(kind: str, p: dict[str, torch.Tensor]) -> dict[str, list[float]]:
    """Gives a layer's parameters, or their gradients, Thence's names and shapes."""
    ours = {"bias": p["bias"]}
    if kind == "gcn":
        ours["type.0.weight"] = p["lin.weight"]
    else:
        ours |= {f"type.{r}.weight": w.T for r, w in enumerate(p["weight"])}
    if kind == "rgcn":
        ours[f"type.{TYPES}.weight"] = p["root"].T
    if kind == "rgat":
        ours |= {"q.weight": p["q"].T, "k.weight": p["k"].T}
    return {name: flat(value) for name, value in ours.items()}


def record(kind: str, layer: torch.nn.Module) -> dict[str, object]:
    parameters = dict(layer.named_parameters())
    torch.nn.init.normal_(parameters["bias"])
    x, slope = torch.randn(NODES, WIDTH, requires_grad=True), torch.randn(NODES, SIZE)
    edges = torch.tensor(EDGES + LOOPS if kind == "rgat" else EDGES).T
    y = layer(x, edges[:2]) if kind == "gcn" else layer(x, edges[:2], edges[2])
    (y * slope).sum().backward()
    assert x.grad is not None
    gradients = {name: p.grad for name, p in parameters.items() if p.grad is not None}
    return {
        "kind": kind,
        "edges": EDGES,
        "values": named(kind, dict(parameters)) | {"x": flat(x)},
        "output": flat(y),
        "slope": flat(slope),
        "gradients": named(kind, gradients) | {"x": flat(x.grad)},
    }


def main() -> None:
    torch.manual_seed(1)
    layers = {
        "gcn": GCNConv(WIDTH, SIZE),
        "rgcn": RGCNConv(WIDTH, SIZE, TYPES),
        "rgat": RGATConv(WIDTH, SIZE, TYPES + 1),
    }
    write_lines(ROOT / "internal/model/mulco/testdata/layers.json", [record(*item) for item in layers.items()])


if __name__ == "__main__":
    main()
