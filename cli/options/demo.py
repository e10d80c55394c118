import argparse

SUMMARY = "try it on a small fictional site, with no network"


def add_options(command: argparse.ArgumentParser) -> None:
    """It has none of its own."""
