"""Guidance as blocks in typed sections, where it was flat text with Markdown tables.

Only the stored text is converted here, so that nothing depends on a page still being readable. Headings, list
items and subdivisions arrive when the pages are read again, which `houki migrate` does next.
"""

import json
import re
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

from store.codec import compress

revision = "0009"
down_revision = "0008"

Json = dict[str, Any]
_BAR = re.compile(r"(?<!\\)\|")
_QA_SECTIONS = (
    ("question", "question", "【照会要旨】"),
    ("answer", "answer", "【回答要旨】"),
    ("relatedLaws", "grounds", "【関係法令通達】"),
)
_LINKS_ONLY = ("関連リンク", "関連コード", "QAリンク", "ＱＡリンク")


def upgrade() -> None:
    connection = op.get_bind()
    _keep_captions_with_commentaries()
    op.add_column(
        "document_bodies", sa.Column("sections", sa.LargeBinary(), nullable=False, server_default="")
    )
    op.execute("ALTER TABLE document_bodies RENAME COLUMN content TO details")
    for (key,) in connection.exec_driver_sql("SELECT document FROM document_bodies").all():
        query = "SELECT text, details FROM document_bodies WHERE document = ?"
        text, stored = connection.exec_driver_sql(query, (key,)).one()
        content = json.loads(stored)
        connection.exec_driver_sql(
            "UPDATE document_bodies SET sections = ?, details = ?, text = '' WHERE document = ?",
            (compress(_dumped(_sections(text, content)).encode()), _dumped(_details(content)), key),
        )
    op.execute("ALTER TABLE document_bodies DROP COLUMN text")
    for table in ("clauses", "past_clauses"):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN paragraphs TO blocks")
        for key, paragraphs in connection.exec_driver_sql(f"SELECT id, blocks FROM {table}").all():
            blocks = [_clause_block(each) for each in json.loads(paragraphs)]
            connection.exec_driver_sql(f"UPDATE {table} SET blocks = ? WHERE id = ?", (_dumped(blocks), key))


def _keep_captions_with_commentaries() -> None:
    op.add_column("commentaries", sa.Column("caption", sa.Text(), nullable=False, server_default=""))
    op.execute(
        "UPDATE commentaries SET caption = coalesce((SELECT"
        " json_extract(content, '$.captions.\"' || tsutatsu || ' ' || number || '\"')"
        " FROM document_bodies WHERE document = commentaries.document), '')"
    )


def _dumped(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _details(content: Json) -> Json:
    details = {key: content.get(key) for key in ("missing", "is_garbled", "listed_for", "mentions")}
    details["basis_note"] = content.get("effectiveDate")
    details["tax"] = content.get("taxCategory") or content.get("tax")
    details["linked_pages"] = [
        *([link["path"], link["text"], link["tsutatsu"]] for link in content.get("links", ())),
        *([path] for path in content.get("pages", ())),
    ]
    if "headnote" in content:
        details["case"] = {key: content[key] for key in ("topic", "headnote", "outcome", "page")}
    return {key: value for key, value in details.items() if value}


def _sections(text: str, content: Json) -> list[Json]:
    if "answer" in content:  # a 質疑応答事例
        sections = [
            {"kind": kind, "heading": heading, "blocks": list(map(_block, content[key]))}
            for key, kind, heading in _QA_SECTIONS
            if content[key]
        ]
        return [*sections, {"kind": "note", "heading": "注記", "blocks": _blocks(content["notice"] or "")}]
    if "sections" in content:  # a タックスアンサー
        return [
            {
                "kind": "links" if each["heading"].startswith(_LINKS_ONLY) else "body",
                "heading": each["heading"],
                "depth": each["level"] - 2,
                "blocks": list(map(_block, each["paragraphs"])),
            }
            for each in content["sections"]
        ]
    # A blank line stands on each side of a table, and otherwise only between two pages.
    pages = re.split(r"(?<![|\n])\n\n(?![|\n])", text) if text else []
    return [
        {"kind": "page" if order else "body", "blocks": _blocks(page)} for order, page in enumerate(pages)
    ]


def _blocks(text: str) -> list[Json]:
    blocks: list[Json] = []
    for is_table, lines in groupby(
        text.split("\n"), lambda line: line.startswith("| ") and line.endswith(" |")
    ):
        run = list(lines)
        blocks += [_block("\n".join(run))] if is_table and len(run) > 1 else map(_block, filter(None, run))
    return blocks


def _block(text: str) -> Json:
    lines = text.split("\n")
    if len(lines) < 2 or not lines[1].startswith("| --- |"):
        return {"kind": "text", "text": text}
    header, _, *body = (
        [cell[1:-1].replace("\\|", "|").replace("<br>", "\n") for cell in _BAR.split(line)[1:-1]]
        for line in lines
    )
    rows: list[list[Json]] = [[{"text": cell, "header": True} for cell in header]] if any(header) else []
    return {"kind": "table", "rows": rows + [[{"text": cell} for cell in row] for row in body]}


def _clause_block(paragraph: Json) -> Json:
    images = [[image["alt"], image["src"]] for image in paragraph.get("images", ())]
    return _block(paragraph["text"]) | {"depth": paragraph["indent"] - 1, "images": images}
