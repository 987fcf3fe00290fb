"""Turns what a caller gives into paths or records."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from thence._errors import ThenceError
from thence._options import Options

if TYPE_CHECKING:
    import pandas

Item: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
Input: TypeAlias = "Item | Iterable[Item] | pandas.DataFrame"

RECORD_FIELDS = ("id", "text", "date", "events", "pins", "explain")


@dataclass(frozen=True)
class Inputs:
    paths: list[str] | None = None
    records: list[dict[str, Any]] | None = None
    columns: pandas.DataFrame | None = None  # the caller's own, with a row for each record


def gather(source: Input, options: Options) -> Inputs:
    if pandas := sys.modules.get("pandas"):  # If it is not imported, this is no DataFrame.
        if isinstance(source, pandas.Series):
            return _from_frame(source.to_frame("text"), {})
        if isinstance(source, pandas.DataFrame):
            return _from_frame(source, options)
    is_one = isinstance(source, str | bytes | os.PathLike | Mapping) or not isinstance(source, Iterable)
    items: list[Any] = [source] if is_one else list(source)  # type: ignore[arg-type]
    if items and all(isinstance(item, os.PathLike) for item in items):
        return Inputs(paths=[_path(item) for item in items])
    # To open a string would let whoever wrote a text read the caller's files.
    if items and all(map(_looks_like_path, items)):
        name = repr(items[0])
        raise ThenceError(
            f"{name} looks like a path: give Path({name}) to read it, or {{'text': {name}}} if it is text"
        )
    return Inputs(records=[_record(item, position) for position, item in enumerate(items)])


def _looks_like_path(item: object) -> bool:
    if not isinstance(item, str) or len(item) > 1000 or not re.search(r"\w", item):
        return False
    is_share = item.startswith(("//", "\\\\"))  # On Windows, to look at one is to reach another machine.
    return bool(re.fullmatch(r"\S+\.[A-Za-z]{2,5}", item)) or (not is_share and os.path.exists(item))


def _path(path: os.PathLike[str]) -> str:
    name = os.fsdecode(os.path.expanduser(path))
    os.stat(name)  # A missing file is Python's usual error, before any work is done.
    return os.path.join(".", name) if name == "-" else name


def _record(item: object, position: int) -> dict[str, Any]:
    if isinstance(item, Mapping):
        # Only NaN and NaT differ from themselves.
        given = {name: item[name] for name in RECORD_FIELDS if item.get(name) is not None}
        return {"id": position} | {k: v for k, v in given.items() if k in ("events", "pins") or v == v}
    if not isinstance(item, str):
        raise TypeError(f"give texts and dicts, or paths, or a pandas DataFrame: item {position} is {type(item)}")
    return {"id": position, "text": item}


def _from_frame(frame: pandas.DataFrame, options: Options) -> Inputs:
    def find(field: str, named: str | None = None) -> Any:
        found = [name for name in frame.columns if name == (named or field)]
        found = found or [name for name in frame.columns if str(name).strip().lower() == (named or field).lower()]
        if len(found) > 1 or (not found and (named or field == "text")):
            raise ThenceError(
                f"the DataFrame needs exactly one column {named or field!r}, and has {list(frame.columns)}: "
                f"name the right one with {field}_column="
            )
        return found[0] if found else None

    names = {
        "text": find("text", options.get("text_column")),
        "date": find("date", options.get("date_column")),
        "id": find("id", options.get("id_column")),
        "pins": find("pins"),
    }
    records: list[dict[str, Any]] = [{"id": str(label) if isinstance(label, tuple) else label} for label in frame.index]
    for field, name in names.items():
        if name is not None:
            for record, value, is_there in zip(records, frame[name], frame[name].notna(), strict=True):
                if is_there:
                    # One missing value makes floats of a column of whole numbers.
                    record[field] = int(value) if isinstance(value, float) and value.is_integer() else value
    return Inputs(records=records, columns=frame.drop(columns=names["text"]).reset_index(drop=True))
