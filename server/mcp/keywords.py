"""What the keyword searches share: the keyword's limits, a page of hits, and marked snippets."""

from typing import Annotated

from pydantic import Field

from legal.layout.spans import MarkedText
from legal.search.query import MAX_TERM_LENGTH, MAX_TERMS, split_terms
from render.answers import Json, action
from research.searching.advice import Relaxation
from server.mcp.arguments import Text
from server.mcp.errors import invalid_argument
from server.mcp.paging import continuation, offset_of
from server.mcp.tool import Call

Keyword = Annotated[Text, Field(description="探したい語。空白で区切ると AND")]


def check_keyword(call: Call, keyword: str) -> None:
    typed = split_terms(keyword)
    if len(typed) > MAX_TERMS or any(len(each) > MAX_TERM_LENGTH for each in typed):
        message = f"語は {MAX_TERMS} 個以下、1 語は {MAX_TERM_LENGTH} 文字以下で指定してください"
        raise invalid_argument(call.tool, "keyword", message)


def page_asked(call: Call, cursor: str | None, limit: int) -> slice:
    start = offset_of(call, cursor)
    return slice(start, start + limit)


def next_steps(call: Call, page: slice, total: int, relaxations: list[Relaxation]) -> Json:
    """The next page; or with no hits, the searches that have some with one term left out."""
    offset_of(call, call.arguments.get("cursor"), total)  # refuses one past the end
    words = split_terms(call.arguments["keyword"])
    offers = [
        action(
            call.tool,
            f"「{each.dropped}」を外すと {each.hits} 件あります",
            call.again(keyword=" ".join(word for word in words if word != each.dropped)),
        )
        for each in relaxations
    ]
    return {"next_actions": offers} if offers else continuation(call, page.stop, total)


def in_bold(snippet: MarkedText) -> str:
    return "".join(f"<b>{text}</b>" if spans else text for text, spans in snippet.pieces())
