"""Verdicts on the citations in free text."""
