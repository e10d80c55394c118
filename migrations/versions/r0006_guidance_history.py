"""Guidance from more than one site, with its past versions, its changes and its abolition."""

import json
import re
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

from store.codec import decompress

revision = "0006"
down_revision = "0005"

_ORIGIN = "https://www.nta.go.jp"  # the only site that format 0004 held files of
_OUTAGE = re.compile(
    "メンテナンス(?:中|のため|作業|を)|システム障害|アクセスが集中|一時(?:的に)?[停休]止|しばらく(?:お待ち|して|時間|経)"
)
_SMALL_PAGE = 1000  # characters of text
_ADDRESSES_OF_A_NOTICE = 10


def upgrade() -> None:
    _key_files_by_url()
    _describe_documents()
    _keep_history()
    _doubt_notices()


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


def _doubt_notices() -> None:
    """Format 0004 took maintenance notices and half pages for the text.

    Until the next crawl has asked for those pages again, their sources prove no absence.
    """
    connection = op.get_bind()
    doubted: dict[str, sa.Row[Any]] = {}
    for row, why in _suspect_pages(connection):
        url = _ORIGIN + row.path
        connection.exec_driver_sql("INSERT OR IGNORE INTO doubts VALUES (?, ?, x'', 0)", (url, why))
        doubted[url] = row
    for source in connection.exec_driver_sql("SELECT name, memo FROM sources").all():
        own = {url: row for url, row in doubted.items() if source.name in json.loads(row.sources)}
        if own:
            memo = json.loads(source.memo) | {"doubted": sorted(own)}
            broken = {json.loads(row.taxonomies)[0] for row in own.values()}
            if "whole" in memo:
                memo["whole"] = [key for key in memo["whole"] if key not in broken]
            connection.exec_driver_sql(
                "UPDATE sources SET complete = 0, memo = ? WHERE name = ?", (json.dumps(memo), source.name)
            )


def _suspect_pages(connection: sa.Connection) -> list[tuple[sa.Row[Any], str]]:
    suspects = []
    saying = defaultdict(list)
    for row in connection.exec_driver_sql(
        "SELECT path, sources, taxonomies, body FROM documents"
        f" JOIN site_files ON url = '{_ORIGIN}' || path WHERE path NOT LIKE '%.pdf' AND orphaned_at IS NULL"
    ).all():
        body = decompress(row.body)
        if b"<body" in body and b"</body" not in body and b"</html" not in body:
            suspects.append((row, "it arrived cut short"))
            continue
        area = body.partition(b"bodyArea")[2] or body
        encoding = "utf-8" if re.search(rb"(?i)charset=.?utf-8", body) else "cp932"
        text = re.sub(r"<[^>]*>|\s", "", area.decode(encoding, "replace"))
        if len(text) <= _SMALL_PAGE and _OUTAGE.search(text):
            suspects.append((row, "a notice stands in place of the page"))
        else:
            saying[text].append(row)
    repeated = [row for rows in saying.values() if len(rows) >= _ADDRESSES_OF_A_NOTICE for row in rows]
    return suspects + [(row, "several addresses give the same words") for row in repeated]
