"""The one warm process. internal/serve/worker is its other end."""

import atexit
import contextlib
import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from thence._errors import ThenceError
from thence._options import in_python_terms, spell

Json = dict[str, Any]

PACKED = Path(__file__).parent / "bin" / ("thence.exe" if os.name == "nt" else "thence")


def program() -> Path:
    path = Path(os.environ.get("THENCE_PROGRAM") or PACKED)
    if not path.is_file():
        raise ThenceError(f"there is no program at {path}: install the package with pip, or set THENCE_PROGRAM")
    return path


class Worker:
    def __init__(self) -> None:
        self.log = tempfile.TemporaryFile()  # noqa: SIM115 (see close)
        pipe = subprocess.PIPE
        # In a session of its own, it does not hear a Ctrl-C that was meant for other work.
        self.child = subprocess.Popen(
            [program(), "worker"], stdin=pipe, stdout=pipe, stderr=self.log, start_new_session=True
        )

    def exchange(self, request: bytes, receive: Callable[[Json], object]) -> str | None:
        """Returns the request's error, if it has one."""
        assert self.child.stdin and self.child.stdout
        with contextlib.suppress(OSError):  # If it has died, there is no reply either.
            self.child.stdin.write(request)
            self.child.stdin.flush()
        while (line := self.child.stdout.readline()).endswith(b"\n"):
            reply: Json = json.loads(line)
            if "done" in reply:
                return reply.get("error")
            receive(reply)
        status = self.child.wait()
        self.log.seek(0)
        said = self.log.readline().decode(errors="replace").strip()
        ending = f"was killed by signal {-status}, perhaps for lack of memory" if status < 0 else f"ended: {said}"
        raise ThenceError(f"the thence process {ending}")

    def close(self) -> None:
        self.child.kill()
        with contextlib.suppress(OSError), self.log, self.child:
            pass


_lock = threading.RLock()
_worker: Worker | None = None


def call(do: str, receive: Callable[[Json], object], **fields: object) -> None:
    """Sends a request, and gives each reply to receive as it comes."""
    global _worker
    request = spell({"do": do, "folder": os.getcwd(), **fields}).encode() + b"\n"
    with _lock:
        if _worker and _worker.child.poll() is not None:
            close()
        _worker = _worker or Worker()
        try:
            error = _worker.exchange(request, receive)
        except BaseException:  # Such as Ctrl-C: the work must stop, and its replies must not reach the next call.
            close()
            raise
    if error:
        raise ThenceError(in_python_terms(error))


def replies(do: str, **fields: object) -> list[Json]:
    received: list[Json] = []
    call(do, received.append, **fields)
    return received


@atexit.register
def close() -> None:
    """Ends the warm process, to free its memory. Results stay usable, and the next call starts another."""
    global _worker
    worker, _worker = _worker, None
    if worker:
        worker.close()


def _disown() -> None:
    global _lock, _worker
    _lock, _worker = threading.RLock(), None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
