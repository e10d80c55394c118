"""What the tools for a law's files share."""

from dataclasses import asdict

from render.answers import Json, action, present
from research.statutes.attachments import Figure
from server.mcp.errors import ToolError, invalid_argument
from server.mcp.tool import Call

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
READ_ONLY = "このサーバーは読み取り専用で、ファイルの書き込みもダウンロードもしません"
ADDRESS_ONLY = "このサーバーはファイルの取得も保存もしません。url から取得してください"


def figure_fields(figure: Figure) -> Json:
    return {
        "src": figure.src,
        "file_name": figure.file_name,
        "file_type": figure.file_type,
        "content_type": CONTENT_TYPES.get(figure.file_type, "application/octet-stream"),
        "url": figure.url,
        "location": present(asdict(figure.site)),
    }


def read_pdf_action(url: str) -> Json:
    return action("pdf-reader-mcp:read_url", "PDF の内容を読めます", {"url": url})


def never_saves(call: Call) -> ToolError:
    return invalid_argument(
        call.tool,
        "save",
        READ_ONLY,
        hint="save を省くと URL を返します",
        next_actions=[action(call.tool, "URL を取得できます", call.again(save=None))],
        retryable=False,
    )
