"""A search's keyword, within its limits."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from legal.search_query import MAX_TERM_LENGTH, MAX_TERMS, Term, split_terms
from server.mcp.arguments import Text
from server.mcp.errors import Json, action, invalid_argument
from server.mcp.tool import Call

Keyword = Annotated[Text, Field(description="探したい語。空白で区切ると AND")]
_MOST_TERMS_TO_DROP_FROM = 6  # each costs a search


def typed_terms(call: Call, keyword: str) -> list[str]:
    typed = split_terms(keyword)
    if len(typed) > MAX_TERMS or any(len(each) > MAX_TERM_LENGTH for each in typed):
        message = f"語は {MAX_TERMS} 個以下、1 語は {MAX_TERM_LENGTH} 文字以下で指定してください"
        raise invalid_argument(call.tool, "keyword", message)
    return typed


def with_fewer_terms(call: Call, terms: list[Term], count: Callable[[list[Term]], int]) -> Json:
    """For a search with no hits: those that have some with one term left out, the narrowest first."""
    if not 1 < len(terms) <= _MOST_TERMS_TO_DROP_FROM:
        return {}
    counts = {term.typed: count([each for each in terms if each is not term]) for term in terms}
    words = split_terms(call.arguments["keyword"])
    offers = [
        action(
            call.tool,
            f"「{dropped}」を外すと {counts[dropped]} 件あります",
            call.again(keyword=" ".join(word for word in words if word != dropped)),
        )
        for dropped in sorted(filter(counts.get, counts), key=counts.__getitem__)
    ]
    return {"next_actions": offers} if offers else {}


def glossary_notes(terms: list[Term]) -> list[str]:
    return [
        f"用語集により「{trade_word}」を「{'」「'.join(wordings)}」とも読み替えて検索しました"
        for term in terms
        for trade_word, wordings in term.glossed.items()
    ]
