"""One derivation for each derived table, a list of the work that is due, and references to 附則 and 別表."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for name in ("provision_index", "passage_index", "provision_spans"):
        op.execute(
            f"INSERT INTO derivations SELECT '{name}', version FROM derivations WHERE name = 'folding'"
        )
    op.execute(
        "DELETE FROM derivations WHERE name IN ('folding', 'grammar')"
    )  # all references are read again
    op.create_table(
        "pending_derivations",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("subject", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("name", "subject"),
        sqlite_with_rowid=False,
    )
    op.execute("ALTER TABLE reference_states DROP COLUMN stale")
    op.drop_table("statute_references")
    op.create_table(
        "statute_references",
        sa.Column("law", sa.Integer(), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("last", sa.Text(), nullable=False),
        sa.Column("article", sa.Text(), nullable=False),
        sa.Column("paragraph", sa.Integer(), nullable=False),
        sa.Column("source", sa.Integer(), nullable=False),
        sa.Column("since", sa.Integer(), nullable=False),
        sa.Column("until", sa.Integer(), nullable=False),
        sa.Column("answers", sa.Integer(), nullable=False),
        sa.Column("relation", sa.Integer(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("from_paragraph", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["source"], ["provisions.id"]),
        sa.PrimaryKeyConstraint("law", "part", "last", "article", "paragraph", "source", "since"),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_statute_references_source"), "statute_references", ["source"], unique=False)
