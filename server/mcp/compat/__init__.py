"""The tools of houki-egov-mcp and houki-nta-mcp, the two servers that we replace. They answer as those do."""
