"""What the scripts share: tiny tokenizers, and a way to write records."""

import contextlib
import io
import json
import string
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

import sentencepiece
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

ROOT = Path(__file__).resolve().parent.parent
PUBLISHED = ["intfloat/e5-small-v2", "google-bert/bert-base-cased", "FacebookAI/roberta-base"]

PROSE = [
    "The fire started on Monday, and the crews arrived after the roof had fallen.",
    "Police said the owner left before the fire was reported at 9:45 p.m. on 12 September 2024.",
    "She didn't know when they'd reopen; it's expected that repairs will cost $1,200,000 (about 30%).",
    "We've waited, they're waiting, I'm told you'll wait: the waiting started yesterday.",
    "The council met the residents and said that the road will be closed until the morning.",
]


def wordpiece(normalizer: normalizers.Normalizer, extra: str = "") -> Tokenizer:
    """Builds a vocabulary by rule, because the WordPiece trainer is not repeatable."""
    letters = normalizer.normalize_str(string.ascii_letters + string.digits + extra).replace(" ", "")
    words = Counter(w for w in normalizer.normalize_str(" ".join(PROSE)).split() if w.isalpha())
    pieces = [
        *["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"],
        *string.punctuation,
        *letters,
        *("##" + piece for piece in [*letters, "ed", "ing", "in", "er", "ers", "ly"]),
        *(word for word, _ in words.most_common(24)),
        *["re", "report", "wait", "start"],
    ]
    vocab = {piece: i for i, piece in enumerate(dict.fromkeys(pieces))}
    tokenizer = Tokenizer(models.WordPiece(vocab, unk_token="[UNK]"))
    tokenizer.normalizer = normalizer
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]", special_tokens=[("[CLS]", 2), ("[SEP]", 3)]
    )
    tokenizer.add_special_tokens(pieces[:5])
    return tokenizer


def bpe(
    texts: list[str], size: int, prefix_space: bool = False, trim: bool = True, specials: list[str] | None = None
) -> Tokenizer:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=prefix_space)
    tokenizer.post_processor = processors.RobertaProcessing(
        ("</s>", 2), ("<s>", 0), trim_offsets=trim, add_prefix_space=prefix_space
    )
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        special_tokens=specials or ["<s>", "<pad>", "</s>", "<unk>", "<mask>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def save_merges(folder: Path, texts: list[str], size: int) -> None:
    """Saves a tokenizer as the original DeBERTa's repositories have it."""
    folder.mkdir(parents=True, exist_ok=True)
    bpe(texts, size, specials=["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]"]).model.save(str(folder))


def save_sentencepiece(folder: Path, texts: list[str], size: int) -> None:
    """Saves a tokenizer as DeBERTa-v3's repositories have it, with NFKC rules for these texts alone."""
    parts = {text[i : i + n] for text in texts for i in range(len(text)) for n in (1, 2)}
    parts = {part for part in parts if len(part) == 1 or unicodedata.combining(part[1])}
    rules = {part: unicodedata.normalize("NFKC", part) for part in parts}
    rules |= dict.fromkeys("\t\n\r\x0c\u200b\u2028\ufeff\ufffd", " ") | dict.fromkeys("\x07\x0b\x1c\x7f", "")
    model = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):  # The model records the rules' path.
        lines = (
            "\t".join(" ".join(f"{ord(c):X}" for c in side) for side in rule)
            for rule in rules.items()
            if rule[0] != rule[1]
        )
        Path("rules.tsv").write_text("".join(line + "\n" for line in sorted(lines)))
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(texts),
            model_writer=model,
            normalization_rule_tsv="rules.tsv",
            vocab_size=size,
            hard_vocab_limit=False,
            character_coverage=0.98,
            num_threads=1,
            minloglevel=2,
            **{"pad_id": 0, "bos_id": 1, "eos_id": 2, "unk_id": 3},
            **{"pad_piece": "[PAD]", "bos_piece": "[CLS]", "eos_piece": "[SEP]", "unk_piece": "[UNK]"},
        )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "spm.model").write_bytes(model.getvalue())


def write_lines(path: Path, records: list[dict[str, object]]) -> None:
    """Writes a JSON list with one record a line, which keeps differences readable."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(record, separators=(",", ":")) for record in records)
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n")
