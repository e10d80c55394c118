"""Measurements on the corpus. Each module is one command: `python -m benchmarks.NAME`."""
