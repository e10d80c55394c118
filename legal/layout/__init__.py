"""A text as a reader meets it: blocks, tables and marked spans."""
