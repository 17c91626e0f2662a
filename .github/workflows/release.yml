name: Release

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installer:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      # Debian 12, because the trial makes up for what its Wine 8 lacks.
      image: python:3.11-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install the tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends nsis wine wine64 binutils-mingw-w64-x86-64 xvfb xdotool
          pip install uv
          python3 scripts/test.py --version
      - name: Build the installer
        run: .venv/bin/python scripts/windows/build_installer.py
      - name: Try it under Wine
        run: INSTALLER=$(echo dist/*.exe) python3 scripts/test.py -n0 tests/windows/try_installer.py
      - uses: actions/upload-artifact@v4
        with:
          name: installer
          path: dist/*.exe
          if-no-files-found: error

  attach:
    if: github.event_name == 'release'
    needs: installer
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: installer
      - run: gh release upload "$TAG" ./*.exe --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
