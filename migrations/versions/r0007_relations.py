"""What a provision does to the one that it cites. The values arrive when the references are read again."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "statute_references", sa.Column("relation", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column("statute_references", sa.Column("item", sa.Text(), nullable=False, server_default=""))
    op.add_column(
        "statute_references", sa.Column("from_paragraph", sa.Integer(), nullable=False, server_default="0")
    )
