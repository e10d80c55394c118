from server.mcp.errors import Json
from server.mcp.guidance.fields import SearchByTaxonomy
from server.mcp.guidance.kinds import JIMU_UNEI
from server.mcp.guidance.search import search_documents
from server.mcp.tool import Call, tool


@tool("事務運営指針（加算税や調査手続などの運用）を検索する。", JIMU_UNEI.need)
def nta_search_jimu_unei(call: Call, args: SearchByTaxonomy) -> Json:
    return search_documents(call, JIMU_UNEI, args, "taxonomy", args.taxonomy)
