"""Repealed laws that still have effect, and no credentials in the record of runs."""

import json

import sqlalchemy as sa
from alembic import op

from store.credentials import without_credentials

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("laws", sa.Column("repealed_with_effect_on", sa.Date))
    _scrub_runs()


def _scrub_runs() -> None:
    connection = op.get_bind()
    runs = connection.execute(sa.text("SELECT id, failures, dead_links FROM runs")).all()
    for run in runs:
        failures = [
            {key: without_credentials(text) for key, text in failure.items()}
            for failure in json.loads(run.failures)
        ]
        dead_links = [without_credentials(url) for url in json.loads(run.dead_links)]
        connection.execute(
            sa.text("UPDATE runs SET failures = :failures, dead_links = :dead_links WHERE id = :id"),
            {
                "id": run.id,
                "failures": json.dumps(failures, ensure_ascii=False),
                "dead_links": json.dumps(dead_links, ensure_ascii=False),
            },
        )
    if runs:
        # Free pages still hold what was overwritten or pruned. This asks `Writer.compact` to clear them.
        op.execute("PRAGMA user_version = 1")
