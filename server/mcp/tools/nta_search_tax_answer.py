from legal.sources import DocType
from render.answers import Json
from server.mcp.guidance.fields import SearchDocuments
from server.mcp.guidance.search import search_documents
from server.mcp.tool import Call, need_of, tool


@tool(
    "タックスアンサー（国税庁による制度の解説）を検索する。概要をつかむ入口に向く。",
    need_of(DocType.TAX_ANSWER.source),
)
def nta_search_tax_answer(call: Call, args: SearchDocuments) -> Json:
    return search_documents(call, DocType.TAX_ANSWER, args)
