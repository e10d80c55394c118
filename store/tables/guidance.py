"""Guidance: pages as fetched, the documents and clauses read from them, and what they said before."""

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

# Pages and PDFs, byte for byte, so that a better parser needs no new crawl. Of a source that keeps
# no PDF bytes, the body is what was read from them: see store.site_files.as_kept_text.
site_files = Table(
    "site_files",
    metadata,
    Column("url", Text, primary_key=True),
    Column("etag", Text),
    Column("last_modified", Text),
    Column("fetched_at", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

pdfs = Table(
    "pdfs",
    metadata,
    Column("url", Text, primary_key=True),
    Column("parser_version", Integer, nullable=False),
    Column("state", Text, nullable=False),  # a legal.guidance.pdf_text.PdfState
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
    Column("issued_on", Text, index=True),
    Column("basis_date", Text),
    Column("issuer", Text),
    Column("has_pdf", Boolean, nullable=False),
    Column("fetched_at", Text, nullable=False),
    Column("orphaned_at", Text),  # when it was first missed from its indexes
    Column("whole", Boolean, nullable=False),  # false while one of its pages or PDFs could not be had
    Column("read_as", Text, nullable=False),  # the parser versions and index entry that it was read under
    Column("digest", LargeBinary, nullable=False),  # of what was read
    Column("sources", JSON, nullable=False),  # those that list it, or last did; the first one reads it
    Column("seen_on", Text, nullable=False),  # the day on which this wording was first seen
    Column("files_mark", Integer, nullable=False),  # the last id in `past_files` when it was read
    Column("abolition", Text),  # the index's words, if they say that it is abolished
    Column("abolished_on", Text),
    Column("volume", Integer),  # of the series that prints it, as 裁決事例集
    Column("part_of", Text, index=True),  # the path of the document that it is a page of
    UniqueConstraint("doc_type", "doc_id"),
)

# Apart from `documents`, so that listing and counting those reads no text.
document_bodies = Table(
    "document_bodies",
    metadata,
    Column("document", Integer, ForeignKey("documents.id"), primary_key=True),
    Column("numbers", JSON, nullable=False),
    Column("attachments", JSON, nullable=False),
    Column("details", JSON, nullable=False),  # this and `sections` are described in store.document_json
    Column("sections", LargeBinary, nullable=False),
)

document_numbers = Table(
    "document_numbers",
    metadata,
    Column("year", Integer, primary_key=True),
    Column("number", Text, primary_key=True, index=True),
    Column("document", Integer, ForeignKey("documents.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# A document's own page, its further pages and its PDFs.
document_files = Table(
    "document_files",
    metadata,
    Column("url", Text, primary_key=True),
    Column("document", Integer, ForeignKey("documents.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# What 裁決 and judgments are found and filtered by. All their facts are in `document_bodies.details`.
cases = Table(
    "cases",
    metadata,
    Column("document", Integer, ForeignKey("documents.id"), primary_key=True),
    Column("serial", Integer, index=True),  # a judgment's 順号
    Column("outcomes", JSON, nullable=False),  # each a legal.guidance.cases.Outcome
    Column("taxes", JSON, nullable=False),  # keys of legal.guidance.cases.TAX_NAMES
)

# The 順号 that a judgment's head gives for the courts below. By number, so that the order of crawls does not matter.
earlier_decisions = Table(
    "earlier_decisions",
    metadata,
    Column("serial", Integer, primary_key=True),
    Column("document", Integer, ForeignKey("documents.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# The clauses that a 趣旨説明 explains. By number, so that the order of crawls does not matter.
commentaries = Table(
    "commentaries",
    metadata,
    Column("tsutatsu", Text, primary_key=True),
    Column("number", Text, primary_key=True),
    Column("document", Integer, ForeignKey("documents.id"), primary_key=True, index=True),
    Column("path", Text, nullable=False),  # of the page or PDF that explains it
    Column("caption", Text, nullable=False),  # the clause's caption at the time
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
    Column("blocks", JSON, nullable=False),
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
    Column("section_kind", Text),  # a judgment has one passage for each legal.guidance.documents.SectionKind
)

# Files that were replaced by others of different wording. A file as it stood at a mark is the first row
# after that mark, or else the one in `site_files`.
past_files = Table(
    "past_files",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("url", Text, nullable=False, index=True),
    Column("fetched_at", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# What a document said before. Its files are kept too, so a better parser reads it again.
past_versions = Table(
    "past_versions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document", Integer, ForeignKey("documents.id"), nullable=False, index=True),
    Column("seen_on", Text, nullable=False),
    Column("replaced_on", Text, nullable=False),
    Column("fetched_at", Text, nullable=False),  # when it was last confirmed
    Column("files_mark", Integer, nullable=False),
    Column("read_as", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("text", LargeBinary, nullable=False),  # with that of its PDFs
)

past_clauses = Table(
    "past_clauses",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("version", Integer, ForeignKey("past_versions.id"), nullable=False, index=True),
    Column("tsutatsu", Text, nullable=False),
    Column("number", Text, nullable=False),
    Column("last", Text),
    Column("title", Text, nullable=False),
    Column("blocks", JSON, nullable=False),
    Index("ix_past_clauses_number", "tsutatsu", "number"),
)

# What crawls saw happen. A first crawl sees nothing happen.
document_changes = Table(
    "document_changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document", Integer, ForeignKey("documents.id"), nullable=False, index=True),
    Column("day", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),  # a legal.guidance.documents.ChangeKind
)

# Answers that were not believed. Each is asked for again by the next crawl.
doubts = Table(
    "doubts",
    metadata,
    Column("url", Text, primary_key=True),
    Column("why", Text, nullable=False),
    Column("digest", LargeBinary, nullable=False),  # of its wording
    # How many crawls in a row got that answer; 0 if the held copy is the doubt.
    Column("sightings", Integer, nullable=False),
)

# Pages that were stored although they may lack their end. The next crawl asks for each again.
unconfirmed_files = Table("unconfirmed_files", metadata, Column("url", Text, primary_key=True))
