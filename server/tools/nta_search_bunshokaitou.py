from server.errors import Json
from server.guidance.fields import SearchByTaxonomy
from server.guidance.kinds import BUNSHOKAITOU
from server.guidance.search import search_documents
from server.tool import Call, tool


@tool("文書回答事例（事前照会への回答。国税局の分を含む）を検索する。", BUNSHOKAITOU.need)
def nta_search_bunshokaitou(call: Call, args: SearchByTaxonomy) -> Json:
    return search_documents(call, BUNSHOKAITOU, args, "taxonomy", args.taxonomy)
