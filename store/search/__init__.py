"""Full-text search: the FTS5 indexes and the queries on them."""
