"""The one model of written Japanese: folding, numerals, figures, dates, pattern fragments and sentences."""
