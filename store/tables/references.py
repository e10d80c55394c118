"""Who cites what. All of it is derived from the stored text by the citation grammar."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, Table, Text

from store.tables.base import metadata

statute_references = Table(
    "statute_references",
    metadata,
    Column("law", Integer, ForeignKey("laws.id"), primary_key=True),
    Column("last", Text, primary_key=True),  # the end of a range of 条; otherwise empty
    Column("article", Text, primary_key=True),
    Column("paragraph", Integer, primary_key=True),  # 0 for the whole 条
    Column("source", Integer, ForeignKey("provisions.id"), primary_key=True, index=True),
    # Days as ordinals, `until` exclusive. The same words can point elsewhere in another revision, as 前条 does.
    Column("since", Integer, primary_key=True),
    Column("until", Integer, nullable=False),
    Column("answers", Integer, nullable=False),  # a legal.citations.delegation.Answer
    Column("relation", Integer, nullable=False, server_default="0"),  # a legal.tracing.relations.Relation
    # These two are explained on legal.tracing.ties.Tie.
    Column("item", Text, nullable=False, server_default=""),
    Column("from_paragraph", Integer, nullable=False, server_default="0"),
    sqlite_with_rowid=False,
)

reference_states = Table(
    "reference_states",
    metadata,
    Column("law", Integer, ForeignKey("laws.id"), primary_key=True),
    Column("stale", Boolean, nullable=False),  # its own citations have yet to be read
    Column("names", Integer, nullable=False),  # how many it had when other laws' citations were read
)

# By title, so that these hold whether the statutes are crawled before, after or never.
# Clauses and 附則 are here too: see legal.guidance.citations.GuidanceTarget.
guidance_references = Table(
    "guidance_references",
    metadata,
    Column("title", Text, primary_key=True),
    Column("last", Text, primary_key=True),
    Column("article", Text, primary_key=True),
    Column("paragraph", Integer, primary_key=True),
    Column("passage", Integer, ForeignKey("passages.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)
