"""The research tools, which only we have."""
