"""What a word means at a given place in the law."""
