"""The SQLite file: its tables and every query.

Reading uses `sqlite3` alone, which spares the server SQLAlchemy's cost at start and on each look-up.
Only `tables`, `writer` and `ingest` import SQLAlchemy.
"""
