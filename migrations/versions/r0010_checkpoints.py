"""Pages that await a second crawl's confirmation, and a check of the pages that earlier releases believed."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table("unconfirmed_files", sa.Column("url", sa.Text(), primary_key=True))
    op.execute("ALTER TABLE sources RENAME COLUMN memo TO checkpoint")
    # The check needs the page parser, so it is done when the documents are read again.
    op.execute("UPDATE sources SET checkpoint = json_set(checkpoint, '$.needs_repair', json('true'))")
