"""What changed between two days, is coming, or is about to run out."""
