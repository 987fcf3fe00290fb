import hashlib
import itertools
import json
import sys

import pytest

from thence.spark.process import RECORDS_PER_THREAD, analyse

# Answers as thence does, but dies when a record asks: on "always", or on "once" if a file is missing.
MORTAL = """
import json, os, sys
for line in sys.stdin:
    record = json.loads(line)
    if record["text"] == "once" and not os.path.exists(sys.argv[1]):
        open(sys.argv[1], "w").close()
        os.kill(os.getpid(), 9)
    if record["text"] == "always":
        print('{"id": "half a li', end="", flush=True)
        sys.exit("fatal error: out of memory")
    print(json.dumps({"id": record.get("id"), "text": record["text"], "threads": os.environ["GOMAXPROCS"]}), flush=True)
"""


@pytest.fixture
def mortal(tmp_path):
    return [sys.executable, "-c", MORTAL, str(tmp_path / "died")]


def records(*texts):
    return [json.dumps({"id": i, "text": text}).encode() for i, text in enumerate(texts)]


def test_records_larger_than_the_pipes_do_not_deadlock(mortal):
    texts = [letter * 1_000_000 for letter in "abcdefghijklmnopqrst"]
    assert [result["text"] for result in analyse(records(*texts), mortal, threads=1)] == texts


def test_only_a_few_records_are_read_ahead(mortal):
    read = itertools.count()
    results = analyse((b'{"text": "a"}' for _ in read), mortal, threads=3)
    assert {result["threads"] for result in itertools.islice(results, 100)} == {"3"}
    results.close()
    assert next(read) <= 100 + 3 * RECORDS_PER_THREAD


def test_a_killed_process_loses_nothing(mortal):
    texts = ["a"] * 10 + ["once"] + ["b"] * 20
    results = list(analyse(records(*texts), mortal, threads=1))
    assert [(result["id"], result["text"]) for result in results] == [(str(i), text) for i, text in enumerate(texts)]


def test_a_record_that_kills_the_process_fails_alone(mortal):
    lines = records("a", "always", "b", "always")
    results = list(analyse(lines, mortal, threads=1))
    assert [result.get("text") for result in results] == ["a", None, "b", None]
    error = "the process ended with status 1: fatal error: out of memory"
    assert results[1] == {"id": "1", "error": error, "record": lines[1].decode()}


def test_a_wrong_flag_fails_the_task_and_no_record(program):
    with pytest.raises(RuntimeError, match="does not start.*status 2.*--style must be"):
        list(analyse(records("a"), [program, "timeline", "--style", "epic"], threads=1))


def test_odd_lines_keep_their_places(program):
    blank = [b"", b" \t", "\ufeff".encode(), "\u00a0\u2003".encode(), b"\x1a"]
    broken = [b"[", b"\x1f\x8b\x00", b"\xff"]
    sound = [b'{"id": 7, "text": "Zo\xeb left."}', b'{"text": "He stayed."}']
    results = list(analyse([*broken, *blank, *sound], [program, "timeline"], threads=1))
    assert [result.get("text") for result in results] == [None, None, None, "Zoë left.", "He stayed."]
    assert results[0]["error"].startswith("not valid JSON")
    assert [result["id"] for result in results[3:]] == ["7", hashlib.sha256(sound[1]).hexdigest()]
