"""Counts the hard cases of time expressions that HeidelTime gets right, as news.

Usage: python bench/heideltime_cases.py < internal/read/timex/testdata/times.jsonl
A case is right if it has exactly the expected types and values. It needs what heideltime.py needs.
"""

import contextlib
import json
import re
import sys
import tempfile
from typing import Any

from heideltime import find_times


def meanings(times: list[dict[str, Any]]) -> list[tuple[str, str]]:
    """A decade may be 195 or 195X, and a time or a zone may leave out a last :00."""
    optional = r"(?<=^\d{3})X$|(?<=T\d\d:\d\d):00$|(?<=[+-]\d\d):00$"
    return [(t["type"], re.sub(optional, "", t["value"])) for t in times]


def main() -> None:
    cases = [json.loads(line) for line in sys.stdin]
    right = 0
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for case in cases:
            want, got = meanings(case["expect"]), meanings(find_times(case["text"], case["dct"], "news"))
            right += got == want
            if got != want:
                print(f"{case['id']}: want {want}, got {got}")
    print(f"{right} of {len(cases)}")


if __name__ == "__main__":
    main()
