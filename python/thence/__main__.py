"""The `thence` command."""

import os
import subprocess
import sys

from thence._worker import program


def main() -> None:
    command = [str(program()), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    with subprocess.Popen(command) as child:  # Windows has no exec.
        while True:
            try:
                sys.exit(child.wait())
            except KeyboardInterrupt:  # The child has had it too, and is saving its work.
                continue


if __name__ == "__main__":
    main()
