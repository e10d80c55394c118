"""The metadata of all the tables, and the record of what was crawled, when, and how it went."""

from sqlalchemy import JSON, Boolean, Column, Date, Integer, MetaData, Table, Text

metadata = MetaData()


sources = Table(
    "sources",
    metadata,
    Column("name", Text, primary_key=True),
    Column("complete", Boolean, nullable=False),  # whether an absence from this source proves anything
    Column("synced_on", Date),
    Column("fully_loaded_at", Text),
    Column("checkpoint", JSON, nullable=False),  # a store.sources.Checkpoint
)

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("source", Text, nullable=False, index=True),
    Column("started_at", Text, nullable=False),
    Column("finished_at", Text),
    Column("outcome", Text, nullable=False),
    Column("counts", JSON, nullable=False),
    Column("failures", JSON, nullable=False),
    Column("dead_links", JSON, nullable=False),
)
