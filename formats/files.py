"""Any file that people bring to be checked, from its bytes to a `UserDocument`. Nothing is written to disk."""

from pathlib import PurePath
from typing import NamedTuple, Self

from formats.builder import DocumentBuilder
from formats.delimited import read_delimited
from formats.errors import Cause, UnreadableFile
from formats.limits import FILE_SECONDS, MAX_CHARACTERS, MAX_FILE_BYTES, MEMORY_BYTES, PAGE_SECONDS
from legal.layout.text_blocks import document_of
from legal.layout.user_document import Format, UserDocument
from workers.process import StepDone, Worker, WorkerLost

UTF_8 = "utf-8-sig"  # with or without a BOM
TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".csv", ".tsv")
HTML_SUFFIXES = (".html", ".htm", ".xhtml")
MAIL_SUFFIXES = (".eml", ".mht", ".mhtml")
PACKED_SUFFIXES = (".docx", ".docm", ".dotx", ".xlsx", ".xlsm", ".pptx", ".pptm", ".pdf")
REFUSED_SUFFIXES = {".doc": Cause.OLD_WORD, ".xls": Cause.OLD_EXCEL} | dict.fromkeys(
    (".rtf", ".odt", ".ods", ".odp", ".ppt", ".ppsx", ".msg", ".xlsb", ".jtd", ".xdw", ".pages", ".numbers"),
    Cause.UNSUPPORTED,
)
# A folder is searched for those that are refused too, so that each gets its message.
DOCUMENT_SUFFIXES = (*TEXT_SUFFIXES, *HTML_SUFFIXES, *MAIL_SUFFIXES, *PACKED_SUFFIXES, *REFUSED_SUFFIXES)
_PDF, _ZIP, _COMPOUND = b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF8")
# The old formats and the encrypted new ones share one container, and differ in the names of its streams.
_STREAMS = {"EncryptedPackage": Cause.ENCRYPTED, "WordDocument": Cause.OLD_WORD, "Workbook": Cause.OLD_EXCEL}


class _Job(NamedTuple):
    data: bytes
    format: Format | None  # None for a zip, whose members tell which it is
    encoding: str


class FileReader:
    """`with FileReader() as reader`. The worker starts with the first file that needs it, and is kept for the next."""

    def __init__(self, seconds: float = FILE_SECONDS, memory_bytes: int = MEMORY_BYTES) -> None:
        self._seconds = seconds
        self._worker = Worker(_read_with_a_library, memory_bytes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def read(self, name: str, data: bytes, encoding: str = UTF_8) -> UserDocument:
        """Blocks until it is read, or raises `UnreadableFile`. One file at a time."""
        if len(data) > MAX_FILE_BYTES:
            raise UnreadableFile(Cause.TOO_LARGE)
        suffix = PurePath(name).suffix.lower()
        is_pdf = data.startswith(_PDF) or (suffix == ".pdf" and _PDF in data[:1024])
        if is_pdf or data.startswith(_ZIP):
            return self._in_the_worker(_Job(data, Format.PDF if is_pdf else None, encoding))
        if cause := _refusal(suffix, data):
            raise UnreadableFile(cause, "" if data else "it is empty")
        if suffix in (*HTML_SUFFIXES, *MAIL_SUFFIXES):
            return self._in_the_worker(
                _Job(data, Format.HTML if suffix in HTML_SUFFIXES else Format.MAIL, encoding)
            )
        text = _decoded(data, encoding)
        if len(text) > MAX_CHARACTERS:
            raise UnreadableFile(Cause.TOO_LONG)
        return (
            read_delimited(text, is_tsv=suffix == ".tsv") if suffix in (".csv", ".tsv") else document_of(text)
        )

    def stop(self) -> None:
        """From any thread. A read that is under way fails, and the worker is not started again."""
        self._worker.stop()

    def _in_the_worker(self, job: _Job) -> UserDocument:
        try:
            result = self._worker.run(job, seconds=self._seconds, step_seconds=PAGE_SECONDS)
        except WorkerLost as lost:
            if lost.ran_out_of_time:
                raise UnreadableFile(Cause.TIMEOUT) from None
            raise UnreadableFile(Cause.BROKEN, "the reader crashed") from None
        if isinstance(result, UserDocument):
            return result
        if result.cause is Cause.OUT_OF_MEMORY:
            self._worker.reset()
        raise result


def is_text_encoding(name: str) -> bool:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        return False
    return True


def _refusal(suffix: str, data: bytes) -> Cause | None:
    if data.startswith(_COMPOUND):
        named = (cause for stream, cause in _STREAMS.items() if stream.encode("utf-16-le") in data)
        return next(
            named,
            REFUSED_SUFFIXES.get(suffix, Cause.ENCRYPTED if suffix in PACKED_SUFFIXES else Cause.UNSUPPORTED),
        )
    if data.startswith(_PICTURES):
        return Cause.SCAN
    if suffix in PACKED_SUFFIXES:
        return Cause.BROKEN
    return REFUSED_SUFFIXES.get(suffix, Cause.UNSUPPORTED if data.startswith(rb"{\rtf") else None)


def _decoded(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise UnreadableFile(Cause.WRONG_ENCODING, str(error)) from None
    if "\0" in text:
        raise UnreadableFile(Cause.NOT_TEXT)
    if "\x1b$B" in text:  # valid as UTF-8, and so would pass as a text that cites nothing
        raise UnreadableFile(Cause.WRONG_ENCODING, "it has the escapes of iso-2022-jp")
    return text.removeprefix("\ufeff")


def _read_with_a_library(job: _Job, step_done: StepDone) -> UserDocument | UnreadableFile:
    """Runs in the worker, which alone loads the libraries."""
    try:
        if job.format is Format.PDF:
            from formats.pdf.user_file import read_pdf

            return read_pdf(job.data, step_done)
        if job.format is Format.MAIL:
            from formats.mail import read_mail

            return read_mail(job.data, job.encoding)
        if job.format is Format.HTML:
            return _read_html(job.data, job.encoding)
        return _read_office(job.data, step_done)
    except UnreadableFile as error:
        return error
    except MemoryError:
        return UnreadableFile(Cause.OUT_OF_MEMORY)
    except Exception as error:  # the libraries raise every kind for a damaged file
        return UnreadableFile(Cause.BROKEN, str(error)[:200] or type(error).__name__)


def _read_html(data: bytes, encoding: str) -> UserDocument:
    """In the encoding that the page declares, unless the user named one."""
    from w3lib.encoding import html_body_declared_encoding, read_bom

    from formats.html import add_html

    declared = read_bom(data)[0] or html_body_declared_encoding(data)
    builder = DocumentBuilder()
    add_html(builder, _decoded(data, declared if declared and encoding == UTF_8 else encoding))
    return builder.result(Format.HTML)


def _read_office(data: bytes, step_done: StepDone) -> UserDocument:
    from formats.office.package import Package

    package = Package(data)
    member = package.main_member()
    if member.startswith("word/") and member in package:
        from formats.office.word import read_word

        return read_word(package, member)
    if member.startswith("xl/") and member.endswith(".xml"):
        from formats.office.excel import read_excel

        return read_excel(package, member, step_done)
    if member.startswith("ppt/"):
        from formats.office.powerpoint import read_powerpoint

        return read_powerpoint(data, package, step_done)
    is_word_without_a_body = member.startswith("word/") and "[Content_Types].xml" in package
    raise UnreadableFile(Cause.BROKEN if is_word_without_a_body else Cause.UNSUPPORTED)
