"""The one citation grammar. `find` gives spans from text alone; `resolve` is handed a look-up and gives places."""
