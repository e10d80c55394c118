"""Citations against the store: looking up names, checking places, and the table of who cites what."""
