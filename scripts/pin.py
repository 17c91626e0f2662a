#!/usr/bin/env python3
"""Write constraints.txt again after a change to pyproject.toml. Needs uv, and takes its `--upgrade`."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADER = "# Exact versions, for every platform and Python 3.11 or later. Written by: python scripts/pin.py\n"

if __name__ == "__main__":
    # uv keeps the versions that the file already has. Its own header could name a package server.
    compile_pins = "uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --quiet"
    plainly = "--no-header --no-annotate --output-file constraints.txt"
    command = [sys.executable, "-m", *compile_pins.split(), *plainly.split(), *sys.argv[1:]]
    subprocess.run(command, cwd=ROOT, check=True)
    pins = ROOT / "constraints.txt"
    pins.write_text(HEADER + pins.read_text(encoding="utf-8"), encoding="utf-8", newline="\n")
