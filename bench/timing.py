"""Times processes in turn, so that a machine's changing load falls on all alike."""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

SETTLE_SECONDS = 0.3  # for the last contender's threads to stop spinning


def peak_megabytes(process: "subprocess.Popen[str]") -> float:
    """Waits for a process, and returns its largest resident size."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {process.args!r}")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


class Worker:
    """A process that stays up, and does its work once for each line that it reads."""

    def __init__(self, *command: str | Path | int) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(list(map(str, command)), stdin=pipe, stdout=pipe, text=True)

    def once(self) -> float:
        assert self.process.stdin and self.process.stdout
        print(file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline() or sys.exit(f"failed: {self.process.args!r}"))

    def finish(self) -> float:
        assert self.process.stdin
        self.process.stdin.close()
        return peak_megabytes(self.process)


class Command:
    """A process that is timed from its start to its end."""

    def __init__(self, *command: str | Path | int) -> None:
        self.command = list(map(str, command))
        self.megabytes = 0.0

    def once(self) -> float:
        start = time.perf_counter()
        process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, text=True)
        self.megabytes = max(self.megabytes, peak_megabytes(process))
        return time.perf_counter() - start

    def finish(self) -> float:
        return self.megabytes


@dataclass
class Result:
    seconds: float  # the median
    megabytes: float


def race(rounds: int, *contenders: Worker | Command, warm_up: int = 1) -> list[Result]:
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(warm_up + rounds):
        for seconds, contender in zip(times, contenders, strict=True):
            time.sleep(SETTLE_SECONDS)
            seconds.append(contender.once())
    return [Result(statistics.median(t[warm_up:]), c.finish()) for t, c in zip(times, contenders, strict=True)]
