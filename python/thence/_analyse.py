"""The package's three functions."""

import os
import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Unpack

from thence import _worker
from thence._errors import ThenceError, ThenceWarning
from thence._inputs import Input, Inputs, gather
from thence._options import Options, flags, in_python_terms
from thence._results import Answer, Document
from thence._timeline import Timeline
from thence._worker import Json

ADVICE = {"no_date": "; give it with date=", "date_order": "; give date_order="}


def timeline(source: Input, *, progress: bool = True, **options: Unpack[Options]) -> Timeline:
    """Says what happened, when, and in what order.

    The source is a text, a Path to a file or a folder, a record such as {"text": ..., "date": ...}, a list of
    those, or a DataFrame with a column of texts. Dates such as "last Wednesday" need date=, the day of writing.

    A document that fails gives a ThenceWarning and goes to the result's failures. If all fail, it is a ThenceError.
    """
    return _analyse(source, progress, options)


def merge(*sources: "Timeline | Input", progress: bool = True, **options: Unpack[Options]) -> Timeline:
    """Makes one chronology of timelines, or of anything that timeline takes.

    What several documents report has one line, with all their sources. All their lines are taken, whatever their view.
    """
    _check_use(options, sources)
    documents: dict[Document, None] = {}
    for source in sources:
        made = source if isinstance(source, Timeline) else _analyse(source, progress, options)
        documents |= dict.fromkeys(made.documents + made.failures)
    earlier = [source._options for source in sources if isinstance(source, Timeline)]
    return _whole(list(documents), options or next(iter(earlier), options), merged=True)


def ask(
    source: "Timeline | Input", question: str, *more: str, progress: bool = True, **options: Unpack[Options]
) -> list[Answer]:
    """Returns each document's answer to each question, such as "What happened right before the fire?"."""
    _check_use(options, [source])
    return (source if isinstance(source, Timeline) else _analyse(source, progress, options)).ask(question, *more)


def _check_use(options: Options, sources: Sequence[object]) -> None:
    if options and all(isinstance(source, Timeline) for source in sources):
        raise TypeError("a Timeline has been analysed already: give the options to timeline")


def _whole(documents: list[Document], options: Options, merged: bool) -> Timeline:
    kept: Options = {}
    if model := options.get("model"):
        kept["model"] = os.path.abspath(model)
    if order := options.get("date_order"):
        kept["date_order"] = order
    return Timeline(documents, kept, {"DateOrder": order or ""}, merged)


def _analyse(source: Input, progress: bool, options: Options) -> Timeline:
    from tqdm.auto import tqdm  # The Spark job imports this package where there is no tqdm.

    spelled, inputs = flags(options), gather(source, options)
    documents: list[Document] = []
    skipped: list[str] = []
    shape = "thence {percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]"
    with tqdm(total=1, bar_format=shape, delay=2, leave=False, disable=not progress) as bar:

        def receive(reply: Json) -> None:
            if "skipped" in reply:
                skipped.extend(reply["skipped"] or [])
                return
            if "id" in reply:
                documents.append(_document(reply, inputs, len(documents)))
            bar.set_description_str(f"{len(documents)} read", refresh=False)
            bar.update(max(0, reply["progress"] - bar.n))

        _worker.call("analyse", receive, paths=inputs.paths, records=inputs.records, flags=spelled)
    if skipped:
        message = f"files of no kind that Thence reads were skipped: {len(skipped)}, such as {skipped[0]}"
        warnings.warn(message, ThenceWarning, stacklevel=3)
    if inputs.paths and not documents:
        raise ThenceError(f"{', '.join(inputs.paths)}: no documents here")
    if len(documents) > 1 and not all(pin.get("document") for pin in options.get("pins") or []):
        raise ThenceError('there are several documents, so each of pins= must name one, as in "document": "letter.pdf"')
    _report(documents, named=inputs.paths is not None)
    return _whole(documents, options, merged=False)


def _document(reply: Json, inputs: Inputs, position: int) -> Document:
    error = in_python_terms(reply["error"]) if "error" in reply else None
    warned = {w["Code"]: w["Message"] for w in reversed(reply.get("warnings") or [])}
    row = None if inputs.columns is None else (inputs.columns, position)
    return Document(reply["id"], error, warned, reply.get("state", ""), row)


def _report(documents: list[Document], named: bool) -> None:
    """Warns once of each kind of trouble. A file's error has its name in it already."""

    def place(document: Document) -> str:
        return f"{document.id}: " if named else f"document {document.id}: " if len(documents) > 1 else ""

    if failed := [document for document in documents if document.error]:
        cause = f"{'' if named else place(failed[0])}{failed[0].error}"
        if len(failed) == len(documents):
            raise ThenceError(cause if len(failed) == 1 else f"all {len(failed)} documents failed, such as {cause}")
        message = f"{len(failed)} of {len(documents)} documents failed, and are in .failures, such as {cause}"
        warnings.warn(message, ThenceWarning, stacklevel=4)
    for code, count in Counter(code for document in documents for code in document.warnings).items():
        first = next(document for document in documents if code in document.warnings)
        others = f" ({count} documents have this warning)" if count > 1 else ""
        warnings.warn(
            f"{place(first)}{first.warnings[code]}{ADVICE.get(code, '')}{others}", ThenceWarning, stacklevel=4
        )
