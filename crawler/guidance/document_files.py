"""Collecting the files of one document: from the site, or as they stood before."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from crawler.guidance.fetching import DeadLink
from crawler.guidance.listings import Listing, folder_of
from crawler.guidance.page import Page, is_html, is_pdf, parse_page
from crawler.guidance.response_checks import is_notice
from crawler.sites import Site
from crawler.spider import FetchError
from formats.pdf.reading import PdfReader
from legal.guidance.documents import Attachment
from legal.guidance.pdf_text import PdfState, PdfText
from legal.text.folding import fold_width
from store.reader import Reader
from store.site_files import find_file, find_pdf, kept_text, replaced_body

_MAX_SUB_PAGES = 300
_SIZE = re.compile(r"([\d,.]+) *([KM])B", re.IGNORECASE)
_ONLY_A_SIZE = re.compile(r"[(（]?PDF[^()（）]*[)）]?")


@dataclass
class DocumentFiles:
    """A document's own page, its further pages and its PDFs."""

    listing: Listing
    fetched_at: str = ""
    pages: list[Page] = field(default_factory=list)  # its own first
    pdfs: dict[str, PdfText] = field(default_factory=dict)
    attachments: list[Attachment] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # pages and PDFs that it links and we do not have
    errors: dict[str, Exception] = field(default_factory=dict)  # by path; a held copy may have stood in

    @property
    def whole(self) -> bool:
        is_broken = any(pdf.state is PdfState.BROKEN for pdf in self.pdfs.values())
        return not is_broken and all(isinstance(error, DeadLink) for error in self.errors.values())

    @property
    def paths(self) -> list[str]:
        own = [self.listing.path, *(page.path for page in self.pages)]
        return list(dict.fromkeys([*own, *(each.path for each in self.attachments), *self.errors]))


class FileSource(Protocol):
    """The site (`Fetcher`) or the store (`StoredFiles`). A file comes with the time of its last fetch."""

    async def page(self, path: str, *, revalidate: bool) -> tuple[Page, str]: ...

    async def pdf(self, path: str, *, revalidate: bool) -> tuple[PdfText, str]: ...

    def held_page(self, path: str) -> Page | None: ...

    def held_pdf(self, path: str) -> PdfText | None: ...


@dataclass(frozen=True)
class StoredFiles:
    """The files as they stood at a `files_mark`. Nothing is fetched."""

    reader: Reader
    site: Site
    pdf_reader: PdfReader
    mark: int = 0

    async def page(self, path: str, *, revalidate: bool) -> tuple[Page, str]:
        url = self.site.origin + path
        if not (file := find_file(self.reader, url)):
            raise DeadLink(path)
        page = parse_page(self.site, path, replaced_body(self.reader, url, self.mark) or file.body)
        if is_notice(page):  # an earlier release stored some
            raise DeadLink(path)
        return page, file.fetched_at

    async def pdf(self, path: str, *, revalidate: bool) -> tuple[PdfText, str]:
        url = self.site.origin + path
        body = replaced_body(self.reader, url, self.mark)
        text = (kept_text(body) or await self.pdf_reader.read(body)) if body else find_pdf(self.reader, url)
        if not text:
            raise DeadLink(path)
        return text, ""

    def held_page(self, path: str) -> Page | None:
        return None

    def held_pdf(self, path: str) -> PdfText | None:
        return None


async def collect_files(
    origin: FileSource, listing: Listing, others: set[str], *, revalidate: bool
) -> DocumentFiles:
    """`others` are the paths of indexes and of other documents, which are no part of this one."""
    files = DocumentFiles(listing)
    if listing.is_pdf:
        files.pdfs[listing.path], files.fetched_at = await origin.pdf(listing.path, revalidate=revalidate)
        files.attachments = [Attachment(listing.path, listing.title)]
        return files
    page, files.fetched_at = await origin.page(listing.path, revalidate=revalidate)
    files.pages.append(page)
    if listing.has_sub_pages:
        await _add_sub_pages(origin, files, others, revalidate=revalidate)
    files.attachments = attachments_of(files.pages)
    if listing.reads_pdfs:
        await _add_pdfs(origin, files, revalidate=revalidate)
    return files


async def _add_sub_pages(
    origin: FileSource, files: DocumentFiles, others: set[str], *, revalidate: bool
) -> None:
    """The pages that it links inside its own folder, in the order linked."""
    folder = folder_of(files.listing.path)
    if folder.endswith("/kaisei/"):  # that folder is the index's, and shared by many documents
        return
    seen = {files.listing.path}
    for page in files.pages:
        for path in (link.path for link in page.links):
            if not path or path in seen or path in others or not (path.startswith(folder) and is_html(path)):
                continue
            if len(files.pages) > _MAX_SUB_PAGES:
                raise FetchError(f"it has more than {_MAX_SUB_PAGES} pages")
            seen.add(path)
            found: Page | None
            try:
                found, _ = await origin.page(path, revalidate=revalidate)
            except (DeadLink, FetchError) as error:
                files.errors[path], found = error, origin.held_page(path)
            if found:
                files.pages.append(found)
            else:
                files.missing.append(path)


async def _add_pdfs(origin: FileSource, files: DocumentFiles, *, revalidate: bool) -> None:
    for path in [each.path for each in files.attachments]:
        found: PdfText | None
        try:
            found, _ = await origin.pdf(path, revalidate=revalidate)
        except (DeadLink, FetchError) as error:
            files.errors[path], found = error, origin.held_pdf(path)
        if found:
            files.pdfs[path] = found
        else:
            files.missing.append(path)


def attachments_of(pages: Iterable[Page]) -> list[Attachment]:
    found: dict[str, Attachment] = {}
    for link in (link for page in pages for link in page.links):
        if link.path and is_pdf(link.path) and link.path not in found:
            text = link.text.strip()
            title = link.context[:200] if not text or _ONLY_A_SIZE.fullmatch(fold_width(text)) else text
            found[link.path] = Attachment(link.path, title, _size_kb(title) or _size_kb(link.context[:200]))
    return list(found.values())


def _size_kb(text: str) -> int | None:
    sizes = _SIZE.findall(fold_width(text).replace("，", ","))
    try:
        [(number, unit)] = sizes
        return round(float(number.replace(",", "")) * (1024 if unit in "Mm" else 1))
    except ValueError:
        return None
