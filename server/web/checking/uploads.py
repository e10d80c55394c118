"""What was sent to be checked. It is held in memory, never spooled to disk."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import FormParser, MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from formats.files import UTF_8, is_text_encoding
from formats.limits import MOST_FILES
from legal.history.timeline import HISTORY_STARTS
from legal.text.messages import worded
from legal.text.periods import Period, When
from research.errors import Problem, Refusal
from research.mirror import today
from server.web.access import MOST_UPLOAD_BYTES, is_multipart
from server.web.visit import day_of, period_of

_MOST_FIELDS = 20


class Upload(NamedTuple):
    name: str
    data: bytes
    encoding: str = UTF_8


class SentForm(NamedTuple):
    fields: dict[str, str]
    files: list[tuple[str, bytes]]


@dataclass(frozen=True)
class Submission:
    files: list[Upload]
    when: When | None
    since: date | None
    wants_comments: bool = False  # the commented copy of its one file, and no report

    @property
    def at(self) -> date | None:
        return None if isinstance(self.when, Period) else self.when

    @property
    def dates(self) -> dict[str, str]:
        """As the form's fields take them."""
        period = self.when.label if isinstance(self.when, Period) else ""
        return {"for": period, "at": str(self.at or ""), "since": str(self.since or "")}


class _InMemory(MultiPartParser):
    spool_max_size = MOST_UPLOAD_BYTES + 1


async def sent_form(request: Request, sample: str) -> SentForm:
    """The sample takes the place of the text, so that it can be corrected like any other."""
    form = await _form_of(request)
    try:
        files = [
            (each.filename, await each.read())
            for each in form.getlist("file")
            if isinstance(each, UploadFile) and each.filename
        ]
    finally:
        await form.close()
    fields = dict(request.query_params) | {
        name: value for name, value in form.items() if isinstance(value, str)
    }
    if fields.get("sample") and not fields.get("text", "").strip():
        fields["text"] = sample
    return SentForm(fields, files)


def submission_of(sent: SentForm) -> Submission:
    fields = sent.fields
    encoding = fields.get("encoding", "").strip() or UTF_8
    if not is_text_encoding(encoding):
        raise Refusal(
            Problem.INVALID, "その文字コードは使えません", hint="UTF-8 や Shift_JIS を選んでください"
        )
    files = [Upload(name, data, encoding) for name, data in sent.files]
    if fields.get("text", "").strip():
        files.append(
            Upload("見本のメモ" if fields.get("sample") else "貼り付けた文章", fields["text"].encode())
        )
    if not files:
        raise Refusal(Problem.INVALID, "文章を貼り付けるか、ファイルを選んでください")
    at, since = fields.get("at", ""), day_of(fields.get("since", ""))
    when = period_of(fields.get("for", ""), at) or day_of(at)
    last = when.last if isinstance(when, Period) else when or today()
    if last < HISTORY_STARTS:
        raise Refusal(
            Problem.INVALID,
            worded(
                "基準日や期間は {} 以後にしてください。それより前の条文は e-Gov にありません", HISTORY_STARTS
            ),
        )
    if since and since > last:
        raise Refusal(Problem.INVALID, "文書を書いた日は、基準日より前にしてください")
    return Submission(files, when, since, fields.get("save") == "comments")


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
