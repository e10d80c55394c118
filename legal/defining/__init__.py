"""Defined terms: where they are defined, and how far each definition holds."""
