from legal.sources import DocType
from render.answers import Json
from server.mcp.guidance.fields import SearchDocuments, Topic
from server.mcp.guidance.search import search_documents
from server.mcp.tool import Call, need_of, tool


class SearchQa(SearchDocuments):
    topic: Topic | None = None


@tool(
    "質疑応答事例を検索する。docId は topic/category/id で、nta_get_qa に分けて渡す。",
    need_of(DocType.QA.source),
)
def nta_search_qa(call: Call, args: SearchQa) -> Json:
    return search_documents(call, DocType.QA, args, "topic", args.topic)
