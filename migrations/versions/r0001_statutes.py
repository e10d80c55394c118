"""Sources and runs, the catalogue, statute text and its search index."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute(f"PRAGMA application_id = {0x484F554B}")
    _create_bookkeeping()
    _create_catalogue()
    _create_text()


def _create_bookkeeping() -> None:
    op.create_table(
        "derivations",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
    )
    op.create_table(
        "sources",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("complete", sa.Boolean, nullable=False),
        sa.Column("synced_on", sa.Date),
        sa.Column("fully_loaded_at", sa.Text),
        sa.Column("memo", sa.JSON, nullable=False),
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("source", sa.Text, nullable=False, index=True),
        sa.Column("started_at", sa.Text, nullable=False),
        sa.Column("finished_at", sa.Text),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("counts", sa.JSON, nullable=False),
        sa.Column("failures", sa.JSON, nullable=False),
        sa.Column("dead_links", sa.JSON, nullable=False),
    )


def _create_catalogue() -> None:
    op.create_table(
        "laws",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("law_id", sa.Text, nullable=False, unique=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("law_num", sa.Text, nullable=False),
        sa.Column("law_type", sa.Text, nullable=False),
        sa.Column("category", sa.Text),
        sa.Column("promulgated_on", sa.Date),
        sa.Column("repealed_on", sa.Date),
        sa.Column("listed_at", sa.Text),
        sa.Column("keeps_history", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("fetched_at", sa.Text, nullable=False),
    )
    op.create_table(
        "law_names",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("law", sa.Integer, sa.ForeignKey("laws.id"), primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "revisions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("law", sa.Integer, sa.ForeignKey("laws.id"), nullable=False),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("enforced_on", sa.Date, nullable=False),
        sa.Column("enforcement_comment", sa.Text),
        sa.Column("amendment_law_num", sa.Text),
        sa.Column("amendment_law_title", sa.Text),
        sa.Column("amendment_promulgated_on", sa.Date),
        sa.Column("listed_order", sa.Integer, nullable=False, server_default="0"),
        sa.Column("unenforced_on", sa.Date),
        sa.Column("vouched_until", sa.Date),
        sa.Column("withdrawn", sa.Boolean, nullable=False, server_default="0"),
        sa.Column("updated", sa.Text),
        sa.Column("digest", sa.LargeBinary),
        sa.Column("fetched_at", sa.Text),
        sa.Column("outline", sa.LargeBinary),
        sa.UniqueConstraint("law", "stamp"),
    )


def _create_text() -> None:
    op.create_table(
        "provisions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("law", sa.Integer, sa.ForeignKey("laws.id"), nullable=False, index=True),
        sa.Column("digest", sa.LargeBinary, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("num", sa.Text, nullable=False),
        sa.Column("supplementary", sa.Boolean, nullable=False),
        sa.Column("caption", sa.Text, nullable=False),
        sa.Column("headings", sa.Text, nullable=False),
        sa.Column("xml", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "placements",
        sa.Column("revision", sa.Integer, sa.ForeignKey("revisions.id"), primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("num", sa.Text, primary_key=True),
        sa.Column("suppl_index", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("provision", sa.Integer, sa.ForeignKey("provisions.id"), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "provision_spans",
        sa.Column("provision", sa.Integer, sa.ForeignKey("provisions.id"), primary_key=True),
        sa.Column("since", sa.Date, primary_key=True),
        sa.Column("until", sa.Date, nullable=False),
        sa.Column("law", sa.Integer, sa.ForeignKey("laws.id"), nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute(
        "CREATE VIRTUAL TABLE provision_index USING fts5(caption, headings, body, content='', tokenize='ascii')"
    )
