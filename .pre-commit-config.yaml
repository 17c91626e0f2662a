# The tools come from .venv, so that they are the versions that CI uses. `python3 scripts/test.py` makes it.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: Style
        entry: .venv/bin/ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: Formatting
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: Types
        entry: .venv/bin/mypy
        language: system
        types_or: [python, toml]
        pass_filenames: false
      - id: lint-imports
        name: Layers
        entry: .venv/bin/lint-imports
        language: system
        types_or: [python, toml]
        pass_filenames: false
