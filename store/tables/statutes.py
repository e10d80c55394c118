"""e-Gov's catalogue, and the text of the mirrored laws."""

from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, LargeBinary, Table, Text, UniqueConstraint

from store.tables.base import metadata

laws = Table(
    "laws",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("law_id", Text, nullable=False, unique=True),
    Column("title", Text, nullable=False),
    Column("law_num", Text, nullable=False),
    Column("law_type", Text, nullable=False),
    Column("category", Text),
    Column("promulgated_on", Date),
    Column("repealed_on", Date),
    Column("listed_at", Text),  # when e-Gov's list of its revisions was last read
    Column("keeps_history", Boolean, nullable=False, server_default="0"),
    Column("fetched_at", Text, nullable=False),
    Column("repealed_with_effect_on", Date),
)

# Every name that has ever led to a law; `kind` is a store.laws.NameKind.
law_names = Table(
    "law_names",
    metadata,
    Column("name", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("law", Integer, ForeignKey("laws.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# The columns are explained on legal.history.timeline.Revision.
revisions = Table(
    "revisions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("law", Integer, ForeignKey("laws.id"), nullable=False),
    Column("stamp", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("enforced_on", Date, nullable=False),
    Column("enforcement_comment", Text),
    Column("amendment_law_num", Text),
    Column("amendment_law_title", Text),
    Column("amendment_promulgated_on", Date),
    Column("listed_order", Integer, nullable=False, server_default="0"),
    Column("unenforced_on", Date),
    Column("vouched_until", Date),
    Column("withdrawn", Boolean, nullable=False, server_default="0"),  # announced, then dropped or re-dated
    Column("updated", Text),  # e-Gov's own mark of a re-registration
    Column("digest", LargeBinary),  # of the XML file
    Column("fetched_at", Text),
    Column("outline", LargeBinary),
    UniqueConstraint("law", "stamp"),
)

# Each distinct provision of a law, once, however many revisions hold it.
provisions = Table(
    "provisions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("law", Integer, ForeignKey("laws.id"), nullable=False, index=True),
    Column("digest", LargeBinary, nullable=False),  # of the XML and the headings
    Column("kind", Text, nullable=False),
    Column("num", Text, nullable=False),
    Column("supplementary", Boolean, nullable=False),
    Column("caption", Text, nullable=False),
    Column("headings", Text, nullable=False),
    Column("xml", LargeBinary, nullable=False),
)

placements = Table(
    "placements",
    metadata,
    Column("revision", Integer, ForeignKey("revisions.id"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("num", Text, primary_key=True),
    Column("suppl_index", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("provision", Integer, ForeignKey("provisions.id"), nullable=False),
    sqlite_with_rowid=False,
)
