"""The figures and forms that a law's text points to. Only their addresses are known; the files stay at e-Gov."""

from pathlib import PurePosixPath
from urllib.parse import quote

from legal import numbering
from legal.law_markdown import figures_of
from legal.law_tree import Element, ProvisionKind, text_of, title_of
from server.mcp.errors import Json, ToolError, action, invalid_argument, present
from server.mcp.tool import Call
from store.editions import Edition, HeldProvision

API = "https://laws.e-gov.go.jp/api/2"
CONTENT_TYPES = {
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "png": "image/png",
    "gif": "image/gif",
    "pdf": "application/pdf",
    "zip": "application/zip",
    "xml": "application/xml",
    "json": "application/json",
    "html": "text/html",
    "rtf": "application/rtf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}
ADDRESS_ONLY = "このサーバーはファイルの取得も保存もしません。url から取得してください"


def zip_url(edition: Edition) -> str:
    return f"{API}/attachment/{edition.revision_id}"


def attachments_of(edition: Edition) -> list[Json]:
    found: dict[str, Json] = {}
    for placed, element in edition.elements_containing(b"<Fig "):
        for src in figures_of(element):
            file_type = PurePosixPath(src).suffix[1:].lower()
            entry = {
                "src": src,
                "file_name": PurePosixPath(src).name,
                "file_type": file_type,
                "content_type": CONTENT_TYPES.get(file_type, "application/octet-stream"),
                "url": f"{zip_url(edition)}?src={quote(src, safe='')}",
                "location": _location(edition, placed, element),
            }
            found.setdefault(src, entry)
    return list(found.values())


def _location(edition: Edition, placed: HeldProvision, element: Element) -> Json:
    location: Json = {"tag": "SupplProvision" if placed.suppl_index else "Law"}
    if placed.kind is ProvisionKind.ARTICLE:
        title = title_of(element) + placed.caption
        location = {"tag": "Article", "article": numbering.as_argument(placed.num), "title": title}
    elif placed.kind is ProvisionKind.APPENDIX:
        related = text_of(element.find("RelatedArticleNum")) or None
        location = {"tag": element.tag, "title": " ".join(placed.caption.split()), "related_article": related}
    if placed.suppl_index:
        location["amend_law_num"] = edition.outline.supplements[placed.suppl_index - 1].amend_law_num
    return present(location)


def read_pdf_action(url: str) -> Json:
    return action("pdf-reader-mcp:read_url", "PDF の内容を読めます", {"url": url})


def never_saves(call: Call) -> ToolError:
    return invalid_argument(
        call.tool,
        "save",
        "このサーバーは読み取り専用で、ファイルの書き込みもダウンロードもしません",
        hint="save を省くと URL を返します",
        next_actions=[action(call.tool, "URL を取得できます", call.again(save=None))],
        retryable=False,
    )
