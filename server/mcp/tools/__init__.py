"""One module per tool. What several share lives in `server.mcp.statutes` and `server.mcp.guidance`."""
