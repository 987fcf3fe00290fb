"""Lines as a pandas DataFrame."""

import datetime
from collections.abc import Sequence
from typing import Any

try:
    import pandas
except ImportError as error:
    raise ImportError("to_pandas needs pandas: pip install pandas") from error

from thence._results import Line

# These columns are always there, though JSON leaves some out when empty. Any other field of a line follows them.
COLUMNS = {
    "when": "string",
    "earliest": "datetime64[us]",  # Nanoseconds would reach back only to 1677.
    "latest": "datetime64[us]",
    "summary": "string",
    "status": "string",
    "worth": "string",
    "until": "string",
    "attributed_to": "string",
    "date_inferred": "bool",
    "order_guessed": "bool",
    "utc_offset": "timedelta64[us]",
    "document": "string",
    "source": "string",
    "sentence": "string",
    "start": "int64",
    "end": "int64",
}


def to_frame(lines: Sequence[Line], tables: Sequence[pandas.DataFrame]) -> pandas.DataFrame:
    """The tables are those that the documents came from."""
    rows = [_row(line) for line in lines]
    names = dict.fromkeys([*COLUMNS, *(name for row in rows for name in row if name != "sources")])
    frame = pandas.DataFrame({n: pandas.Series([row.get(n) for row in rows], dtype=COLUMNS.get(n)) for n in names})
    parts = []
    for table in tables:
        places = {i: row[1] for i, line in enumerate(lines) if (row := line.document._row) and row[0] is table}
        parts.append(table.iloc[list(places.values())].set_axis(pandas.Index(list(places), dtype="int64")))
    if not parts:
        return frame
    return frame.merge(pandas.concat(parts), how="left", left_index=True, right_index=True, suffixes=("", "_input"))


def _row(line: Line) -> dict[str, Any]:
    first = line.sources[0]
    zones = [bound.tzinfo for bound in (line.earliest, line.latest) if isinstance(bound, datetime.datetime)]
    zone = next(filter(None, zones), None)
    return line.json | {
        "earliest": _clock(line.earliest, zone, datetime.time.min),
        "latest": _clock(line.latest, zone, datetime.time(23, 59, 59)),
        "utc_offset": zone.utcoffset(None) if zone else None,
        "date_inferred": line.json.get("date_inferred", False),
        "order_guessed": line.json.get("order_guessed", False),
        "document": first.document,
        "source": ", ".join(map(str, line.sources)),
        "sentence": first.sentence,
        "start": first.start,
        "end": first.end,
    }


def _clock(bound: datetime.date | None, zone: datetime.tzinfo | None, time: datetime.time) -> datetime.datetime | None:
    """A column cannot mix zones with none, so it holds clock readings. Turning them to UTC would move days."""
    if isinstance(bound, datetime.datetime):
        return bound.astimezone(zone).replace(tzinfo=None) if bound.tzinfo else bound
    return datetime.datetime.combine(bound, time) if bound else None
