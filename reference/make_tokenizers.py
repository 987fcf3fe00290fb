"""Records the ids and offsets that internal/model/subword must reproduce."""

import random

from common import PROSE, PUBLISHED, ROOT, bpe, save_merges, save_sentencepiece, wordpiece, write_lines
from tokenizers import Regex, Tokenizer
from tokenizers.normalizers import BertNormalizer, Replace, Sequence, Strip
from tokenizers.pre_tokenizers import Metaspace, WhitespaceSplit
from tokenizers.pre_tokenizers import Sequence as PreTokenizers
from transformers import DebertaTokenizer, DebertaV2Tokenizer

OUT = ROOT / "internal/model/subword/testdata"

HARD = [
    "",
    " ",
    " one leading space",
    "  two   spaces,\ttab\r\nand lines \n\n end  ",
    "no\u00a0break\u2009thin\u3000wide\u2028line\u0085next\x0bvertical\x0cfeed\x1cfile",
    "Café naïve Ångström ÉCOLE façade",
    "cafe\u0301 \u0301alone a\u0323\u0307b e\u0301.",
    "İstanbul ıI Straße ẞ ΟΔΟΣ ǅ \u212b \u2126 ﬁne",
    "東京で会議、2024年9月。\uf900 \U00020000\U0002b820\U0002b920",
    "한국어 ガギ हिन्दी ไทย العَرَبِيَّة",
    "ok\U0001f600ok \U0001f468\u200d\U0001f469\u200d\U0001f467 \u2764\ufe0f \U0001f1ec\U0001f1e7",
    "\ufeffnul\x00 bell\x07ed soft\u00adhyphen zero\u200bwidth \ufffd \ue000 \u0378 \x7f",
    "“Quoted”—it’s… «so» ¿qué? 5€ ©½² a≠b \u1fef \u037e",
    'a+b=c^2 $5 <x|y> `q` ~_~ \\"\\ ##ing',
    "'s 'S ''s it's'll 'tis ' re o'clock'd",
    "[SEP] [CLS]x [UNK] <s> a</s> <mask> <unk>",
    "https://example.com/a_b?c=1&d=2#e x@y.org 1990s 3.14",
    "a" * 100 + " " + "b" * 101 + " " + "é" * 100 + " " + "ab" * 150 + ".",
    "aaaaa ..... ----- 00000" + " " * 9,
]


# Normalizers that remove a character, or make several of one.
REWRITTEN = ["\x07first removed", "ﬁ\x07ne ½\x1c\x7f2", "\x07", "a \x07 b\x07  ", "▁marked▁ ▁▁ words▁"]


def jumbles(count: int) -> list[str]:
    """Puts the hard characters next to each other in ways that nobody thought of."""
    rng = random.Random(0)
    parts = sorted(set("".join(HARD))) + [" ", "  ", "'", "the", "ing"] * 12
    return ["".join(rng.choices(parts, k=12)) for _ in range(count)]


def record(tokenizer: Tokenizer, text: str) -> dict[str, object]:
    tokenizer.encode_special_tokens = True  # A literal "[SEP]" is ordinary text.
    encoding = tokenizer.encode(text, add_special_tokens=False)
    offsets = [[len(text[:i].encode()) for i in pair] for pair in encoding.offsets]
    return {"text": text, "tokens": [[i, *pair] for i, pair in zip(encoding.ids, offsets, strict=True)]}


def unigrams() -> dict[str, Tokenizer]:
    """Gives DeBERTa-v3's tokenizer in the three ways that transformers has saved it, and one that splits like T5's."""
    save_sentencepiece(OUT / "spm", PROSE * 3 + HARD, 300)
    latest, older, nfc, split = (DebertaV2Tokenizer.from_pretrained(OUT / "spm").backend_tokenizer for _ in range(4))
    precompiled = latest.normalizer[0]
    older.normalizer = Sequence([Strip(), precompiled, Replace(Regex(" {2,}"), " ")])
    nfc.normalizer = DebertaV2Tokenizer().backend_tokenizer.normalizer
    split.normalizer, split.pre_tokenizer = precompiled, PreTokenizers([WhitespaceSplit(), Metaspace()])
    return {"unigram": latest, "unigram-v4": older, "unigram-nfc": nfc, "unigram-split": split}


def main() -> None:
    rare = "".join(HARD[5:10])[::2] + "İΣ“”—’"
    tiny = {
        "uncased": wordpiece(BertNormalizer(lowercase=True), rare),
        "cased": wordpiece(BertNormalizer(lowercase=False), rare),
        "unclean": wordpiece(BertNormalizer(clean_text=False, handle_chinese_chars=False, strip_accents=False), rare),
        "bpe": bpe(PROSE * 3 + HARD, 500),
        "bpe-prefix": bpe(PROSE * 3 + HARD, 400, prefix_space=True),
        "bpe-untrimmed": bpe(PROSE * 3 + HARD, 400, trim=False),
        **unigrams(),
    }
    texts = PROSE + HARD + jumbles(12)
    for name, tokenizer in tiny.items():
        own = REWRITTEN if name.startswith("unigram") else []
        write_lines(OUT / "expected" / f"{name}.json", [record(tokenizer, text) for text in texts + own])
        tokenizer.save(str(OUT / f"{name}.json"), pretty=False)

    # Folders without a tokenizer.json.
    (OUT / "merges-roberta").mkdir(exist_ok=True)
    tiny["bpe"].model.save(str(OUT / "merges-roberta"))
    save_merges(OUT / "merges", PROSE * 3 + HARD, 400)
    original = DebertaTokenizer.from_pretrained(OUT / "merges").backend_tokenizer
    write_lines(OUT / "expected" / "merges.json", [record(original, text) for text in texts])

    for name in [*PUBLISHED, "FacebookAI/xlm-roberta-base"]:
        tokenizer = Tokenizer.from_pretrained(name)
        records = [record(tokenizer, text) for text in texts]
        write_lines(OUT / "expected" / f"{name.split('/')[1]}.json", records)


if __name__ == "__main__":
    main()
