"""Records the hidden states and gradients that internal/model/encoder must reproduce.

The inputs, two texts and then a pair, are encoded apart. Their hidden states, one after the other and flattened, are h,
and the loss is the sum of h[i] * sin(i * i).
"""

import json

import torch
from common import PROSE, PUBLISHED, ROOT, bpe, save_merges, save_sentencepiece, wordpiece, write_lines
from tokenizers import Tokenizer
from tokenizers.normalizers import BertNormalizer
from tokenizers.processors import BertProcessing
from transformers import (
    AutoModel,
    AutoTokenizer,
    BertConfig,
    BertModel,
    DebertaConfig,
    DebertaForMaskedLM,
    DebertaV2Config,
    DebertaV2ForMaskedLM,
    DebertaV2Model,
    PreTrainedModel,
    RobertaConfig,
    RobertaForMaskedLM,
)
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

OUT = ROOT / "internal/model/encoder/testdata"
TEXTS = ["The café reopened on Monday, two weeks after the fire.", "It rained."]
PAIR = ("What came after the fire?", "It rained.")
SHAPE = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 40}


def randomise(model: PreTrainedModel) -> PreTrainedModel:
    """The usual zero biases and unit norms would hide mistakes."""
    torch.manual_seed(0)
    for key, parameter in model.named_parameters():
        parameter.data.normal_(1.0 if key.endswith("LayerNorm.weight") else 0.0, 0.2)
    return model


def save_tiny(name: str, model: PreTrainedModel, tokenizer: Tokenizer) -> None:
    randomise(model).save_pretrained(OUT / name)
    tokenizer.save(str(OUT / name / "tokenizer.json"), pretty=False)


def save_pickled(name: str, model: PreTrainedModel, terms: str, archive: bool) -> None:
    """Saves a model as DeBERTa's repositories have it: pickled, with pos_att_type as one string."""
    config = model.config.to_diff_dict() | {"pos_att_type": terms}
    (OUT / name / "config.json").write_text(json.dumps(config, indent=2) + "\n")
    torch.save(randomise(model).state_dict(), OUT / name / "pytorch_model.bin", _use_new_zipfile_serialization=archive)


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


def gradients_of(model: PreTrainedModel) -> dict[str, torch.Tensor]:
    """Gives the original DeBERTa's the names and layout of its successors, as the Go package does."""
    renamed = {
        "q_bias": "query_proj.bias",
        "v_bias": "value_proj.bias",
        "pos_proj": "pos_key_proj",
        "pos_q_proj": "pos_query_proj",
    }
    gradients = {}
    for key, parameter in model.named_parameters():
        if "in_proj" in key:
            parts = parameter.grad.view(model.config.num_attention_heads, 3, -1).unbind(1)
            for name, part in zip(["query_proj", "key_proj", "value_proj"], parts, strict=True):
                gradients[key.replace("in_proj", name)] = part
        else:
            gradients[".".join(renamed.get(word, word) for word in key.split("."))] = parameter.grad
    return gradients


def load(source: str) -> PreTrainedModel:
    return AutoModel.from_pretrained(source, add_pooling_layer=False, attn_implementation="eager")


def record(name: str, model: PreTrainedModel, tokenizer: Tokenizer) -> None:
    model.eval()
    encodings = [*(tokenizer.encode(text) for text in TEXTS), tokenizer.encode(*PAIR)]
    states = (model(torch.tensor([e.ids]), token_type_ids=torch.tensor([e.type_ids])) for e in encodings)
    hidden = torch.cat([state.last_hidden_state.flatten() for state in states])
    (hidden @ wave(len(hidden)).float()).backward()
    texts = [*([text] for text in TEXTS), list(PAIR)]
    inputs: list[dict[str, object]] = [{"texts": t, "ids": e.ids} for t, e in zip(texts, encodings, strict=True)]
    gradients = [summary(key, gradient, 3) for key, gradient in gradients_of(model).items()]
    write_lines(OUT / "expected" / name / "inputs.json", inputs)
    write_lines(OUT / "expected" / name / "tensors.json", [summary("hidden", hidden, 64), *gradients])


def record_debertas() -> None:
    """The first text is long enough to reach the logarithmic buckets, and to pass the last."""
    shape = SHAPE | {
        "hidden_size": 16,
        "num_attention_heads": 2,
        "relative_attention": True,
        "pos_att_type": ["c2p", "p2c"],
    }
    published = shape | {"vocab_size": 300, "position_biased_input": False}

    save_merges(OUT / "deberta", PROSE, 300)
    model = DebertaForMaskedLM(DebertaConfig(max_relative_positions=16, **published))
    save_pickled("deberta", model, "c2p|p2c", archive=False)
    tokenizer = AutoTokenizer.from_pretrained(OUT / "deberta").backend_tokenizer
    # One separator in a pair, as in transformers' DebertaConverter. Its DebertaTokenizer puts two.
    tokenizer.post_processor = BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    record("deberta", model.deberta, tokenizer)

    save_sentencepiece(OUT / "deberta-v3", PROSE, 100)
    config = DebertaV2Config(
        position_buckets=8, max_relative_positions=20, share_att_key=True, norm_rel_ebd="layer_norm", **published
    )
    save_pickled("deberta-v3", DebertaV2ForMaskedLM(config), "p2c|c2p", archive=True)
    tokenizer = AutoTokenizer.from_pretrained(OUT / "deberta-v3").backend_tokenizer
    record("deberta-v3", AutoModel.from_pretrained(OUT / "deberta-v3"), tokenizer)

    # This one has the other value of each setting.
    config = DebertaV2Config(vocab_size=101, max_position_embeddings=64, type_vocab_size=2, **shape)
    save_tiny("deberta-v2", DebertaV2Model(config), tokenizer)
    record("deberta-v2", AutoModel.from_pretrained(OUT / "deberta-v2"), tokenizer)

    buckets = make_log_bucket_position(torch.arange(-511, 512), 256, 512).long().tolist()
    write_lines(
        OUT / "expected" / "deberta-v3" / "buckets.json",
        [{"position_buckets": 256, "max_relative_positions": 512, "values": buckets}],
    )


def main() -> None:
    torch.set_num_threads(1)  # Sums then come out the same on every run.
    bert = wordpiece(BertNormalizer(lowercase=True))
    config = BertConfig(vocab_size=bert.get_vocab_size(), max_position_embeddings=130, **SHAPE)
    save_tiny("bert", BertModel(config, add_pooling_layer=False), bert)
    bert.post_processor = BertProcessing(("[SEP]", 3), ("[CLS]", 2))  # The saved template knows no pairs.
    record("bert", load(str(OUT / "bert")), bert)

    # Like the published RoBERTa, this one has a prefix on its names and a head to ignore.
    roberta = bpe(PROSE, 300)
    config = RobertaConfig(vocab_size=300, max_position_embeddings=132, type_vocab_size=1, layer_norm_eps=1e-5, **SHAPE)
    save_tiny("roberta", RobertaForMaskedLM(config), roberta)
    record("roberta", load(str(OUT / "roberta")), roberta)

    record_debertas()
    for name in PUBLISHED:
        record(name.split("/")[1], load(name), Tokenizer.from_pretrained(name))


if __name__ == "__main__":
    main()
