from __future__ import annotations

import base64
import html
import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, overload

from thence import _worker
from thence._options import Moment, Options, Worth, flags, text
from thence._results import Answer, Document, Line, read_line
from thence._worker import Json

if TYPE_CHECKING:
    import pandas

# The most lines that a notebook or a prompt shows unasked.
PREVIEW = 60


class Timeline(Sequence[Line]):
    """The lines of some documents: each document's in turn or, once merged, all in one order."""

    def __init__(self, documents: list[Document], options: Options, view: Json, merged: bool) -> None:
        """Only `timeline` and `merge` make one."""
        self.documents = [document for document in documents if not document.error]
        self.failures = [document for document in documents if document.error]
        self._options, self._view, self._merged = options, view, merged

    def where(
        self,
        *,
        about: str | Iterable[str] | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        worth: Worth | None = None,
    ) -> Timeline:
        """Returns another view of the same documents, and analyses nothing again.

        about keeps what concerns any of those people or things. since and until are a year, a month, a day or a
        moment, and are included. worth is the least that is kept: "key" gives the fewest lines, and "minor" all.
        A setting that is not given stays as it was.
        """
        view = self._view | {name: text(value) for name, value in {"From": since, "To": until}.items() if value}
        if about is not None:
            view["About"] = [about] if isinstance(about, str) else list(about)
        if worth is not None:
            view["Worth"] = worth
        _worker.replies("lines", view=view)  # A wrong setting is an error here, and not when the lines are first used.
        return Timeline(self.documents + self.failures, self._options, view, self._merged)

    def ask(self, question: str, *more: str) -> list[Answer]:
        """Returns each document's answer to each question, in that order. The view does not narrow them."""
        model = flags({"model": self._options.get("model")})
        replies = _worker.replies("ask", states=self._states(), questions=[question, *more], flags=model)
        return [
            Answer(answer["question"], answer["answer"], answer["kind"], document, answer)
            for document, reply in zip(self.documents, replies, strict=True)
            for answer in reply["answers"]
        ]

    def to_pandas(self) -> pandas.DataFrame:
        """Returns a row for each line, with the other columns of any DataFrame that it came from."""
        from thence._frame import to_frame

        tables = {id(document._row[0]): document._row[0] for document in self.documents if document._row}
        return to_frame(self._lines, list(tables.values()))

    def render(self, format: str = "text") -> str:
        """Returns what `thence timeline --format` prints, such as "markdown", "csv", "html" or "ics"."""
        reply = self._write(format)
        if "text" not in reply:
            raise ValueError(f"the format {format} is no text: use save")
        return str(reply["text"])

    def save(self, path: str | os.PathLike[str], format: str) -> None:
        """Writes a "docx" or "xlsx" file, or what render returns, in UTF-8 and with its own line endings."""
        reply = self._write(format)
        data = reply["text"].encode() if "text" in reply else base64.b64decode(reply["base64"])
        with open(path, "wb") as file:
            file.write(data)

    def _write(self, format: str) -> Json:
        (reply,) = _worker.replies("write", states=self._states(), view=self._view, merge=self._merged, format=format)
        return reply

    def _states(self) -> list[str]:
        return [document._state for document in self.documents]

    @cached_property
    def _lines(self) -> list[Line]:
        replies = _worker.replies("lines", states=self._states(), view=self._view, merge=self._merged)
        return [read_line(reply["line"], reply["places"], self.documents[reply["document"]]) for reply in replies]

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> list[Line]: ...
    def __getitem__(self, index: int | slice) -> Line | list[Line]:
        return self._lines[index]

    def __len__(self) -> int:
        return len(self._lines)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def __repr__(self) -> str:
        if 0 < len(self) <= PREVIEW:
            return str(self)
        return f"<Timeline: {len(self)} lines, {len(self.documents)} documents>"

    def _is_drawn(self) -> bool:
        return 0 < len(self) <= PREVIEW and (self._merged or len(self.documents) == 1)

    def _repr_svg_(self) -> str | None:
        return self.render("svg") if self._is_drawn() else None

    def _repr_html_(self) -> str | None:
        """A table stands in where a drawing would be too long, or would mix documents."""
        if self._is_drawn():
            return None
        rows = [("when", "summary", "status", "source")]
        rows += [(line.when, line.summary, line.status, str(line.sources[0])) for line in self[:PREVIEW]]
        cells = ("".join(f'<td style="text-align:left">{html.escape(cell)}</td>' for cell in row) for row in rows)
        # The classes keep a notebook from setting the words between two dollar signs as mathematics.
        table = f'<table class="tex2jax_ignore mathjax_ignore"><tr>{"</tr><tr>".join(cells)}</tr></table>'
        return f"{table}<p>{len(rows) - 1} of {len(self)} lines</p>"
