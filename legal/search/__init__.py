"""Folding text for the indexes, and reading what a searcher typed."""
