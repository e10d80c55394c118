"""An Excel file's words: each sheet's cells row by row, then its text boxes and comments."""

from collections.abc import Iterator
from io import BytesIO

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from formats.errors import Cause, UnreadableFile
from formats.file_text import FileText, Format, Stretches
from formats.office.package import Package, attribute, name_of
from formats.workers import Progress
from legal.layout.places import FilePart, Place

_ROWS_IN_A_STEP = 1000


def read_excel(data: bytes, package: Package, path: str, rows_done: Progress) -> FileText:
    parts = {link.id: link.path for link in package.links(path, "worksheet")}
    paths = {
        each.get("name"): parts.get(attribute(each, "id"), "") for each in package.xml(path).iter("{*}sheet")
    }
    stretches = Stretches()
    for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets:
        sheet.reset_dimensions()  # some programs declare every sheet as A1
        for row_number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            for column, value in enumerate(row, 1):
                if isinstance(value, str):
                    cell = f"{get_column_letter(column)}{row_number}"
                    stretches.add(unescape(value), Place(sheet=sheet.title, cell=cell))
            if row_number % _ROWS_IN_A_STEP == 0:
                rows_done(row_number)
        for text, place in _beside_the_cells(package, paths[sheet.title], sheet.title):
            stretches.add(text, place)
    result = stretches.result(Format.EXCEL)
    if not result.text and any(_has_pictures(package, part) for part in parts.values()):
        raise UnreadableFile(Cause.SCAN)
    return result


def _beside_the_cells(package: Package, path: str, sheet: str) -> Iterator[tuple[str, Place]]:
    for link in package.links(path, "drawing"):
        for anchor in package.xml(link.path):
            column, row = (
                int(anchor.findtext(f".//{{*}}from/{{*}}{axis}") or 0) + 1 for axis in ("col", "row")
            )
            place = Place(sheet=sheet, cell=f"{get_column_letter(column)}{row}", part=FilePart.TEXT_BOX)
            for paragraph in anchor.iterfind(".//{*}txBody/{*}p"):
                pieces = paragraph.iter("{*}t", "{*}br")
                yield "".join("\n" if name_of(each) == "br" else each.text or "" for each in pieces), place
    for link in package.links(path, "comments"):
        for comment in package.xml(link.path).iter("{*}comment"):
            runs = (*comment.iterfind("{*}text/{*}t"), *comment.iterfind("{*}text/{*}r/{*}t"))
            place = Place(sheet=sheet, cell=comment.get("ref", ""), part=FilePart.COMMENT)
            yield unescape("".join(run.text or "" for run in runs)), place


def _has_pictures(package: Package, path: str) -> bool:
    return any(any(package.links(drawing.path, "image")) for drawing in package.links(path, "drawing"))
