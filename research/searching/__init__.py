"""Searching by keyword, by citation and by question."""
