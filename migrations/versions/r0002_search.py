"""A smaller search index, and each provision's standing in searches."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("provision_spans", sa.Column("standing", sa.Integer, nullable=False, server_default="0"))
    op.execute("DROP TABLE provision_index")
    # The body comes first because FTS5 spends two more bytes on every entry of a later column.
    op.execute(
        "CREATE VIRTUAL TABLE provision_index USING fts5(body, caption, headings, content='', tokenize='ascii')"
    )
    op.execute("INSERT INTO provision_index(provision_index, rank) VALUES ('hashsize', 67108864)")
    op.execute("INSERT INTO provision_index(provision_index, rank) VALUES ('automerge', 8)")
    op.execute("DELETE FROM derivations WHERE name = 'folding'")
