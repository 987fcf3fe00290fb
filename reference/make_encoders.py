"""Records the hidden states and gradients that internal/model/encoder must reproduce.

The two texts are encoded apart. Their hidden states, one after the other and flattened, are h,
and the loss is the sum of h[i] * sin(i * i).
"""

import torch
from common import PROSE, PUBLISHED, ROOT, bpe, wordpiece, write_lines
from tokenizers import Tokenizer
from tokenizers.normalizers import BertNormalizer
from transformers import AutoModel, BertConfig, BertModel, PreTrainedModel, RobertaConfig, RobertaForMaskedLM

OUT = ROOT / "internal/model/encoder/testdata"
TEXTS = ["The café reopened on Monday, two weeks after the fire.", "It rained."]
SHAPE = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 40}


def save_tiny(name: str, model: PreTrainedModel, tokenizer: Tokenizer) -> None:
    """Saves random weights. The usual zero biases and unit norms would hide mistakes."""
    torch.manual_seed(0)
    for key, parameter in model.named_parameters():
        parameter.data.normal_(1.0 if key.endswith("LayerNorm.weight") else 0.0, 0.2)
    model.save_pretrained(OUT / name)
    tokenizer.save(str(OUT / name / "tokenizer.json"), pretty=False)


def wave(count: int) -> torch.Tensor:
    return torch.arange(count, dtype=torch.float64).square().sin()


def summary(name: str, tensor: torch.Tensor, samples: int) -> dict[str, object]:
    """Gives some values, the largest among them, and two sums that depend on every value."""
    flat = tensor.detach().flatten().double()
    count = len(flat)
    index = [int(flat.abs().argmax()), *((i * 1_000_003) % count for i in range(1, samples))]
    return {
        "name": name,
        "size": count,
        "norm": float(f"{flat.norm():.7g}"),
        "dot": float(f"{flat @ wave(count):.7g}"),
        "index": index,
        "values": [float(f"{flat[i]:.7g}") for i in index],
    }


def record(name: str, source: str, tokenizer: Tokenizer) -> None:
    model = AutoModel.from_pretrained(source, add_pooling_layer=False, attn_implementation="eager").eval()
    sequences = [tokenizer.encode(text).ids for text in TEXTS]
    hidden = torch.cat([model(torch.tensor([ids])).last_hidden_state.flatten() for ids in sequences])
    (hidden @ wave(len(hidden)).float()).backward()
    inputs: list[dict[str, object]] = [{"text": t, "ids": s} for t, s in zip(TEXTS, sequences, strict=True)]
    gradients = [summary(key, parameter.grad, 3) for key, parameter in model.named_parameters()]
    write_lines(OUT / "expected" / name / "inputs.json", inputs)
    write_lines(OUT / "expected" / name / "tensors.json", [summary("hidden", hidden, 64), *gradients])


def main() -> None:
    torch.set_num_threads(1)  # Sums then come out the same on every run.
    bert = wordpiece(BertNormalizer(lowercase=True))
    config = BertConfig(vocab_size=bert.get_vocab_size(), max_position_embeddings=130, **SHAPE)
    save_tiny("bert", BertModel(config, add_pooling_layer=False), bert)
    record("bert", str(OUT / "bert"), bert)

    # Like the published RoBERTa, this one has a prefix on its names and a head to ignore.
    roberta = bpe(PROSE, 300)
    config = RobertaConfig(
        vocab_size=300, max_position_embeddings=132, type_vocab_size=1, layer_norm_eps=1e-5, **SHAPE
    )
    save_tiny("roberta", RobertaForMaskedLM(config), roberta)
    record("roberta", str(OUT / "roberta"), roberta)

    for name in PUBLISHED:
        record(name.split("/")[1], name, Tokenizer.from_pretrained(name))


if __name__ == "__main__":
    main()
