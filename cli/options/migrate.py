import argparse

SUMMARY = "upgrade the store in place"


def add_options(command: argparse.ArgumentParser) -> None:
    """It has none of its own."""
