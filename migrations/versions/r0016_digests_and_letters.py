"""The digests of amended provisions, and what each 改正通達 cites. `houki migrate` fills both tables."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "wording_digests",
        sa.Column("source", sa.Integer(), sa.ForeignKey("provisions.id"), primary_key=True),
        sa.Column("since", sa.Integer(), primary_key=True),
        sa.Column("until", sa.Integer(), nullable=False),
        sa.Column("words", sa.Integer(), nullable=False),
        sa.Column("unnumbered", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "letter_references",
        sa.Column("passage", sa.Integer(), sa.ForeignKey("passages.id"), primary_key=True),
        sa.Column("title", sa.Text(), primary_key=True),
        sa.Column("last", sa.Text(), primary_key=True),
        sa.Column("article", sa.Text(), primary_key=True),
        sa.Column("paragraph", sa.Integer(), primary_key=True),
        sqlite_with_rowid=False,
    )
