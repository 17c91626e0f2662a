import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts import bootstrap
from tests.support.product import ROOT


def test_every_dependency_has_an_exact_version_that_suits_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = (ROOT / "constraints.txt").read_text(encoding="utf-8")
    pins = [Requirement(line) for line in text.splitlines() if not line.startswith("#")]
    versions = {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in pins}

    assert "://" not in text
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            version = versions.get(canonicalize_name(wanted.name))
            assert version, f"{wanted} has no pin: run scripts/pin.py"
            assert version in wanted.specifier


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """What pip is asked to install in a checkout at `tmp_path`, whose .venv works."""
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_text("")
    asked = []
    monkeypatch.setattr(bootstrap, "ROOT", tmp_path)
    monkeypatch.setattr(bootstrap, "PYTHON", tmp_path)
    monkeypatch.setattr(bootstrap, "_RECORD", tmp_path / "record")
    monkeypatch.setattr(bootstrap, "_venv_runs", lambda code: True)
    monkeypatch.setattr(subprocess, "call", lambda command, cwd: asked.append(command[-1]))
    return asked


def test_pip_runs_only_when_something_changed(installs, tmp_path):
    for extra in ("", "", "dev", "dev", ""):
        bootstrap.install(extra)
    assert installs == [".", ".[dev]"]

    (tmp_path / "constraints.txt").write_text("django==5.2")
    bootstrap.install()
    assert installs == [".", ".[dev]", ".[dev]"]


def test_a_failed_install_is_tried_again(installs, monkeypatch):
    with monkeypatch.context() as offline:
        offline.setattr(subprocess, "call", lambda command, cwd: 1)
        with pytest.raises(SystemExit, match="internet connection"):
            bootstrap.install()

    bootstrap.install()
    assert installs == ["."]


def test_an_old_python_is_told_so(installs, monkeypatch):
    monkeypatch.setattr(bootstrap, "_OLDEST_PYTHON", (3, sys.version_info.minor + 1))

    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later"):
        bootstrap.install()
    assert installs == []
