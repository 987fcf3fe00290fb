"""Compiles the program into the wheel. GOOS and GOARCH choose another system's."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The program is static, so one wheel serves every Linux. Go 1.26 needs macOS 12.
PLATFORMS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


class GoBuild(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not shutil.which("go"):
            raise SystemExit("Building Thence needs Go 1.26 on PATH. Install it, or install a wheel.")
        system, arch = self.go("env", "GOOS", "GOARCH").decode().split()
        if f"{system}/{arch}" not in PLATFORMS:
            raise SystemExit(f"There is no wheel for {system}/{arch}, only for {', '.join(PLATFORMS)}.")
        self.scratch = tempfile.TemporaryDirectory()
        folder = Path(self.root, "python/thence/bin") if version == "editable" else Path(self.scratch.name)
        program = folder / ("thence.exe" if system == "windows" else "thence")
        self.go("build", "-trimpath", "-ldflags=-s -w", "-o", str(program), "./cmd/thence")
        notices = Path(self.scratch.name, "THIRD_PARTY_NOTICES.txt")
        notices.write_bytes(self.go("run", "-trimpath", "./internal/lab/notices", GOOS="", GOARCH=""))

        if version != "editable":
            build_data["force_include"][str(program)] = f"thence/bin/{program.name}"
        card = Path(self.root, "internal/model/builtin/README.md")
        build_data["extra_metadata"] |= {str(notices): notices.name, str(card): "MODEL_CARD.md"}
        build_data |= {"pure_python": False, "tag": f"py3-none-{PLATFORMS[f'{system}/{arch}']}"}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

    def go(self, *args: str, **environment: str) -> bytes:
        return subprocess.check_output(
            ["go", *args], cwd=self.root, env=os.environ | {"CGO_ENABLED": "0"} | environment
        )
