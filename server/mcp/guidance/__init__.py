"""What the 国税庁 tools share."""
