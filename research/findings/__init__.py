"""What a sentence says of the provisions that it cites, held against their words."""
