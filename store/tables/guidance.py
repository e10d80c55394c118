"""The 国税庁's pages as fetched, and the documents and clauses read from them."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from store.tables.base import metadata

# Pages and PDFs, byte for byte, so that a better parser needs no new crawl.
nta_files = Table(
    "nta_files",
    metadata,
    Column("path", Text, primary_key=True),
    Column("etag", Text),
    Column("last_modified", Text),
    Column("fetched_at", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

pdfs = Table(
    "pdfs",
    metadata,
    Column("path", Text, primary_key=True),
    Column("parser_version", Integer, nullable=False),
    Column("state", Text, nullable=False),  # a legal.pdf_text.PdfState
    Column("reason", Text),
    Column("page_count", Integer, nullable=False),
    Column("pages", JSON, nullable=False),
    Column("changes", JSON, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("doc_type", Text, nullable=False),
    Column("doc_id", Text, nullable=False),
    Column("path", Text, nullable=False),
    Column("folder", Text, nullable=False),  # the id that it would have if no other document shared it
    Column("taxonomies", JSON, nullable=False),  # of the indexes that list it; its own comes first
    Column("title", Text, nullable=False),
    Column("issued_on", Text),
    Column("basis_date", Text),
    Column("issuer", Text),
    Column("has_pdf", Boolean, nullable=False),
    Column("fetched_at", Text, nullable=False),
    Column("orphaned_at", Text),  # when it was first missed from its indexes
    Column("whole", Boolean, nullable=False),  # false while one of its pages or PDFs could not be had
    Column("read_as", Text, nullable=False),  # the parser versions and index entry that it was read under
    Column("digest", LargeBinary, nullable=False),  # of what was read
    UniqueConstraint("doc_type", "doc_id"),
)

# Apart from `documents`, so that listing and counting those reads no text.
document_bodies = Table(
    "document_bodies",
    metadata,
    Column("document", Integer, ForeignKey("documents.id"), primary_key=True),
    Column("numbers", JSON, nullable=False),
    Column("attachments", JSON, nullable=False),
    Column("content", JSON, nullable=False),
    Column("text", Text, nullable=False),
)

document_numbers = Table(
    "document_numbers",
    metadata,
    Column("year", Integer, primary_key=True),
    Column("number", Text, primary_key=True),
    Column("document", Integer, ForeignKey("documents.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

clauses = Table(
    "clauses",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document", Integer, ForeignKey("documents.id"), nullable=False, index=True),
    Column("tsutatsu", Text, nullable=False),  # its key in legal/data/tsutatsu_names.toml
    Column("number", Text, nullable=False),
    Column("last", Text),
    Column("title", Text, nullable=False),
    Column("paragraphs", JSON, nullable=False),
    Index("ix_clauses_number", "tsutatsu", "number"),
)

# The document numbers in the notes that end a clause.
clause_notes = Table(
    "clause_notes",
    metadata,
    Column("year", Integer, primary_key=True),
    Column("number", Text, primary_key=True),
    Column("clause", Integer, ForeignKey("clauses.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# What a search can hit: a document's text, a clause, or a page of a PDF.
passages = Table(
    "passages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document", Integer, ForeignKey("documents.id"), nullable=False, index=True),
    Column("doc_type", Text, nullable=False),
    Column("clause", Integer, ForeignKey("clauses.id")),
    Column("pdf", Text),
    Column("page", Integer),
    Column("title", Text, nullable=False),
    Column("text", LargeBinary, nullable=False),
)
