"""Turns a draft, as guide.md describes it, into stand-off labels, and says what is wrong with it."""
from __future__ import annotations

import datetime
import re
from dataclasses import dataclass
from typing import Any

Span = tuple[int, int]
Label = dict[str, Any]

LONGEST_LINE = 25
STATUSES = ("ongoing", "future", "negated", "hypothetical")
KINDS = ("date", "yes", "no", "events", "duration", "unknown")
WORD = re.compile(r"[^\W_]+|[$£€%]")
DATE = re.compile(r"(\d{4}|XXXX)(?:-(\d\d|XX)(?:-(\d\d|XX)(?:T(\d\d):(\d\d))?)?)?")
CONTACT = re.compile(r"\S+@\S+\.\w|\d{3}[-. )]+\d{3}[-. ]\d{4}")
ABBREVIATION = re.compile(
    r"(?:\b[A-Z]|\b(?:Mrs?|Ms|Dr|St|No|no|nos|v|vs|Inc|Co|Corp|Ltd|Sen|Rep|Gov|Gen|Lt|Col|Jr|Fig|Jan|Feb|Aug|Sept|Oct|Nov|Dec)"
    r"|\.[a-z]|^\s*\d+)\.$")
BREAK = re.compile(r"(?<=[.!?])[\"”’')]*\s+(?=[\"“‘(\[]?[A-Z0-9])"
                   r"|\n\s*\n(?=\s*[^a-z\s])|\n(?=\s*(?:[-*#|>•]|\d+[:./-]))")


class Fault(Exception):
    """A row of a draft that breaks the guide."""


def sentences(text: str) -> list[Span]:
    """Rough sentences. They only give a draft its numbers, and are no part of the labels."""
    spans, start = [], 0
    for gap in BREAK.finditer(text):
        before = text[start:gap.start()]
        if WORD.search(before) and not ABBREVIATION.search(before):
            spans.append((start, gap.end()))
            start = gap.end()
    return [*spans, (start, len(text))]


@dataclass(frozen=True)
class Word:
    """A word of a draft's line. `name` stands in its place, or is added if there is no `text`."""

    text: str
    must: bool = False
    name: str = ""


def words_of(marked: str) -> list[Word]:
    return [Word(word, chunk.lstrip("\"“(").startswith("*") and i == 0 or f"*{word}" in chunk)
            for chunk in marked.split() for i, word in enumerate(WORD.findall(chunk))]


def line_words(line: str) -> list[Word]:
    words: list[Word] = []
    for i, part in enumerate(re.split(r"\{(.*?)\}", line)):
        if i % 2 == 0:
            words += words_of(part)
        else:
            replaced, _, name = part.rpartition(">")
            words += [Word(word.text, name=name) for word in words_of(replaced)] or [Word("", name=name)]
    return words


def align(wanted: list[str], found: list[re.Match[str]], heads: list[Span]) -> list[int] | None:
    """Where the wanted words stand, in order: through a head if possible, and then in the fewest and closest pieces."""
    paths: dict[int, tuple[float, list[int]]] = {-1: (0, [])}
    for word in wanted:
        longer = {}
        for at, match in enumerate(found):
            if match[0].lower() != word.lower():
                continue
            gain = 100 if match.span() in heads else 0
            ways = [(cost - gain + (0 if last in (-1, at - 1) else 1 + (at - last) / 100), [*path, at])
                    for last, (cost, path) in paths.items() if last < at]
            if ways:
                longer[at] = min(ways)
        if not longer:
            return None
        paths = longer
    return min(paths.values())[1]


def checked_date(value: str) -> str:
    parts = DATE.fullmatch(value)
    if not parts:
        raise Fault(f"{value!r} is not a date")
    year, month, day, hour, minute = (int(p) if p and p.isdigit() else None for p in parts.groups())
    try:
        datetime.datetime(year or 2000, month or 1, day or 1, hour or 0, minute or 0)
    except ValueError as error:
        raise Fault(f"{value!r}: {error}") from error
    return value


def when(field: str) -> Label:
    value, _, how = field.partition(" ")
    if value == "-":
        return {}
    if ".." in value:
        low, high = value.split("..", 1)
        if low and high and low[:len(high)] > high:
            raise Fault(f"the bounds {value} are reversed")
        return {name: checked_date(end) for name, end in (("from", low), ("to", high)) if end}
    if how not in ("s", "c"):
        raise Fault(f"{value} needs s or c after it")
    known = {"how": "stated" if how == "s" else "context"}
    if offset := re.fullmatch(r"@(\d+)([+-]\d+)", value):
        return {"offset": {"from": int(offset[1]), "days": int(offset[2])}, **known}
    return {"on": checked_date(value), **known}


