"""The nta_get_* tools for whole documents, and nta_inspect_pdf_meta."""

from typing import Annotated, Literal

from pydantic import Field

from legal import numbering
from legal.guidance.documents import Document, SectionKind
from legal.layout.tables import pipe_table
from legal.sources import DocType
from legal.text.folding import fold_name
from render.answers import Json, action, present
from research.guidance.clauses import clauses_amended_by
from research.guidance.documents import AttachedPdf, OpenDocument, PdfKind, in_kind_order, others_in_folder
from research.guidance.grounds import ClauseGround, StatuteGround, grounds_of
from server.mcp.arguments import Arguments, Save, Text
from server.mcp.compat.law_files import READ_ONLY
from server.mcp.compat.nta_lookup import (
    READING,
    DocId,
    Format,
    GetDocument,
    Topic,
    brief,
    identifier,
    markdown_of,
    open_document,
    pdf_fields,
    reading_actions,
    source_lines,
    status_fields,
    statute_action,
)
from server.mcp.cutting import Cuttable, TextPage, cut_fields, cut_lines, cut_text
from server.mcp.errors import invalid_argument
from server.mcp.tool import Call, Profile, need_of, tool

_USUAL_LETTER_CHARS = 200_000
_KAISEI_ID = "[a-z0-9-]+"
_KAISEI_FORM = "英小文字・数字・- だけで指定してください（例: 0026003-067、240401）"
_JIMU_UNEI_ID = "[a-z0-9-]+(?:/[a-z0-9_-]+)+"
_JIMU_UNEI_FORM = (
    "税目/…/フォルダー名 の形で、英小文字・数字・-・_ だけで指定してください（例: shotoku/shinkoku/170331）"
)
_BUNSHOKAITOU_ID = "[a-z0-9_-]+(?:/[a-z0-9_-]+){1,2}"
_BUNSHOKAITOU_FORM = (
    "税目/フォルダー名 か 局/税目/フォルダー名 の形で、英小文字・数字・-・_ だけで指定してください"
    "（例: shotoku/250416、tokyo/shotoku/260218）"
)
_SECTIONS = {"question": "【照会要旨】", "answer": "【回答要旨】", "relatedLaws": "【関係法令通達】"}
_NUMBER = "[0-9]{1,2}(?:[A-Za-z]|[-_][0-9]{1,2})?"  # the site has folders such as 16a


def get_letter(call: Call, doc_type: DocType, doc_id: str, args: GetDocument) -> Json | str:
    letter = open_document(call, doc_type, doc_id)
    held, body = letter.held, letter.body
    rest = status_fields(letter) | {"source": "db"}
    if doc_type is DocType.KAISEI:
        rest["amends"] = [
            {"tsutatsu": each.tsutatsu.title, "clause": each.number, "evidence": each.evidence}
            for each in clauses_amended_by(call.mirror, held, body)
        ]
    if others := others_in_folder(call.mirror, held, doc_id):
        rest["same_folder"] = [brief(each) for each in others]

    def answer_with(page: TextPage) -> Json | str:
        document: Json = {
            "docType": held.doc_type,
            "docId": held.doc_id,
            "taxonomy": held.taxonomies[0],
            "taxonomies": held.taxonomies,
            "title": held.title,
            "issuedAt": held.issued_on,
            "documentNumbers": body.numbers,
            "issuer": held.issuer,
            "sourceUrl": held.url,
            "fetchedAt": held.fetched_at,
            "orphanedAt": held.orphaned_at,
            "fullText": page.text,
            "attachedPdfs": list(map(pdf_fields, letter.pdfs)),
        }
        answer = {"document": document} | rest | page.more
        return answer if args.format == "json" else _letter_markdown(call, letter, answer)

    return cut_lines(call, args, body.text.split("\n"), _USUAL_LETTER_CHARS, answer_with)


def _letter_markdown(call: Call, letter: OpenDocument, answer: Json) -> str:
    document, doc_type = answer["document"], letter.held.doc_type
    facts = {
        "種別": None if doc_type is DocType.KAISEI else doc_type.source.label,
        "発出日": document["issuedAt"],
        "文書番号": "、".join(document["documentNumbers"]),
        "税目": "、".join(document["taxonomies"]),
        "docId": document["docId"],
        "同じフォルダー名の別の文書": "、".join(each["docId"] for each in answer.get("same_folder", ())),
        "出典": document["sourceUrl"],
        "取得": document["fetchedAt"],
        "取得元": "db",
    }
    head = [
        f"# {document['title']}",
        "\n".join(f"- **{name}**: {value}" for name, value in facts.items() if value),
    ]
    body = ["## 宛先・発出者", "> " + document["issuer"].replace("\n", "\n> ")] if document["issuer"] else []
    body += ["## 本文", document["fullText"]]
    amended: dict[str, list[str]] = {}
    for each in answer.get("amends", ()):
        amended.setdefault(each["tsutatsu"], []).append(each["clause"])
    if amended:
        body += [
            "## 改正した条項",
            "\n".join(f"- {title}: {'、'.join(numbers)}" for title, numbers in amended.items()),
        ]
    return markdown_of(head, body + _pdf_table(call, in_kind_order(letter.pdfs)), answer)


