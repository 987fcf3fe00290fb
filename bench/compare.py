"""The benchmarks of bench/run. docs/performance.md explains each."""

import csv
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

from timing import Command, Worker, race

SMALL = "sentence-transformers/all-MiniLM-L12-v2"
BASE = "FacebookAI/roberta-base"
TINY = "sentence-transformers/all-MiniLM-L6-v2"
WIDTHS = {SMALL: 384, BASE: 768}  # both have 12 layers
SEQUENCES, LENGTH = 8, 128
TOKENS = SEQUENCES * LENGTH
TOKENS_PER_WORD = 1.3

WORK = Path(sys.argv[1])
PEER = (sys.executable, Path(__file__).with_name("peers.py"))


def data() -> Path:
    return Path(os.environ.get("THENCE_DATA") or sys.exit("this part needs corpora: set THENCE_DATA"))


@cache
def ceilings() -> dict[str, float]:
    """Operations a second, by type, of the multiplying loop alone on cached operands: the best of several tries."""
    command = ["go", "test", "./internal/nn/kernel", "-run=^$", "-bench=Ceiling", "-benchtime=0.5s", "-count=5"]
    found = re.findall(r"Ceiling/([a-z0-9]+).* ([\d.]+) GOPS", subprocess.check_output(command, text=True))
    best = {kind: max(float(rate) for k, rate in found if k == kind) for kind, _ in found}
    print(f"matrix-multiply ceiling: {best['float32']:.0f} GFLOPS in float32, {best['int8']:.0f} GOPS in int8")
    return {kind: rate * 1e9 for kind, rate in best.items()}


def share(model: str, kind: str, passes: int, seconds: float) -> str:
    """How much of the ceiling goes into the encoder's weight products."""
    operations = passes * TOKENS * 12 * 2 * 12 * WIDTHS[model] ** 2
    return f"{operations / seconds / ceilings()[kind]:.0%} of the ceiling"


def onnx_runtime(model: str) -> Worker:
    path = WORK / (model.split("/")[1] + ".onnx")
    if not path.exists():
        subprocess.run([sys.executable, Path(__file__).with_name("export.py"), model, path], check=True)
    return Worker(*PEER, "int8", path, SEQUENCES, LENGTH)


def news_text() -> str:
    with (data() / "wikinews/wikinews_2019.csv").open(encoding="utf-8") as file:
        return "\n\n".join(row["text"] for row in csv.DictReader(file))


def article(words: int) -> Path:
    """One document of that many words of Wikinews."""
    news = news_text()
    path = WORK / f"news-{words}.txt"
    path.write_text(news[: list(re.finditer(r"\S+", news))[words - 1].end()], encoding="utf-8")
    return path


