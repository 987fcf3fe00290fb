"""Keyword arguments, and how they are spelled for the program."""

import datetime
import json
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

Worth = Literal["key", "notable", "minor"]
Moment = str | int | datetime.date


class Options(TypedDict, total=False):
    """Each is the flag of `thence timeline` that has its name. None is the same as leaving one out."""

    date: str | datetime.date | None
    date_order: Literal["dmy", "mdy"] | None
    zone: str | None
    style: Literal["news", "narrative"] | None
    pins: Sequence[Mapping[str, Any]] | None
    explain: bool | None
    model: str | os.PathLike[str] | None
    text_column: str | None
    date_column: str | None
    id_column: str | None
    input_format: str | None
    encoding: str | None
    max_text_size: int | str | None
    max_file_size: int | str | None
    max_nesting: int | None
    max_events: int | None
    max_sentence_words: int | None


def flags(options: Mapping[str, object]) -> list[str]:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no option {min(unknown)!r}: choose from {', '.join(Options.__annotations__)}")
    return [
        f"--{name.replace('_', '-')}={spell(value) if name == 'pins' else text(value)}"
        for name, value in options.items()
        if value is not None
    ]


def text(value: object) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def spell(value: object) -> str:
    """Returns one line of JSON."""
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except ValueError as error:
        raise TypeError(f"Thence cannot be given this: {error}") from None


def _plain(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, bytes | os.PathLike):
        raise TypeError(f"a record or a row must hold text, not {type(value).__name__}")
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    return text(value)  # such as a date, or a UUID for an id


def in_python_terms(message: str) -> str:
    """Names keyword arguments where a message names flags."""

    def keyword(flag: re.Match[str]) -> str:
        name = flag[1].replace("-", "_")
        return f"{name}=" if name in Options.__annotations__ else flag[0]

    return re.sub(r"--([a-z-]+)", keyword, message).replace("=: ", ": ").replace("= must", " must")
