from legal.sources import DocType
from render.answers import Json
from server.mcp.guidance.fields import GetDocument
from server.mcp.guidance.letters import get_letter
from server.mcp.guidance.lookup import identifier
from server.mcp.tool import Call, need_of, tool

_ID = "[a-z0-9-]+(?:/[a-z0-9_-]+)+"
_ID_FORM = (
    "税目/…/フォルダー名 の形で、英小文字・数字・-・_ だけで指定してください（例: shotoku/shinkoku/170331）"
)


@tool("事務運営指針の本文を、各章を含めて返す。", need_of(DocType.JIMU_UNEI.source))
def nta_get_jimu_unei(call: Call, args: GetDocument) -> Json | str:
    return get_letter(call, DocType.JIMU_UNEI, identifier(call, "docId", _ID, _ID_FORM), args)
