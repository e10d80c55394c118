"""Arguments that several 国税庁 tools take."""

from typing import Annotated, Literal

from pydantic import Field

from server.mcp.arguments import Arguments, Text
from server.mcp.cutting import Cuttable
from server.mcp.keywords import Keyword
from server.mcp.paging import Cursor

Topic = Literal["shotoku", "gensen", "joto", "sozoku", "hyoka", "hojin", "shohi", "inshi", "hotei"]
Format = Literal["markdown", "json"]
DocId = Annotated[Text, Field(description="検索結果の docId")]


class Search(Arguments):
    keyword: Keyword
    limit: Annotated[int, Field(ge=1, le=50)] = 10
    cursor: Cursor = None


class SearchDocuments(Search):
    hasPdf: Annotated[bool | None, Field(description="添付 PDF の有無")] = None


class SearchByTaxonomy(SearchDocuments):
    taxonomy: Annotated[str | None, Field(description="税目（例: shohi、hojin）")] = None


class GetDocument(Cuttable):
    docId: DocId
    format: Format = "markdown"
