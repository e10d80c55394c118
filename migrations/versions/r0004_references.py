"""Incoming references, from statutes and from guidance."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "reference_states",
        sa.Column("law", sa.Integer(), nullable=False),
        sa.Column("stale", sa.Boolean(), nullable=False),
        sa.Column("names", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["law"], ["laws.id"]),
        sa.PrimaryKeyConstraint("law"),
    )
    op.create_table(
        "statute_references",
        sa.Column("law", sa.Integer(), nullable=False),
        sa.Column("last", sa.Text(), nullable=False),
        sa.Column("article", sa.Text(), nullable=False),
        sa.Column("paragraph", sa.Integer(), nullable=False),
        sa.Column("source", sa.Integer(), nullable=False),
        sa.Column("since", sa.Integer(), nullable=False),
        sa.Column("until", sa.Integer(), nullable=False),
        sa.Column("answers", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["law"], ["laws.id"]),
        sa.ForeignKeyConstraint(["source"], ["provisions.id"]),
        sa.PrimaryKeyConstraint("law", "last", "article", "paragraph", "source", "since"),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_statute_references_source"), "statute_references", ["source"], unique=False)
    op.create_table(
        "guidance_references",
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("last", sa.Text(), nullable=False),
        sa.Column("article", sa.Text(), nullable=False),
        sa.Column("paragraph", sa.Integer(), nullable=False),
        sa.Column("passage", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["passage"], ["passages.id"]),
        sa.PrimaryKeyConstraint("title", "last", "article", "paragraph", "passage"),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_guidance_references_passage"), "guidance_references", ["passage"], unique=False)
