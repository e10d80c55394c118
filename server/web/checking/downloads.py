"""The files that a report offers. They travel inside the page, since the server keeps nothing to make them from."""

from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from formats.errors import UnreadableFile
from legal.layout.user_document import Format
from render.check_comments import COMMENTABLE, commented_copy, comments_on, suffix_of
from render.check_html import CheckReport, saved
from render.checks import CheckedFile
from research.mirror import Mirror

# A browser does not cache a much larger page, and Back would then lose the report.
MOST_CARRIED_BYTES = 3 << 20
OFFICE_TYPE = "application/octet-stream"  # the file's name tells which


class Download(NamedTuple):
    label: str
    name: str
    content: bytes  # empty if the user must send the file again
    media_type: str = OFFICE_TYPE

    @property
    def url(self) -> str:
        return f"data:{self.media_type};base64,{b64encode(self.content).decode()}" if self.content else ""


@dataclass
class Downloads:
    dates: dict[str, str]  # the form's, for a file that is sent again
    whole: list[Download] = field(default_factory=list)
    commented: dict[str, Download] = field(default_factory=dict)  # by the id of a ShownFile


def downloads_of(
    mirror: Mirror, report: CheckReport, originals: list[bytes], dates: dict[str, str]
) -> Downloads:
    """`originals` has the bytes of each of the report's files, or none for one that is too large to carry."""
    from render.check_appendix import appendix_of  # python-docx is slow to load

    html = saved(report).encode()
    downloads = Downloads(dates)
    downloads.whole.append(
        Download("HTML で保存", f"引用チェック-{report.made_on}.html", html, "text/html;charset=utf-8")
    )
    if any(card.provision for card in report.cards):
        appendix = appendix_of(mirror, [each.document for each in report.files])
        downloads.whole.append(
            Download("別紙（引用条文）を Word で保存", f"別紙-{report.made_on}.docx", appendix)
        )
    for file, data in zip(report.files, originals, strict=True):
        if file.document.file.format in COMMENTABLE and file.first_problem:
            try:
                downloads.commented[file.id] = commented_download(report, file.document, data)
            except UnreadableFile as error:
                report.notes.append(f"{file.name} にはコメントを付けられません。{error.japanese}")
    return downloads


def commented_download(report: CheckReport, document: CheckedFile, data: bytes) -> Download:
    label = "コメント付きの Word を保存" if document.file.format is Format.WORD else "メモ付きの Excel を保存"
    name = f"{PurePath(document.name).stem}（チェック済み）{suffix_of(document)}"
    return Download(label, name, data and commented_copy(data, document, comments_on(document, report.cards)))
