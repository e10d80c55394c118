"""The one citation grammar. `find` gives spans from text alone; `resolve` is handed a look-up and gives places."""

GRAMMAR_VERSION = 2  # raise it when the same text would give other references
