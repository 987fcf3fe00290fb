import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def thence(tmp_path_factory):
    """The path of a binary built from this checkout."""
    binary = str(tmp_path_factory.mktemp("bin") / "thence")
    subprocess.run(["go", "build", "-o", binary, "./cmd/thence"], cwd=Path(__file__).parent.parent, check=True)
    return binary
