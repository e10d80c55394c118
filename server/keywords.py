"""A search's keyword, within its limits."""

from typing import Annotated

from pydantic import Field

from legal.search_query import MAX_TERM_LENGTH, MAX_TERMS, Term, split_terms
from server.arguments import Text
from server.errors import invalid_argument
from server.tool import Call

Keyword = Annotated[Text, Field(description="探したい語。空白で区切ると AND")]


def typed_terms(call: Call, keyword: str) -> list[str]:
    typed = split_terms(keyword)
    if len(typed) > MAX_TERMS or any(len(each) > MAX_TERM_LENGTH for each in typed):
        message = f"語は {MAX_TERMS} 個以下、1 語は {MAX_TERM_LENGTH} 文字以下で指定してください"
        raise invalid_argument(call.tool, "keyword", message)
    return typed


def glossary_notes(terms: list[Term]) -> list[str]:
    return [
        f"用語集により「{trade_word}」を「{'」「'.join(wordings)}」とも読み替えて検索しました"
        for term in terms
        for trade_word, wordings in term.glossed.items()
    ]
