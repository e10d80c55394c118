from legal.sources import DocType
from render.answers import Json
from server.mcp.guidance.fields import SearchByTaxonomy
from server.mcp.guidance.search import search_documents
from server.mcp.tool import Call, need_of, tool


@tool(
    "改正通達（一部改正通達）を検索する。添付 PDF（新旧対照表）の本文も対象。", need_of(DocType.KAISEI.source)
)
def nta_search_kaisei_tsutatsu(call: Call, args: SearchByTaxonomy) -> Json:
    return search_documents(call, DocType.KAISEI, args, "taxonomy", args.taxonomy)
