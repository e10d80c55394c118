"""Writing pages and PDFs as fetched, their past versions, the log of changes, and doubted answers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from sqlalchemy import insert

from legal.guidance.documents import ChangeKind, Clause, wording_of
from legal.guidance.pdf_text import PdfText
from store.clock import today
from store.codec import compress, compress_tightly, decompress
from store.document_json import clause_row
from store.documents import HeldDocument
from store.reader import Reader
from store.site_files import FileDoubt, SiteFile
from store.tables import guidance as tables
from store.writer import Transaction


@dataclass(frozen=True)
class PastText:
    title: str
    text: str
    tsutatsu: str  # of its clauses, if it has any
    clauses: list[Clause]
    read_as: str


@dataclass(frozen=True)
class PastReading:
    """From which files, and how, a past version was read."""

    id: int
    files_mark: int
    read_as: str


def past_readings(reader: Reader, document: int) -> list[PastReading]:
    rows = reader.rows("SELECT id, files_mark, read_as FROM past_versions WHERE document = ?", document)
    return [PastReading(**row) for row in rows]


def keep_version(tx: Transaction, held: HeldDocument, past: PastText) -> None:
    """Before the document is saved with its new wording."""
    day = max(today().isoformat(), held.seen_on)
    row = {
        "document": held.id,
        "seen_on": held.seen_on,
        "replaced_on": day,
        "fetched_at": held.fetched_at,
        "files_mark": held.files_mark,
        "read_as": past.read_as,
        "title": past.title,
        "text": compress(past.text.encode()),
    }
    _save_clauses(tx, tx.execute(insert(tables.past_versions).values(row)).lastrowid, past)
    tx.run("UPDATE documents SET seen_on = ? WHERE id = ?", day, held.id)
    log_change(tx, held.id, ChangeKind.REVISED)


def save_rereadings(tx: Transaction, document: int, versions: Mapping[int, PastText], text: str) -> None:
    """Saves past versions as they now read, by id. `text` is that of the document as it is held.

    A version that now says what the next one says is merged into it, and the change between them goes.
    """
    if not versions:
        return
    for version, past in versions.items():
        _replace_reading(tx, version, past)
    table, key, wording = "documents", document, wording_of(text)
    for row in tx.rows("SELECT * FROM past_versions WHERE document = ? ORDER BY id DESC", document):
        earlier = wording_of(decompress(row["text"]).decode())
        if earlier != wording:
            table, key, wording = "past_versions", row["id"], earlier
            continue
        tx.run(f"UPDATE {table} SET seen_on = ? WHERE id = ?", row["seen_on"], key)
        tx.run("DELETE FROM past_clauses WHERE version = ?", row["id"])
        tx.run("DELETE FROM past_versions WHERE id = ?", row["id"])
        tx.run(
            "DELETE FROM document_changes WHERE id ="
            " (SELECT max(id) FROM document_changes WHERE document = ? AND kind = ? AND day <= ?)",
            document,
            ChangeKind.REVISED,
            row["replaced_on"],
        )


def _replace_reading(tx: Transaction, version: int, past: PastText) -> None:
    tx.run(
        "UPDATE past_versions SET read_as = ?, title = ?, text = ? WHERE id = ?",
        past.read_as,
        past.title,
        compress(past.text.encode()),
        version,
    )
    tx.run("DELETE FROM past_clauses WHERE version = ?", version)
    _save_clauses(tx, version, past)


def _save_clauses(tx: Transaction, version: int, past: PastText) -> None:
    for clause in past.clauses:
        row = clause_row(clause) | {"version": version, "tsutatsu": past.tsutatsu}
        tx.execute(insert(tables.past_clauses).values(row))


def forget_withdrawal(tx: Transaction, document: int) -> None:
    """The site has taken it back, so it never was one."""
    tx.run("DELETE FROM document_changes WHERE document = ? AND kind = ?", document, ChangeKind.WITHDRAWN)


def log_change(tx: Transaction, document: int, kind: ChangeKind) -> None:
    tx.run(
        "INSERT INTO document_changes (document, day, kind) VALUES (?, ?, ?)",
        document,
        today().isoformat(),
        kind,
    )


def save_file(tx: Transaction, file: SiteFile) -> None:
    packed = compress(file.body) if file.body.startswith(b"%PDF") else compress_tightly(file.body)
    tx.upsert(tables.site_files, [vars(file) | {"body": packed}])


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


def save_doubt(tx: Transaction, doubt: FileDoubt) -> None:
    tx.upsert(tables.doubts, [vars(doubt)])


def mark_unconfirmed(tx: Transaction, url: str) -> None:
    tx.run("INSERT OR IGNORE INTO unconfirmed_files VALUES (?)", url)


def mark_confirmed(tx: Transaction, url: str) -> None:
    tx.run("DELETE FROM unconfirmed_files WHERE url = ?", url)


def replace_false_copies(tx: Transaction, sound: Mapping[int, SiteFile]) -> None:
    """Overwrites copies of a file, by their places in `file_history`, with those that should have stayed.

    Its documents and their versions are marked to be read again, after which `save_rereadings` drops the
    versions that the false copies made.
    """
    for place, file in sound.items():
        past = tx.values("SELECT id FROM past_files WHERE url = ? ORDER BY id", file.url)
        if place < len(past):
            tx.run("UPDATE past_files SET body = ? WHERE id = ?", compress(file.body), past[place])
        else:
            save_file(tx, file)
        for table, key in (("documents", "id"), ("past_versions", "document")):
            tx.run(
                f"UPDATE {table} SET read_as = json_set(read_as, '$[0]', 0)"
                f" WHERE {key} IN (SELECT document FROM document_files WHERE url = ?)",
                file.url,
            )


def settle_doubt(tx: Transaction, url: str) -> None:
    tx.run("DELETE FROM doubts WHERE url = ?", url)
