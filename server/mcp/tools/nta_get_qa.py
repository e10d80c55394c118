from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.sources import DocType
from render.answers import Json, action, present
from research.guidance.grounds import ClauseGround, StatuteGround, grounds_of
from server.mcp.arguments import Text
from server.mcp.cutting import Cuttable, cut_fields, cut_text
from server.mcp.guidance.fields import Format, Topic
from server.mcp.guidance.lookup import identifier, markdown_of, open_document, source_lines, standing
from server.mcp.guidance.statute_links import statute_action
from server.mcp.tool import Call, need_of, tool

_SECTIONS = {"question": "【照会要旨】", "answer": "【回答要旨】", "relatedLaws": "【関係法令通達】"}
_NUMBER = "[0-9]{1,2}(?:[A-Za-z]|[-_][0-9]{1,2})?"  # the site has folders such as 16a


class GetQa(Cuttable):
    topic: Topic
    category: Annotated[Text, Field(description="docId の 2 番目（例: 02）")]
    id: Annotated[Text, Field(description="docId の 3 番目（例: 19）")]
    format: Format = "markdown"


@tool("質疑応答事例 1 件の照会要旨・回答要旨・関係法令通達を返す。", need_of(DocType.QA.source))
def nta_get_qa(call: Call, args: GetQa) -> Json | str:
    category, number = (
        identifier(call, name, _NUMBER, "半角の数字 1〜2 桁で指定してください").zfill(2).lower()
        for name in ("category", "id")
    )
    search = {"topic": args.topic, "keyword": "<探したい語>"}
    document = open_document(call, DocType.QA, f"{args.topic}/{category}/{number}", search)
    held, state, content = document.held, standing(document), document.body.content
    if args.format == "json":
        case: Json = {"topic": args.topic, "category": category, "id": number, "title": held.title}
        case |= {name: content[name] for name in (*_SECTIONS, "notice")}
        case |= {"basisDate": held.basis_date, "sourceUrl": held.url, "fetchedAt": held.fetched_at}
        answer = {"qa": case, "source": "db"} | state | _grounds(call, content["relatedLaws"], args.topic)
        return cut_fields(call, args, answer, "qa", "question", "answer")
    head = [f"# {held.title}", f"> 税目: {args.topic} / カテゴリ: {category} / 事例番号: {number}"]
    sections = {heading: content[name] for name, heading in _SECTIONS.items()}
    sections["注記（国税庁）"] = [content["notice"]] if content["notice"] else []
    paragraphs = [text for heading, texts in sections.items() if texts for text in (f"## {heading}", *texts)]
    return cut_text(call, args, markdown_of(head, [*paragraphs, source_lines(held)], state))


def _grounds(call: Call, lines: list[str], topic: str) -> Json:
    laws, clauses, actions = [], [], []
    for ground in grounds_of(call.mirror, "\n".join(lines), topic):
        if isinstance(ground, ClauseGround):
            named = {"name": ground.tsutatsu.title, "clause": ground.number}
            clauses.append(named | {"clause": ground.number + ground.subdivision, "raw": ground.raw})
            if ground.tsutatsu.parts:
                actions.append(action("nta_get_tsutatsu", "根拠の通達を確認できます", named))
        else:
            laws.append(_provision(ground) | {"raw": ground.raw})
            if ground.can_be_fetched:
                actions.append(statute_action(call, _provision(ground)))
    distinct = list({str(each): each for each in actions}.values())
    answer = {"related_laws": laws, "related_tsutatsu": clauses, "next_actions": distinct}
    return {key: entries for key, entries in answer.items() if entries}


def _provision(ground: StatuteGround) -> Json:
    numbers = ground.numbers
    item = numbering.as_argument(numbers.item)
    return present(
        {
            "law_name": f"{ground.law_name}附則" if numbers.supplement else ground.law_name,
            "article": numbering.as_argument(numbers.article) or None,
            "paragraph": int(numbers.paragraph) if numbers.paragraph.isdecimal() else None,
            "item": int(item) if item.isdecimal() else item or None,
            "appendix": numbers.appendix or None,
        }
    )
