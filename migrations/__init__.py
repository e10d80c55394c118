"""The Alembic environment and revisions. A committed revision is never edited: add another."""
