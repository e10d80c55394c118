from render.answers import Json
from render.status import status_report
from research.status import status_of
from server.mcp.arguments import Arguments
from server.mcp.tool import Call, tool


class MirrorStatus(Arguments):
    pass


@tool("ローカル DB の状態と、収録している資料・件数・鮮度・直近の取り込みの失敗を返す。")
def mirror_status(call: Call, args: MirrorStatus) -> Json:
    return status_report(status_of(call.location))
