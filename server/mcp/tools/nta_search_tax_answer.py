from server.mcp.errors import Json
from server.mcp.guidance.fields import SearchDocuments
from server.mcp.guidance.kinds import TAX_ANSWER
from server.mcp.guidance.search import search_documents
from server.mcp.tool import Call, tool


@tool("タックスアンサー（国税庁による制度の解説）を検索する。概要をつかむ入口に向く。", TAX_ANSWER.need)
def nta_search_tax_answer(call: Call, args: SearchDocuments) -> Json:
    return search_documents(call, TAX_ANSWER, args)
