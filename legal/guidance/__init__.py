"""Guidance: its documents, the 通達, and their numbers."""
