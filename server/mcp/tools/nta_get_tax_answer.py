from typing import Annotated

from pydantic import Field

from legal.sources import DocType
from render.answers import Json
from server.mcp.arguments import Text
from server.mcp.cutting import Cuttable, cut_fields, cut_text
from server.mcp.guidance.fields import Format
from server.mcp.guidance.lookup import identifier, markdown_of, open_document, source_lines, standing
from server.mcp.tool import Call, need_of, tool


class GetTaxAnswer(Cuttable):
    no: Annotated[Text, Field(description="4 桁の番号（例: 1120）")]
    format: Format = "markdown"


@tool("タックスアンサー 1 件の本文を、表を含めて返す。", need_of(DocType.TAX_ANSWER.source))
def nta_get_tax_answer(call: Call, args: GetTaxAnswer) -> Json | str:
    number = identifier(call, "no", "[0-9]{4}", "半角の数字 4 桁で指定してください")
    document = open_document(call, DocType.TAX_ANSWER, number, {"keyword": "<探したい語>"})
    held, state, content = document.held, standing(document), document.body.content
    if args.format == "json":
        answer = {"no": number, "title": held.title, "basisDate": held.basis_date}
        answer |= {name: content[name] for name in ("effectiveDate", "taxCategory", "sections")}
        answer |= {"sourceUrl": held.url, "fetchedAt": held.fetched_at}
        return cut_fields(
            call, args, {"taxAnswer": answer, "source": "db"} | state, "taxAnswer", "sections", "paragraphs"
        )
    facts = {"法令時点": content["effectiveDate"], "対象税目": content["taxCategory"]}
    head = [
        f"# No.{number} {held.title}",
        "\n".join(f"> {name}: {value}" for name, value in facts.items() if value),
    ]
    paragraphs = []
    for section in content["sections"]:
        paragraphs += [
            section["heading"] and f"{'#' * section['level']} {section['heading']}",
            *section["paragraphs"],
        ]
    return cut_text(call, args, markdown_of(head, [*paragraphs, source_lines(held)], state))
