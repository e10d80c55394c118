"""The MCP front end: arguments in, JSON or Markdown out."""
