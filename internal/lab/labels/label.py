"""Shows pool documents for labelling, checks drafts, and collects the labels. See README.md."""
from __future__ import annotations

import argparse
import functools
import gzip
import hashlib
import json
import os
import re
from collections import Counter
from pathlib import Path

from draft import Draft, Fault, Label, sentences

GENRES = ("clinical", "court", "history", "incident", "mail", "news", "short")


@functools.cache
def pool(genre: str) -> dict[str, Label]:
    with gzip.open(Path(os.environ["THENCE_DATA"], "pool", f"{genre}.jsonl.gz"), "rt") as file:
        return {record["id"]: record for record in map(json.loads, file)}


def record_of(name: str) -> Label:
    return pool(name.partition("-")[0])[name]


def written(name: str, heading: str, rows: list[str]) -> Label:
    """A short text that its draft holds, in rows that start with ">". It is only ever trained on."""
    text = "".join(row[1:].strip().replace("¶", "\n") + " " for row in rows if row.startswith(">"))
    text = re.sub(r" *\n *", "\n", text).strip()
    return {"id": name, "genre": "short", "date": heading.strip() or None, "text": text, "split": "train"}


def stand_off(record: Label) -> Label:
    return {**{key: record[key] for key in ("id", "genre", "date", "source")},
            "sha256": hashlib.sha256(record["text"].encode()).hexdigest(), "split": split_of(record)}


def split_of(record: Label) -> str:
    """A tenth is dev. Stretches of one source document share their credit and path, and so their split."""
    source = record["source"]
    mailbox = record["genre"] == "mail"  # one file holds many messages
    key = [source["path"], source["credit"], source.get("row"), source.get("lines") if mailbox else None]
    return "dev" if hashlib.sha256(json.dumps(key).encode()).digest()[0] < 26 else "train"


def show(names: list[str]) -> None:
    for record in map(record_of, names):
        text = record["text"]
        print(f"\n# {record['id']}  written {record['date'] or 'on an unknown day'}")
        for number, (start, end) in enumerate(sentences(text), 1):
            print(f"[{number}]", " ".join(text[start:end].split()))


def check(draft: Path) -> None:
    """Prints each fault, and keeps the labels of the documents that have none beside the draft."""
    kept, faults = [], 0
    for name, heading, body in re.findall(r"^# (\S+)(.*)\n((?:(?!# ).*\n)*)", draft.read_text() + "\n", re.M):
        if body.strip() == "SKIP":
            continue
        rows = list(filter(None, map(str.strip, body.splitlines())))
        is_short = name.startswith("short-")
        record = written(name, heading, rows) if is_short else record_of(name)
        labels, before = Draft(record["text"]), faults
        for row in (row for row in rows if not row.startswith(">")):
            try:
                labels.add(row)
            except Fault as fault:
                if faults == before or "there is no happening" not in str(fault):
                    print(f"{name}: {fault}\n    {row}")
                faults += 1
        try:
            if faults == before:
                kept.append({**(record if is_short else stand_off(record)), **labels.finish()})
        except Fault as fault:
            print(f"{name}: {fault}")
            faults += 1
    write(draft.with_suffix(".jsonl"), kept)
    print(f"{len(kept)} documents kept; {'mend the faults above' if faults else 'no faults'}")


def write(path: Path, records: list[Label]) -> None:
    path.write_text("".join(json.dumps(r, separators=(",", ":"), ensure_ascii=False) + "\n" for r in records))


def read(paths: list[Path]) -> dict[str, Label]:
    return {record["id"]: record for path in paths for record in map(json.loads, path.read_bytes().splitlines())}


def collect(checked: list[Path]) -> None:
    home = Path(__file__).parent / "pool"
    records = read([*home.glob("*.jsonl"), *checked])
    for genre in GENRES:
        write(home / f"{genre}.jsonl", [records[name] for name in sorted(records) if name.startswith(genre)])
    print(len(records), "documents:", dict(Counter(r["genre"] for r in records.values())))


def agree(second: Path) -> None:
    """How far a second labelling agrees with the collected one. Happenings match if they share a mention."""
    first = read(list((Path(__file__).parent / "pool").glob("*.jsonl")))
    same: Counter[str] = Counter()
    total: Counter[str] = Counter()

    def count(name: str, agreed: bool) -> None:
        same[name] += agreed
        total[name] += 1

    def words(h: Label, text: str) -> set[str]:
        return {w for piece in h["line"] for w in text[slice(*piece.get("at") or piece["name"])].lower().split()}

    for name, other in read([second]).items():
        text = record_of(name)["text"]
        for ours, theirs in ((first[name], other), (other, first[name])):
            for a in ours["happenings"]:
                b = next((b for b in theirs["happenings"] if any(at in b["at"] for at in a["at"])), None)
                count("a happening is in both", b is not None)
                if a["key"]:
                    count("a key happening is in both", b is not None)
                if b is None:
                    continue
                count("same worth", a["key"] == b["key"])
                count("same status", a.get("status") == b.get("status"))
                if "on" in a:
                    count("same date, where one gives `on`", a["on"] == b.get("on"))
                for word in words(a, text):
                    count("a line's word is in both", word in words(b, text))
    for name in total:
        print(f"{name}: {100 * same[name] / total[name]:.0f}% of {total[name]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=("show", "check", "collect", "agree"))
    parser.add_argument("names", nargs="+", help="ids to show, or files")
    arguments = parser.parse_args()
    paths = [Path(name) for name in arguments.names]
    match arguments.command:
        case "show":
            show(arguments.names)
        case "check":
            check(paths[0])
        case "collect":
            collect(paths)
        case "agree":
            agree(paths[0])


if __name__ == "__main__":
    main()
