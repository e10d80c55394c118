"""Everything that writes. Each function runs inside its caller's transaction."""
