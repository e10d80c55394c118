"""Guidance from more than one site, with its past versions, its changes and its abolition."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_ORIGIN = "https://www.nta.go.jp"  # the only site that format 0004 held files of


def upgrade() -> None:
    _key_files_by_url()
    _describe_documents()
    _keep_history()


def _key_files_by_url() -> None:
    op.rename_table("nta_files", "site_files")
    for table in ("site_files", "pdfs"):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN path TO url")
        op.execute(f"UPDATE {table} SET url = '{_ORIGIN}' || url")


def _describe_documents() -> None:
    for column in (
        sa.Column("sources", sa.JSON(), nullable=False, server_default="[]"),
        sa.Column("seen_on", sa.Text(), nullable=False, server_default=""),
        sa.Column("files_mark", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("abolition", sa.Text()),
        sa.Column("abolished_on", sa.Text()),
        sa.Column("volume", sa.Integer()),
        sa.Column("part_of", sa.Text()),
    ):
        op.add_column("documents", column)
    op.execute(
        "UPDATE documents SET seen_on = date(fetched_at, '+9 hours'),"
        " sources = json_array(CASE doc_type WHEN 'qa-jirei' THEN 'qa' ELSE doc_type END)"
    )
    op.create_index(op.f("ix_documents_issued_on"), "documents", ["issued_on"])
    op.create_index(op.f("ix_documents_part_of"), "documents", ["part_of"])
    op.create_index(op.f("ix_document_numbers_number"), "document_numbers", ["number"])
    op.create_table(
        "document_files",
        sa.Column("url", sa.Text(), primary_key=True),
        sa.Column("document", sa.Integer(), sa.ForeignKey("documents.id"), primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.execute(
        f"INSERT INTO document_files SELECT '{_ORIGIN}' || path, id FROM documents"
        f" UNION SELECT '{_ORIGIN}' || json_extract(value, '$.path'), document"
        " FROM document_bodies, json_each(attachments)"
    )
    op.create_table(
        "commentaries",
        sa.Column("tsutatsu", sa.Text(), primary_key=True),
        sa.Column("number", sa.Text(), primary_key=True),
        sa.Column("document", sa.Integer(), sa.ForeignKey("documents.id"), primary_key=True, index=True),
        sa.Column("path", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )


def _keep_history() -> None:
    op.create_table(
        "past_files",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("url", sa.Text(), nullable=False, index=True),
        sa.Column("fetched_at", sa.Text(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "past_versions",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("document", sa.Integer(), sa.ForeignKey("documents.id"), nullable=False, index=True),
        sa.Column("seen_on", sa.Text(), nullable=False),
        sa.Column("replaced_on", sa.Text(), nullable=False),
        sa.Column("fetched_at", sa.Text(), nullable=False),
        sa.Column("files_mark", sa.Integer(), nullable=False),
        sa.Column("read_as", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("text", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "past_clauses",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("version", sa.Integer(), sa.ForeignKey("past_versions.id"), nullable=False, index=True),
        sa.Column("tsutatsu", sa.Text(), nullable=False),
        sa.Column("number", sa.Text(), nullable=False),
        sa.Column("last", sa.Text()),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("paragraphs", sa.JSON(), nullable=False),
    )
    op.create_index("ix_past_clauses_number", "past_clauses", ["tsutatsu", "number"])
    op.create_table(
        "document_changes",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("document", sa.Integer(), sa.ForeignKey("documents.id"), nullable=False, index=True),
        sa.Column("day", sa.Text(), nullable=False, index=True),
        sa.Column("kind", sa.Text(), nullable=False),
    )
    op.create_table(
        "doubts",
        sa.Column("url", sa.Text(), primary_key=True),
        sa.Column("why", sa.Text(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("sightings", sa.Integer(), nullable=False),
    )
