"""The terms that provisions define. `houki migrate` fills the table from the held texts."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "defined_terms",
        sa.Column("term", sa.Text(), primary_key=True),
        sa.Column("source", sa.Integer(), sa.ForeignKey("provisions.id"), primary_key=True),
        sa.Column("since", sa.Integer(), primary_key=True),
        sa.Column("until", sa.Integer(), nullable=False),
        sa.Column("weight", sa.Integer(), nullable=False),
        sa.Column("fullness", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_defined_terms_source"), "defined_terms", ["source"], unique=False)
