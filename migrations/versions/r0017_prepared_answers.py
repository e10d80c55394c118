"""Transitional rules by the 条 that they name, and what a crawl prepares for today. `houki migrate` fills the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.drop_table("transitional_rules")
    op.create_table(
        "transitional_rules",
        sa.Column("title", sa.Text(), primary_key=True),
        sa.Column("source", sa.Integer(), sa.ForeignKey("provisions.id"), primary_key=True, index=True),
        sa.Column("ordinal", sa.Integer(), primary_key=True),
        sa.Column("since", sa.Integer(), primary_key=True),
        sa.Column("until", sa.Integer(), nullable=False),
        sa.Column("act", sa.Text(), nullable=False),
        sa.Column("article", sa.Text(), nullable=False),
        sa.Column("named", sa.Text(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_transitional_rules_article", "transitional_rules", ["title", "article", "named"])
    op.create_table(
        "act_stages",
        sa.Column("revision", sa.Integer(), sa.ForeignKey("revisions.id"), primary_key=True),
        sa.Column("stages", sa.Text(), nullable=False),
        sa.Column("since", sa.Integer(), nullable=False),
        sa.Column("until", sa.Integer(), nullable=False),
    )
    op.create_table(
        "order_answers",
        sa.Column("source", sa.Integer(), sa.ForeignKey("provisions.id"), nullable=False, index=True),
        sa.Column("delegation", sa.Text(), nullable=False),
        sa.Column("provision", sa.Integer(), sa.ForeignKey("provisions.id")),
        sa.Column("paragraph", sa.Text(), nullable=False),
        sa.Column("is_exact", sa.Boolean(), nullable=False),
        sa.Column("since", sa.Integer(), nullable=False),
        sa.Column("until", sa.Integer(), nullable=False),
    )
