#!/usr/bin/env python3
"""Write constraints.txt again after a change to pyproject.toml. Needs uv, and takes its `--upgrade`.

It then checks that every pin has a wheel for each laptop, since a director has no compiler.
"""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADER = "# Exact versions, for every platform and Python 3.11 or later. Written by: python scripts/pin.py\n"
COMPILE = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"]

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# uv's name for each platform, with the oldest macOS that must do.
PLATFORMS = {
    "x86_64-pc-windows-msvc": "",
    "aarch64-apple-darwin": "13.0",
    "x86_64-apple-darwin": "14.0",
    "x86_64-manylinux_2_28": "",
}


def write_pins(options: list[str]) -> None:
    # uv keeps the versions that the file already has. Its own header could name a package server.
    everywhere = ["--all-extras", "--universal", "--python-version", PYTHONS[0]]
    plainly = ["--no-header", "--no-annotate", "--output-file", "constraints.txt"]
    subprocess.run([*COMPILE, *everywhere, *plainly, *options], cwd=ROOT, check=True)
    pins = ROOT / "constraints.txt"
    pins.write_text(HEADER + pins.read_text(encoding="utf-8"), encoding="utf-8", newline="\n")


def missing_wheel(platform: str, python: str) -> str:
    """What uv says against installing the pins there from wheels alone, if anything."""
    target = ["--python-platform", platform, "--python-version", python]
    tried = subprocess.run(
        [*COMPILE, *target, "--constraint", "constraints.txt", "--only-binary", ":all:"],
        cwd=ROOT,
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": PLATFORMS[platform]},
        capture_output=True,
        text=True,
    )
    return f"Python {python} on {platform}: {' '.join(tried.stderr.split())}" if tried.returncode else ""


if __name__ == "__main__":
    write_pins(sys.argv[1:])
    if faults := [fault for target in product(PLATFORMS, PYTHONS) if (fault := missing_wheel(*target))]:
        sys.exit("\n".join([*faults, "Try --upgrade-package NAME, or add a marker in pyproject.toml."]))
    print(f"The pins have wheels for Python {PYTHONS[0]} to {PYTHONS[-1]} on Windows, macOS and Linux.")
