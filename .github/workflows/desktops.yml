# Linux is covered by .ci/run.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -c constraints.txt -e ".[dev]"
      - run: python -m playwright install chromium
      - run: python -m pytest -q -n auto
        env:
          PYTHONUTF8: "1" # the tests write their files in the default encoding

  newcomer:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, launcher: ./start.bat, simulator: true }
          - { os: macos-latest, launcher: ./start.command, simulator: true }
          - { os: macos-15-intel, launcher: ./start.command, simulator: false }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: echo show | ${{ matrix.launcher }} play --sample
      - run: ${{ matrix.launcher }} odds --party fighter:1 --foes orc
      - if: matrix.simulator
        run: ${{ matrix.launcher }} simulate --party fighter:1 --foes orc
      - if: ${{ !matrix.simulator }}
        run: (${{ matrix.launcher }} simulate --party fighter:1 --foes orc 2>&1 || true) | grep "needs Numba"
