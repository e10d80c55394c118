from legal.sources import DocType
from render.answers import Json
from server.mcp.guidance.fields import SearchByTaxonomy
from server.mcp.guidance.search import search_documents
from server.mcp.tool import Call, need_of, tool


@tool("事務運営指針（加算税や調査手続などの運用）を検索する。", need_of(DocType.JIMU_UNEI.source))
def nta_search_jimu_unei(call: Call, args: SearchByTaxonomy) -> Json:
    return search_documents(call, DocType.JIMU_UNEI, args, "taxonomy", args.taxonomy)
