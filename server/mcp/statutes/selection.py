"""Picking a 条 or 項 out of an edition, with the specified errors."""

from legal import numbering
from legal.law_tree import Division, Element
from legal.units import find_unit
from server.mcp.errors import Json, ToolError, action
from server.mcp.statutes.resolution import MAX_CANDIDATES, toc_action
from server.mcp.tool import Call
from store.editions import Edition, HeldProvision

ARTICLE_FORMS = '条番号は "30"、"30の2"、"第三十条"、"第三十条の二" のいずれかの形式で指定してください'
ITEM_FORMS = '号番号は 8、"8の2"、"第八号の二" のいずれかの形式で指定してください'


def article_number(written: str) -> str:
    if num := numbering.parse_article(written):
        return num
    raise ToolError("INVALID_ARTICLE_NUM", f"条番号の形式が不正です: {written}", hint=ARTICLE_FORMS)


def item_number(written: str | float) -> str:
    if num := numbering.parse_item(written):
        return num
    if isinstance(written, str):
        raise ToolError("INVALID_ARTICLE_NUM", f"号番号の形式が不正です: {written}", hint=ITEM_FORMS)
    raise ToolError(
        "INVALID_ARTICLE_NUM", f"号番号は 1 以上の整数で指定してください: {written}", hint=ITEM_FORMS
    )


def select_article(call: Call, edition: Edition, num: str, suppl_index: int = 0) -> HeldProvision:
    """The 条, or the run of deleted ones that takes it in."""
    if placed := edition.find(num, suppl_index) or edition.merged_range(num, suppl_index):
        return placed
    law_name, at = call.arguments["law_name"], call.arguments.get("at")
    if suppl_index:
        example = {"law_name": law_name, "suppl_index": suppl_index, "at": at}
        raise ToolError(
            "ARTICLE_NOT_FOUND",
            f"条文が見つかりません: 附則({suppl_index}) {numbering.label(num)} in {edition.title}",
            hint="この附則にその条はありません。項だけの附則も get_law_range で読めます",
            next_actions=[action("get_law_range", "附則の全体を読めます", example)],
        )
    if elsewhere := in_supplements(edition, num):
        example = call.arguments if call.tool == "get_law" else {"law_name": law_name, "at": at}
        raise ToolError(
            "ARTICLE_NOT_FOUND",
            f"条文が見つかりません: {numbering.label(num)} in {edition.title}（本則）",
            hint=only_in_supplements(edition, num, elsewhere),
            next_actions=supplement_actions(elsewhere, example | {"article": call.arguments["article"]}),
        )
    raise article_not_found(edition, num, law_name, at)


def article_not_found(edition: Edition, num: str, law_name: str, at: str | None) -> ToolError:
    return ToolError(
        "ARTICLE_NOT_FOUND",
        f"条文が見つかりません: {numbering.label(num)} in {edition.title}",
        hint="法令名・条番号を確認してください。get_toc で目次を確認できます",
        next_actions=[toc_action(law_name, at)],
    )


def select_paragraph(article: Element, num: str, paragraph: int) -> Element:
    found = find_unit(article, "Paragraph", str(paragraph))
    if found is None:
        raise ToolError(
            "ARTICLE_NOT_FOUND",
            f"項が見つかりません: {numbering.label(num) if num else ''}第{paragraph}項",
            hint="項番号は 1 始まりで指定してください。条全体が必要なら paragraph を省略してください",
        )
    return found


def supplement_label(index: int, supplement: Division, *, mark_extract: bool = True) -> str:
    extract = "（抄）" if supplement.extract and mark_extract else ""
    return f"附則({index}) {supplement.amend_law_num or '制定時'}{extract}"


def in_supplements(edition: Edition, num: str) -> list[HeldProvision]:
    """The 附則 articles of a number that the 本則 lacks."""
    return [placed for placed in edition.numbered(num) if placed.suppl_index]


def only_in_supplements(edition: Edition, num: str, found: list[HeldProvision]) -> str:
    labels = (
        supplement_label(
            placed.suppl_index, edition.outline.supplements[placed.suppl_index - 1], mark_extract=False
        )
        for placed in found
    )
    return f"本則に{numbering.label(num)}はありません。附則に同じ番号の条があります: {'、'.join(labels)}"


def supplement_actions(found: list[HeldProvision], example: Json) -> list[Json]:
    """`example` holds get_law's other arguments."""
    return [
        action(
            "get_law",
            f"附則({placed.suppl_index})の条を読めます",
            example | {"suppl_index": placed.suppl_index},
        )
        for placed in found[:MAX_CANDIDATES]
    ]


def select_supplement(edition: Edition, index: int, law_name: str, at: str | None) -> Division:
    supplements = edition.outline.supplements
    if index > len(supplements):
        raise ToolError(
            "RANGE_NOT_FOUND",
            f"附則({index})が見つかりません in {edition.title}",
            hint=f"{edition.title}の附則は {len(supplements)} 本です。番号は get_toc で確認できます",
            next_actions=[toc_action(law_name, at)],
        )
    return supplements[index - 1]
