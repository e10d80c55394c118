"""Reading PDFs: their text, and the rows of a 新旧対照表."""
