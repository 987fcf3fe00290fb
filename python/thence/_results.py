"""The parts of a result. Each keeps the JSON that it was made from, which docs/output.md describes."""

from __future__ import annotations

import datetime
import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from thence import _worker
from thence._worker import Json

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, eq=False)
class Document:
    """One text that was analysed, or that failed."""

    id: str
    error: str | None
    warnings: dict[str, str]
    """The first message for each code, such as "no_date"."""
    _state: str = field(repr=False)
    _row: tuple[pandas.DataFrame, int] | None = field(repr=False)

    def to_dict(self) -> Json:
        """Returns the document's JSON, with its text, events, times and relations."""
        if self.error:
            return {"id": self.id, "error": self.error}
        (reply,) = _worker.replies("write", states=[self._state], format="jsonl")
        whole: Json = json.loads(reply["text"])
        return whole


@dataclass(frozen=True)
class Source:
    """Where a document tells of a line. The offsets index its text."""

    document: str
    sentence: str
    start: int
    end: int
    place: str
    """Where a person finds it in the file, such as "line 3" or "p. 2"."""
    author: str = ""
    date: str = ""
    """Who wrote the sentence and when, in ISO 8601, as far as that is known."""

    def __str__(self) -> str:
        return f"{self.document} {self.place}"


@dataclass(frozen=True)
class Line:
    """One happening. Its start lies from earliest to latest, both included; None is no bound."""

    when: str
    summary: str
    status: str
    worth: str
    earliest: datetime.date | None = field(repr=False)
    latest: datetime.date | None = field(repr=False)
    sources: list[Source] = field(repr=False)
    document: Document = field(repr=False, compare=False)
    """That of the first source."""
    json: Json = field(repr=False)
    """Every field, such as "attributed_to" and "date_inferred"."""


@dataclass(frozen=True)
class Answer:
    """What one document says to one question."""

    question: str
    text: str
    kind: str
    """One of "events", "date", "yes", "no" and "unknown"."""
    document: Document = field(repr=False, compare=False)
    json: Json = field(repr=False)
    """Every field, such as the "events" that it rests on, with their sentences."""

    def __str__(self) -> str:
        return self.text


def read_line(line: Json, places: list[str], document: Document) -> Line:
    sources = [
        Source(
            source["document"],
            source["sentence"],
            source["start"],
            source["end"],
            place,
            source.get("author", ""),
            source.get("date", ""),
        )
        for source, place in zip(line["sources"], places, strict=True)
    ]
    earliest, latest = _moment(line["earliest"]), _moment(line["latest"])
    return Line(line["when"], line["summary"], line["status"], line["worth"], earliest, latest, sources, document, line)


def _moment(iso: str | None) -> datetime.date | None:
    """Returns a datetime if there is a clock, and a date if not."""
    if not iso or iso.startswith("0000"):  # Python has no year before 1.
        return None
    day = datetime.date.fromisoformat(iso[:10])
    try:
        return datetime.datetime.fromisoformat(iso) if "T" in iso else day
    except ValueError:  # 24:00 and leap seconds are within their day.
        return day
