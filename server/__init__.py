"""The MCP server: validate, ask the store, shape the answer. No SQL, no network, no writes."""
