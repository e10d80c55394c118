"""What was sent to be checked. It is held in memory, never spooled to disk."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import FormParser, MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from formats.files import UTF_8, is_text_encoding
from legal.history.timeline import HISTORY_STARTS
from legal.text.messages import worded
from research.errors import Problem, Refusal
from research.mirror import today
from server.web.access import MOST_UPLOAD_BYTES, is_multipart
from server.web.visit import day_of

MOST_FILES = 50
_MOST_FIELDS = 20


class Upload(NamedTuple):
    name: str
    data: bytes
    encoding: str = UTF_8


@dataclass(frozen=True)
class Submission:
    files: list[Upload]
    at: date | None
    since: date | None


class _InMemory(MultiPartParser):
    spool_max_size = MOST_UPLOAD_BYTES + 1


async def submission_of(request: Request, sample: str) -> Submission:
    form = await _form_of(request)
    try:
        sent = [
            (each.filename, await each.read())
            for each in form.getlist("file")
            if isinstance(each, UploadFile) and each.filename
        ]
    finally:
        await form.close()
    fields = dict(request.query_params) | {
        name: value for name, value in form.items() if isinstance(value, str)
    }
    encoding = fields.get("encoding", "").strip() or UTF_8
    if not is_text_encoding(encoding):
        raise Refusal(
            Problem.INVALID, "その文字コードは使えません", hint="UTF-8 や Shift_JIS を選んでください"
        )
    files = [Upload(name, data, encoding) for name, data in sent]
    if fields.get("text", "").strip():
        files.append(Upload("貼り付けた文章", fields["text"].encode()))
    if fields.get("sample"):
        files.append(Upload("見本のメモ", sample.encode()))
    if not files:
        raise Refusal(Problem.INVALID, "文章を貼り付けるか、ファイルを選んでください")
    at, since = day_of(fields.get("at", "")), day_of(fields.get("since", ""))
    if at and at < HISTORY_STARTS:
        raise Refusal(
            Problem.INVALID,
            worded("基準日は {} 以後にしてください。それより前の条文は e-Gov にありません", HISTORY_STARTS),
        )
    if since and since > (at or today()):
        raise Refusal(Problem.INVALID, "文書を書いた日は、基準日より前にしてください")
    return Submission(files, at, since)


async def _form_of(request: Request) -> FormData:
    """`server.web.access` limits the size of the body."""
    headers, body = request.headers, request.stream()
    try:
        if is_multipart(request):
            return await _InMemory(
                headers, body, max_files=MOST_FILES, max_fields=_MOST_FIELDS, max_part_size=MOST_UPLOAD_BYTES
            ).parse()
        return await FormParser(
            headers, body, max_fields=_MOST_FIELDS, max_part_size=MOST_UPLOAD_BYTES
        ).parse()
    except (MultiPartException, ClientDisconnect):
        hint = f"ファイルは一度に {MOST_FILES} 個までです"
        raise Refusal(Problem.INVALID, "送られた内容を読めませんでした", hint=hint) from None
