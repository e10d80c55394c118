"""One module per tool. What several share lives in `server.statutes` and `server.guidance`."""
