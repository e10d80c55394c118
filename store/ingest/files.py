"""Writing pages and PDFs as fetched, those that they replace, and doubts about the site's answers."""

from dataclasses import asdict

from legal.guidance.pdf_text import PdfText
from store.codec import compress
from store.site_files import Doubt, SiteFile
from store.tables import guidance as tables
from store.writer import Transaction


def save_file(tx: Transaction, file: SiteFile) -> None:
    tx.upsert(tables.site_files, [vars(file) | {"body": compress(file.body)}])


def keep_past_file(tx: Transaction, url: str) -> None:
    """Before `save_file` replaces it."""
    tx.run(
        "INSERT INTO past_files (url, fetched_at, body) SELECT url, fetched_at, body FROM site_files WHERE url = ?",
        url,
    )


def mark_file_checked(tx: Transaction, url: str, fetched_at: str) -> None:
    tx.run("UPDATE site_files SET fetched_at = ? WHERE url = ?", fetched_at, url)


def save_pdf(tx: Transaction, url: str, text: PdfText, parser_version: int) -> None:
    tx.upsert(tables.pdfs, [asdict(text) | {"url": url, "parser_version": parser_version}])


def save_doubt(tx: Transaction, doubt: Doubt) -> None:
    tx.upsert(tables.doubts, [vars(doubt)])


def settle_doubt(tx: Transaction, url: str) -> None:
    tx.run("DELETE FROM doubts WHERE url = ?", url)