def tome(size: int) -> Path:
    """One document of nearly that many bytes: Wikinews, over and over."""
    news = (news_text() + "\n\n").encode()
    whole = (news * (size // len(news) + 1))[:size]
    path = WORK / f"news-{size}-bytes.txt"
    path.write_bytes(whole[: whole.rindex(b" ")])
    return path


def thence(command: str, words: int | Path, *flags: str) -> Command:
    text = words if isinstance(words, Path) else article(words)
    return Command(WORK / "thence", command, text, "--date", "2019-12-31", "--format", "json", *flags)


def timeline(words: int) -> Command:
    return thence("timeline", words)


def train() -> None:
    ceilings()
    for model in (SMALL, BASE):
        task = ("train", model, SEQUENCES, LENGTH)
        ours, theirs = race(7, Worker(WORK / "worker", *task), Worker(*PEER, *task), warm_up=2)
        print(
            f"float32 training step, {model}: {TOKENS / ours.seconds:.0f} tokens/s in {ours.megabytes:.0f} MB"
            f" ({share(model, 'float32', 3, ours.seconds)}); PyTorch {TOKENS / theirs.seconds:.0f}"
            f" in {theirs.megabytes:.0f} MB; ratio {theirs.seconds / ours.seconds:.2f}"
        )


def int8() -> None:
    ceilings()
    for model in (SMALL, BASE):
        peer = onnx_runtime(model)
        ours, theirs = race(21, Worker(WORK / "worker", "int8", model, SEQUENCES, LENGTH), peer, warm_up=2)
        print(
            f"int8 forward, {model}: {TOKENS / ours.seconds:.0f} tokens/s ({share(model, 'int8', 1, ours.seconds)});"
            f" ONNX Runtime {TOKENS / theirs.seconds:.0f}; ratio {theirs.seconds / ours.seconds:.2f}"
        )


def whole() -> None:
    ours, theirs = race(11, timeline(10_000), onnx_runtime(TINY), warm_up=2)
    our_rate, their_rate = 10_000 / ours.seconds, TOKENS / TOKENS_PER_WORD / theirs.seconds
    print(
        f"timeline of 10,000 words: {our_rate:.0f} words/s; ONNX Runtime on {TINY} alone {their_rate:.0f};"
        f" ratio {our_rate / their_rate:.2f}"
    )


def start() -> None:
    load = f"import transformers; transformers.AutoModel.from_pretrained('{SMALL}')"
    subprocess.run([sys.executable, "-c", load], check=True)  # so that the timed runs need no network
    ours, theirs = race(5, timeline(300), Command("env", "HF_HUB_OFFLINE=1", sys.executable, "-c", load))
    print(
        f"start to timeline of 300 words: {ours.seconds:.3f} s; Python loading the encoder {theirs.seconds:.2f} s;"
        f" ratio {ours.seconds / theirs.seconds:.3f}"
    )


def long() -> None:
    large, small = race(3, timeline(50_000), timeline(5_000))
    print(
        f"50,000 words: {large.seconds:.2f} s in {large.megabytes:.0f} MB; 5,000 words {small.seconds:.2f} s;"
        f" ratio {large.seconds / small.seconds:.1f}"
    )


def longest() -> None:
    """A text at the default limit of size."""
    text = tome(10_000_000)
    (ours,) = race(1, thence("timeline", text, "--quiet"), warm_up=0)
    words = len(text.read_bytes().split())
    print(f"10 MB: {ours.seconds:.0f} s in {ours.megabytes:.0f} MB; {words / ours.seconds:.0f} words/s")


def ask() -> None:
    """What one question costs on a text that has been analysed."""
    for words in (1_000, 10_000, 50_000):
        print(f"a question on {words} words:", flush=True)
        subprocess.run([WORK / "worker", "ask", article(words)], check=True)


def correct() -> None:
    """A new date for a line on the page, from the key to the screen. It needs Chromium."""
    command = ["go", "test", "./internal/page", "-run=^$", "-bench=Correction", "-benchtime=11x"]
    output = subprocess.check_output([*command, f"-text={article(10_000).resolve()}"], text=True)
    found = re.findall(r"Correction/(\d+)\S*\s+\d+\s+(\S+) s/correction", output)
    for documents, seconds in found or sys.exit("this part needs Chromium on the PATH"):
        print(f"a correction on the page, 10,000 words in {documents} document(s): {float(seconds):.2f} s")


def epoch() -> None:
    """Our whole epoch. It has far fewer updates than the paper's, so it has no peer."""
    out = WORK / "epoch"
    recipe = Path(__file__).with_name("epoch.toml")
    subprocess.run(["rm", "-rf", out], check=True)
    (ours,) = race(1, Command(WORK / "thence", "train", recipe, "--data", data(), "--out", out), warm_up=0)
    print(f"MulCo epoch on TDDAuto: {ours.seconds:.0f} s")


PARTS = {
    "train": train,
    "int8": int8,
    "timeline": whole,
    "start": start,
    "long": long,
    "longest": longest,
    "ask": ask,
    "correct": correct,
    "epoch": epoch,
}

if __name__ == "__main__":
    os.environ |= {"TRANSFORMERS_VERBOSITY": "error", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
    if unknown := set(sys.argv[2:]) - set(PARTS):
        sys.exit(f"no part is called {min(unknown)}: choose from {', '.join(PARTS)}")
    print(f"threads: {os.environ['GOMAXPROCS']}")
    for part in sys.argv[2:] or PARTS:
        PARTS[part]()
        sys.stdout.flush()