def _pdf_table(call: Call, pdfs: list[AttachedPdf]) -> list[str]:
    if not pdfs:
        return []
    grid = [["種別", "タイトル", "サイズ", "読み方", "URL"]]
    for pdf in pdfs:
        size = f"{pdf.size_kb}KB" if pdf.size_kb else ""
        grid.append([pdf.kind, " ".join(pdf.title.split()), size, READING[pdf.kind].strategy, pdf.url])
    rows = pipe_table(grid, has_header=True)
    advice = [f"- {kind}: {READING[kind].layout}" for kind in dict.fromkeys(pdf.kind for pdf in pdfs)]
    if call.profile is Profile.ALL:
        advice.append("- 中身は nta_read_pdf に docType・docId・url を渡すと読めます。")
    return [f"## 添付 PDF ({len(pdfs)} 件)", "\n".join(rows), "### 読み方", "\n".join(advice)]


@tool("改正通達の本文、添付 PDF の一覧、改正した条項（amends）を返す。", need_of(DocType.KAISEI.source))
def nta_get_kaisei_tsutatsu(call: Call, args: GetDocument) -> Json | str:
    return get_letter(call, DocType.KAISEI, identifier(call, "docId", _KAISEI_ID, _KAISEI_FORM), args)


@tool("事務運営指針の全文。", need_of(DocType.JIMU_UNEI.source))
def nta_get_jimu_unei(call: Call, args: GetDocument) -> Json | str:
    return get_letter(
        call, DocType.JIMU_UNEI, identifier(call, "docId", _JIMU_UNEI_ID, _JIMU_UNEI_FORM), args
    )


@tool("文書回答事例の本文と別紙。", need_of(DocType.BUNSHOKAITOU.source))
def nta_get_bunshokaitou(call: Call, args: GetDocument) -> Json | str:
    return get_letter(
        call, DocType.BUNSHOKAITOU, identifier(call, "docId", _BUNSHOKAITOU_ID, _BUNSHOKAITOU_FORM), args
    )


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
    held, state, content = document.held, status_fields(document), _qa_content(document.body)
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


def _qa_content(body: Document) -> Json:
    return {
        "question": body.paragraphs_of(SectionKind.QUESTION),
        "answer": body.paragraphs_of(SectionKind.ANSWER),
        "relatedLaws": body.paragraphs_of(SectionKind.GROUNDS),
        "notice": "\n".join(body.paragraphs_of(SectionKind.NOTE)) or None,
    }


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


class GetTaxAnswer(Cuttable):
    no: Annotated[Text, Field(description="例: 1120、5927-2")]
    format: Format = "markdown"


@tool("タックスアンサー 1 件の本文。", need_of(DocType.TAX_ANSWER.source))
def nta_get_tax_answer(call: Call, args: GetTaxAnswer) -> Json | str:
    number = identifier(call, "no", "[0-9]{4}(?:-[0-9])?", "半角の数字 4 桁で指定してください")
    document = open_document(call, DocType.TAX_ANSWER, number, {"keyword": "<探したい語>"})
    held, state, content = document.held, status_fields(document), _tax_answer_content(document.body)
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


class InspectPdfMeta(Arguments):
    docType: Literal["kaisei", "jimu-unei", "bunshokaitou", "tax-answer"]
    docId: DocId
    kind: PdfKind | None = None
    save: Save = False


@tool("文書の添付 PDF の種類・URL・読み方を一覧する。")
def nta_inspect_pdf_meta(call: Call, args: InspectPdfMeta) -> Json:
    if args.save:
        reading = action(
            "nta_read_pdf", "PDF の本文を読めます", {"docType": args.docType, "docId": args.docId}
        )
        raise invalid_argument(
            call.tool,
            "save",
            READ_ONLY,
            hint="PDF の中身は取り込み済みです。nta_read_pdf（プロファイル all）で読めます",
            next_actions=[reading],
            retryable=False,
        )
    document = open_document(call, DocType(args.docType), fold_name(args.docId))
    held, attached = document.held, in_kind_order(document.pdfs)
    pdfs = [pdf for pdf in attached if args.kind in (None, pdf.kind)]
    answer: Json = {
        "docType": args.docType,
        "docId": held.doc_id,
        "title": held.title,
        "sourceUrl": held.url,
        "attachedPdfs": [
            present(pdf_fields(pdf))
            | {"read_strategy": READING[pdf.kind].strategy, "layout_note": READING[pdf.kind].layout}
            for pdf in pdfs
        ],
    } | status_fields(document)
    if pdfs:
        answer["next_actions"] = reading_actions(call, held, pdfs)
    elif kinds := list(dict.fromkeys(pdf.kind for pdf in attached)):
        answer["note"] = f"kind が {args.kind} の PDF はありません。あるのは {'、'.join(kinds)} です。"
        if (args.docType, args.kind) == ("kaisei", "comparison") and "attachment" in kinds:
            answer["note"] += "新旧対照表は attachment に入っていることがあります。"
    return answer


def _tax_answer_content(body: Document) -> Json:
    sections = [
        {"heading": each.heading, "paragraphs": each.paragraphs, "level": each.depth + 2}
        for each in body.sections
    ]
    return {"effectiveDate": body.basis_note, "taxCategory": body.tax, "sections": sections}
