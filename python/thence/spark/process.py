"""Streams JSONL records through a `thence timeline` process. Nothing here needs Spark."""

import contextlib
import hashlib
import json
import os
import re
import subprocess
import tempfile
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

Result = dict[str, Any]

# Enough to keep every thread busy behind a long document.
RECORDS_PER_THREAD = 8

# Thence names a record by its line in this process's input, which means nothing to anyone else.
PLACE = re.compile(r"^stdin:\d+(: |$)")


class ProcessDied(RuntimeError):
    """The process ended while it owed an answer."""


class Process:
    """A `thence timeline` that answers each line that it is sent with one line, in order."""

    def __init__(self, command: Sequence[str], threads: int) -> None:
        self._log = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115 (see close)
        self._child = subprocess.Popen(
            [*command, "--input-format", "jsonl", "--format", "jsonl", "--quiet", "-"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | {"GOMAXPROCS": str(threads)},
        )
        assert self._child.stdin and self._child.stdout
        self._stdin, self._stdout = self._child.stdin, self._child.stdout
        # A write blocks while the process waits for us to read, so it needs a thread of its own.
        self._writer = ThreadPoolExecutor(max_workers=1)
        # A sound first record tells a fault of the set-up from one of a record. It also keeps
        # a broken first line from being taken for the start of another format.
        self.send(b'{"text": "It rained."}')
        try:
            self.receive()
        except ProcessDied as death:
            self.close()
            raise RuntimeError(f"thence does not start: {death}") from None

    def send(self, record: bytes) -> None:
        """Returns at once. If the process has died, receive says so."""
        self._writer.submit(self._stdin.write, record + b"\n")
        self._writer.submit(self._stdin.flush)

    def receive(self) -> Result:
        """Returns the answer to the oldest record that has none."""
        line = self._stdout.readline()
        if not line.endswith(b"\n"):
            raise ProcessDied(self._cause_of_death())
        result: Result = json.loads(line)
        return result

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        self._writer.shutdown(cancel_futures=True)
        with contextlib.suppress(BrokenPipeError):
            self._stdin.close()
        self._stdout.close()
        self._log.close()

    def _cause_of_death(self) -> str:
        status = self._child.wait()
        ending = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        self._log.seek(0)
        said = next((line for line in self._log if not PLACE.match(line.removeprefix("thence: "))), "")
        return f"the process {ending}: {said.strip()}".removesuffix(": ")


def analyse(lines: Iterable[bytes], command: Sequence[str], threads: int) -> Generator[Result, None, None]:
    """Yields one result for each line that is not blank, in order, holding only a few at a time.

    The command is the path of thence, "timeline" and any flags. A result is Thence's JSON with
    the id as a string, or else has "id", "error" and the "record" that failed.
    """
    records = (line for line in lines if not is_blank(line))
    owed: deque[bytes] = deque()
    while True:
        try:
            with contextlib.closing(Process(command, threads)) as process:
                while True:
                    while len(owed) < RECORDS_PER_THREAD * threads and (record := next(records, None)):
                        owed.append(record)
                        process.send(record)
                    if not owed:
                        return
                    answer = process.receive()
                    yield _completed(answer, owed.popleft())
        except ProcessDied:
            # Any of these may have been the cause, or none.
            while owed:
                yield _analyse_alone(owed.popleft(), command, threads)


def is_blank(line: bytes) -> bool:
    """Holds for every line that Thence would pass over without an answer."""
    return not re.search(r"[^\s\ufeff\x1a]", line.decode(errors="replace"))


def _analyse_alone(record: bytes, command: Sequence[str], threads: int) -> Result:
    with contextlib.closing(Process(command, threads)) as process:
        process.send(record)
        try:
            answer = process.receive()
        except ProcessDied as death:
            answer = {"id": _given_id(record), "error": str(death)}
    return _completed(answer, record)


def _given_id(record: bytes) -> object:
    try:
        return json.loads(record.decode("utf-8-sig", errors="replace")).get("id")
    except (ValueError, AttributeError, RecursionError):
        return None


def _completed(answer: Result, record: bytes) -> Result:
    unnamed = answer["id"] is None or PLACE.fullmatch(str(answer["id"]))
    answer["id"] = hashlib.sha256(record).hexdigest() if unnamed else str(answer["id"])
    if "error" in answer:
        answer["error"] = PLACE.sub("", answer["error"])
        answer["record"] = record.decode(errors="replace")
    return answer
