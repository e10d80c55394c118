# Windows and macOS; .ci/run covers Linux. This workflow has not been run yet.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      PYTHONUTF8: "1" # some tests read a child process's Japanese output in the locale's encoding
    steps:
      - name: Keep the saved pages byte for byte
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
      - run: uv sync --frozen
      - run: uv run mypy
      - run: uv run pytest
      - name: Run the demo in the system's own encoding
        run: uv run houki demo
        env:
          PYTHONUTF8: "0"
