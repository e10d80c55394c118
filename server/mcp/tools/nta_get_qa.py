from typing import Annotated

from pydantic import Field

from legal.sources import DocType
from server.mcp.arguments import Arguments, Text
from server.mcp.errors import Json
from server.mcp.guidance.fields import Format, Topic
from server.mcp.guidance.grounds import grounds_of
from server.mcp.guidance.kinds import QA
from server.mcp.guidance.lookup import identifier, markdown_of, open_document, source_lines, standing
from server.mcp.tool import Call, tool
from store.citations.derive import short_names_in
from store.documents import body_of

_SECTIONS = {"question": "【照会要旨】", "answer": "【回答要旨】", "relatedLaws": "【関係法令通達】"}
_NUMBER = "[0-9]{1,2}(?:[A-Za-z]|[-_][0-9]{1,2})?"  # the site has folders such as 16a


class GetQa(Arguments):
    topic: Topic
    category: Annotated[Text, Field(description="docId の 2 番目（例: 02）")]
    id: Annotated[Text, Field(description="docId の 3 番目（例: 19）")]
    format: Format = "markdown"


@tool("質疑応答事例 1 件の照会要旨・回答要旨・関係法令通達を返す。", QA.need)
def nta_get_qa(call: Call, args: GetQa) -> Json | str:
    category, number = (
        identifier(call, name, _NUMBER, "半角の数字 1〜2 桁で指定してください").zfill(2).lower()
        for name in ("category", "id")
    )
    search = {"topic": args.topic, "keyword": "<探したい語>"}
    filed = open_document(call, QA, f"{args.topic}/{category}/{number}", search)
    body = body_of(call.store, filed)
    state, content = standing(call, QA, filed, body), body.content
    if args.format == "json":
        case: Json = {"topic": args.topic, "category": category, "id": number, "title": filed.title}
        case |= {name: content[name] for name in (*_SECTIONS, "notice")}
        case |= {"basisDate": filed.basis_date, "sourceUrl": filed.url, "fetchedAt": filed.fetched_at}
        grounds = grounds_of(call, "\n".join(content["relatedLaws"]), short_names_in(DocType.QA, args.topic))
        return {"qa": case, "source": "db"} | state | grounds
    head = [f"# {filed.title}", f"> 税目: {args.topic} / カテゴリ: {category} / 事例番号: {number}"]
    sections = {heading: content[name] for name, heading in _SECTIONS.items()}
    sections["注記（国税庁）"] = [content["notice"]] if content["notice"] else []
    paragraphs = [text for heading, texts in sections.items() if texts for text in (f"## {heading}", *texts)]
    return markdown_of(head, [*paragraphs, source_lines(filed)], state)
