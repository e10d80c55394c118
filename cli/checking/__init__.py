"""`houki check`: finding the files, and reporting on them."""
