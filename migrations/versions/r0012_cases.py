"""The facts of 裁決 and judgments, their courts below, and which kind of section a passage is."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    # Both tables are derived, and filled after the schema is in place.
    op.create_table(
        "cases",
        sa.Column("document", sa.Integer(), sa.ForeignKey("documents.id"), primary_key=True),
        sa.Column("serial", sa.Integer(), index=True),
        sa.Column("outcomes", sa.JSON(), nullable=False),
        sa.Column("taxes", sa.JSON(), nullable=False),
    )
    op.create_table(
        "earlier_decisions",
        sa.Column("serial", sa.Integer(), primary_key=True),
        sa.Column("document", sa.Integer(), sa.ForeignKey("documents.id"), primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.add_column("passages", sa.Column("section_kind", sa.Text()))
