"""The one model of written Japanese: folding, numerals, dates, pattern fragments and sentences."""
