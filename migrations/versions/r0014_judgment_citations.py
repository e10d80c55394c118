"""Where documents cite judgments."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "judgment_citations",
        sa.Column("passage", sa.Integer(), sa.ForeignKey("passages.id"), primary_key=True),
        sa.Column("start", sa.Integer(), primary_key=True),
        sa.Column("end", sa.Integer(), nullable=False),
        sa.Column("court", sa.Text(), nullable=False),
        sa.Column("decided", sa.Integer(), nullable=False, index=True),
        sa.Column("is_order", sa.Boolean()),
        sa.Column("series", sa.Text(), nullable=False),
        sa.Column("volume", sa.Integer(), nullable=False),
        sa.Column("issue", sa.Integer(), nullable=False),
        sa.Column("page", sa.Integer(), nullable=False, index=True),
        sa.Column("serial", sa.Integer(), nullable=False, index=True),
        sqlite_with_rowid=False,
    )
