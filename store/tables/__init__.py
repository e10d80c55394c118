"""The tables as they are today. Only Alembic revisions create them; a test holds the two together."""
