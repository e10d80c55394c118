"""What a provision cites, what cites it, and what those do to it."""
