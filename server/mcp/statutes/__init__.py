"""What the statute tools share."""
