from typing import Annotated

from pydantic import Field

from server.mcp.arguments import Arguments, Text
from server.mcp.errors import Json
from server.mcp.guidance.fields import Format
from server.mcp.guidance.kinds import TAX_ANSWER
from server.mcp.guidance.lookup import identifier, markdown_of, open_document, source_lines, standing
from server.mcp.tool import Call, tool
from store.documents import body_of


class GetTaxAnswer(Arguments):
    no: Annotated[Text, Field(description="4 桁の番号（例: 1120）")]
    format: Format = "markdown"


@tool("タックスアンサー 1 件の本文を、表を含めて返す。", TAX_ANSWER.need)
def nta_get_tax_answer(call: Call, args: GetTaxAnswer) -> Json | str:
    number = identifier(call, "no", "[0-9]{4}", "半角の数字 4 桁で指定してください")
    filed = open_document(call, TAX_ANSWER, number, {"keyword": "<探したい語>"})
    body = body_of(call.store, filed)
    state, content = standing(call, TAX_ANSWER, filed, body), body.content
    if args.format == "json":
        answer = {"no": number, "title": filed.title, "basisDate": filed.basis_date}
        answer |= {name: content[name] for name in ("effectiveDate", "taxCategory", "sections")}
        answer |= {"sourceUrl": filed.url, "fetchedAt": filed.fetched_at}
        return {"taxAnswer": answer, "source": "db"} | state
    facts = {"法令時点": content["effectiveDate"], "対象税目": content["taxCategory"]}
    head = [
        f"# No.{number} {filed.title}",
        "\n".join(f"> {name}: {value}" for name, value in facts.items() if value),
    ]
    paragraphs = []
    for section in content["sections"]:
        paragraphs += [
            section["heading"] and f"{'#' * section['level']} {section['heading']}",
            *section["paragraphs"],
        ]
    return markdown_of(head, [*paragraphs, source_lines(filed)], state)
