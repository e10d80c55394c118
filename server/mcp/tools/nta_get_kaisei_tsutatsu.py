from legal.sources import DocType
from render.answers import Json
from server.mcp.guidance.fields import GetDocument
from server.mcp.guidance.letters import get_letter
from server.mcp.guidance.lookup import identifier
from server.mcp.tool import Call, need_of, tool

_ID = "[a-z0-9-]+"
_ID_FORM = "英小文字・数字・- だけで指定してください（例: 0026003-067、240401）"


@tool("改正通達の本文、添付 PDF の一覧、改正した条項（amends）を返す。", need_of(DocType.KAISEI.source))
def nta_get_kaisei_tsutatsu(call: Call, args: GetDocument) -> Json | str:
    return get_letter(call, DocType.KAISEI, identifier(call, "docId", _ID, _ID_FORM), args)
