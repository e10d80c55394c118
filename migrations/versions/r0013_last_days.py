"""The last days that provisions set. `houki migrate` fills the table from the held texts."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "last_days",
        sa.Column("day", sa.Integer(), primary_key=True),
        sa.Column("source", sa.Integer(), sa.ForeignKey("provisions.id"), primary_key=True),
        sa.Column("since", sa.Integer(), primary_key=True),
        sa.Column("until", sa.Integer(), nullable=False),
        sa.Column("governs", sa.Boolean(), nullable=False),
        sa.Column("is_final", sa.Boolean(), nullable=False),
        sa.Column("ends_law", sa.Boolean(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_last_days_source"), "last_days", ["source"], unique=False)
