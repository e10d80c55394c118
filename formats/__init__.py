"""A file's bytes as text with positions."""
