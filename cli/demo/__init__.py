"""`houki demo`: a small fictional site, crawled and queried with no network."""
