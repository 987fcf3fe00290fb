import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    """The path of a binary built from this checkout."""
    if given := os.environ.get("THENCE_PROGRAM"):
        return given
    binary = str(tmp_path_factory.mktemp("bin") / "thence")
    subprocess.run(["go", "build", "-o", binary, "./cmd/thence"], cwd=Path(__file__).parents[2], check=True)
    return binary
