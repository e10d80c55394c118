"""Verdicts on the citations in a text, and on what the text says about them."""
