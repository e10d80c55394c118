"""The rules of the 附則. `houki migrate` fills the table from the held texts."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "transitional_rules",
        sa.Column("title", sa.Text(), primary_key=True),
        sa.Column("source", sa.Integer(), sa.ForeignKey("provisions.id"), primary_key=True),
        sa.Column("ordinal", sa.Integer(), primary_key=True),
        sa.Column("since", sa.Integer(), primary_key=True),
        sa.Column("until", sa.Integer(), nullable=False),
        sa.Column("act", sa.Text(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_transitional_rules_source"), "transitional_rules", ["source"], unique=False)
