from legal.sources import DocType
from render.answers import Json
from server.mcp.guidance.fields import SearchByTaxonomy
from server.mcp.guidance.search import search_documents
from server.mcp.tool import Call, need_of, tool


@tool("文書回答事例（事前照会への回答。国税局の分を含む）を検索する。", need_of(DocType.BUNSHOKAITOU.source))
def nta_search_bunshokaitou(call: Call, args: SearchByTaxonomy) -> Json:
    return search_documents(call, DocType.BUNSHOKAITOU, args, "taxonomy", args.taxonomy)
