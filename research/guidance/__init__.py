"""Reading guidance by its kind and id, as the 国税庁 tools ask."""