class Draft:
    """The labels of one text, as its rows are added."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.sentences = sentences(text)
        self.words = list(WORD.finditer(text))
        self.happenings: list[Label] = []
        self.order: list[list[int]] = []
        self.questions: list[Label] = []

    def add(self, row: str) -> None:
        if row.startswith("O "):
            self.order.append(self.ids(row.split()[1:]))
        elif row.startswith("Q "):
            self.questions.append(self.question(row))
        else:
            self.happenings.append(self.happening(row))

    def finish(self) -> Label:
        """The labels, once what rows say of one another is checked."""
        by_id = {h["id"]: h for h in self.happenings}
        self.ids([str(h["offset"]["from"]) for h in self.happenings if "offset" in h])
        for chain in self.order:
            dated = [(i, by_id[i]["on"]) for i in chain if "X" not in by_id[i].get("on", "X")]
            for (a, first), (b, second) in zip(dated, dated[1:], strict=False):
                if first[:len(second)] > second:
                    raise Fault(f"the order puts {a} ({first}) before {b} ({second})")
        return {"happenings": self.happenings, "order": self.order, "questions": self.questions}

    def ids(self, names: list[str]) -> list[int]:
        known = {str(h["id"]) for h in self.happenings}
        if unknown := [name for name in names if name not in known]:
            raise Fault(f"there is no happening {unknown[0]}")
        return [int(name) for name in names]

    def words_in(self, first: int, last: int) -> list[re.Match[str]]:
        start, end = self.sentences[max(first, 1) - 1][0], self.sentences[min(last, len(self.sentences)) - 1][1]
        return [word for word in self.words if start <= word.start() < end]

    def places(self, mention: str) -> tuple[int, list[Span]]:
        """The sentence of `7:filed`, and the words that it may mean."""
        parts = re.fullmatch(r"(\d+):(.+?)(?:#(\d+))?", mention)
        if not parts or not WORD.search(parts[2]) or not 1 <= int(parts[1]) <= len(self.sentences):
            raise Fault(f"{mention!r} is not sentence:word")
        number, head = int(parts[1]), max(WORD.findall(parts[2]), key=len).lower()
        spans = [word.span() for word in self.words_in(number, number) if word[0].lower() == head]
        if parts[3]:
            spans = spans[int(parts[3]) - 1:int(parts[3])]
        if not spans:
            raise Fault(f"sentence {number} has no {mention.partition(':')[2]!r}")
        return number, spans

    def happening(self, row: str) -> Label:
        fields = [field.strip() for field in row.split(" | ")]
        start = re.fullmatch(rf"(\d+) ([Km])(?: ({'|'.join(STATUSES)}))? (.+)", fields[0])
        if not start or len(fields) not in (3, 4):
            raise Fault("this is not: id worth [status] mentions | date | line [| by source]")
        if any(h["id"] == int(start[1]) for h in self.happenings):
            raise Fault("the id is used twice")
        (sentence, heads), *others = (self.places(mention) for mention in start[4].split())
        head, line, must = self.line(fields[2], sentence, heads)
        label = {"id": int(start[1]), "key": start[2] == "K",
                 "at": list(dict.fromkeys([head, *(spans[0] for _, spans in others)])),
                 **when(fields[1]), "line": line, "must": must}
        if start[3]:
            label["status"] = start[3]
        if len(fields) == 4:
            label["by"] = self.places(fields[3].removeprefix("by ").split()[0])[1][0]
        return label

    def line(self, marked: str, sentence: int, heads: list[Span]) -> tuple[Span, list[Label], list[Span]]:
        """The mention that a line tells, its pieces, and the words that it must have."""
        words = line_words(marked)
        if len(re.sub(r"\{[^}]*>", "", marked).split()) > LONGEST_LINE:
            raise Fault(f"the line has over {LONGEST_LINE} words")
        wanted = [word.text for word in words if word.text]
        for reach in (0, 1, 2):  # the rough sentences are sometimes cut too soon
            found = self.words_in(sentence - reach, sentence + reach)
            if path := align(wanted, found, heads):
                break
        else:
            own = self.words_in(sentence, sentence)
            stuck = next((w for i, w in enumerate(wanted) if not align(wanted[:i + 1], own, heads)), "")
            raise Fault(f"the line leaves the words of sentence {sentence}, or their order, at {stuck!r}")
        head = next((found[at].span() for at in path if found[at].span() in heads), None)
        if not head:
            raise Fault("the line lacks its first mention")

        pieces: list[Label] = []
        must: list[Span] = []
        places, last, last_name = iter(path), -2, ""
        for word in words:
            at = next(places) if word.text else -2
            if at == last + 1 and word.name == last_name:
                piece = pieces[-1]["for" if word.name else "at"]
                piece[1] = found[at].end()
            elif word.name:
                name, needed = self.name(word.name, head)
                pieces.append({"name": name, **({"for": list(found[at].span())} if word.text else {})})
                must += needed
            else:
                pieces.append({"at": list(found[at].span())})
            if word.must:
                must.append(found[at].span())
            last, last_name = at, word.name
        return head, pieces, must

    def name(self, marked: str, near: Span) -> tuple[Span, list[Span]]:
        """The nearest place where a name stands whole, looking back first, and its starred words."""
        words = words_of(marked)
        wanted = [word.text.lower() for word in words]
        lower = [word[0].lower() for word in self.words]
        size = len(wanted)
        runs = [self.words[i:i + size] for i in range(len(lower)) if wanted and lower[i:i + size] == wanted]
        if not runs:
            raise Fault(f"the text does not have {marked!r} in just those words")
        run = min(runs, key=lambda r: (r[0].start() > near[0], abs(r[0].start() - near[0])))
        return (run[0].start(), run[-1].end()), [m.span() for m, word in zip(run, words, strict=True) if word.must]

    def question(self, row: str) -> Label:
        start, _, marked = row.partition(" | ")
        kind, *ids = start.split()[1:] or [""]
        if kind not in KINDS or not marked or (kind in ("date", "events", "duration") and not ids):
            raise Fault("this is not: Q kind [ids] | question")
        if CONTACT.search(marked):
            raise Fault("the question has an address or a telephone number")
        text, names = "", []
        for i, part in enumerate(re.split(r"\[([^\]]*\|[^\]]*)\]", marked.strip())):
            if i % 2:
                part, _, target = part.rpartition("|")
                names.append({"at": (len(text), len(text) + len(part)),
                              **({} if target == "-" else {"id": self.ids([target])[0]})})
            text += part
        return {"q": text, "kind": kind, "ids": self.ids(ids), "names": names}
