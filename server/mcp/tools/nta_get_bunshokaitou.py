from legal.sources import DocType
from render.answers import Json
from server.mcp.guidance.fields import GetDocument
from server.mcp.guidance.letters import get_letter
from server.mcp.guidance.lookup import identifier
from server.mcp.tool import Call, need_of, tool

_ID = "[a-z0-9_-]+(?:/[a-z0-9_-]+){1,2}"
_ID_FORM = (
    "税目/フォルダー名 か 局/税目/フォルダー名 の形で、英小文字・数字・-・_ だけで指定してください"
    "（例: shotoku/250416、tokyo/shotoku/260218）"
)


@tool("文書回答事例の本文を、別紙を含めて返す。", need_of(DocType.BUNSHOKAITOU.source))
def nta_get_bunshokaitou(call: Call, args: GetDocument) -> Json | str:
    return get_letter(call, DocType.BUNSHOKAITOU, identifier(call, "docId", _ID, _ID_FORM), args)
