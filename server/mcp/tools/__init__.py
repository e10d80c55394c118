<<<<<<< Updated upstream
"""One module per tool. What several share lives in `server.mcp.statutes` and `server.mcp.guidance`."""
=======
"""One module per tool. What several share lives in `server.statutes` and `server.guidance`."""
>>>>>>> Stashed changes
