"""DOC_NOT_FOUND: the answer when we could not look, which must never read as "there is none"."""

from render.answers import load_action
from research.mirror import PATH_VARIABLES, State, StoreUnavailable
from server.mcp.errors import ToolError
from server.mcp.tool import Call, Need


def store_unavailable(call: Call, need: Need, unavailable: StoreUnavailable) -> ToolError:
    state, cause = unavailable.state, unavailable.cause
    remedy = {
        State.MISSING: need.load,
        State.EMPTY: need.load,
        State.NOT_LOADED: need.load,
        State.OLD: ("migrate",),
    }
    return ToolError(
        "DOC_NOT_FOUND",
        f"ローカル DB に{need.label}が 1 件も無いため、{'検索' if 'search' in call.tool else '確認'}できません"
        "（「該当なし」という結果ではありません）",
        tool=call.tool,
        hint=_hint(call, need, state, cause),
        next_actions=[load_action(call.location, "ローカル DB を使える状態にします", *remedy[state])]
        if state in remedy
        else None,
        retryable=False if state is State.UNOPENABLE else None,
        detail={"state": state.value} | ({"cause": cause} if cause else {}),
    )


def _hint(call: Call, need: Need, state: State, cause: str) -> str:
    location = call.location
    path, setting = location.shown, location.setting
    load, status = f"`{location.command(*need.load)}`", f"`{location.command('status')}`"
    match state:
        case State.MISSING if setting in PATH_VARIABLES:
            return (
                f"{setting} が指すファイル（{path}）がありません。{setting} を投入した DB のファイルに直すか、"
                f"{load} でこのパスに{need.label}を投入してください"
            )
        case State.MISSING:
            return f"DB のファイル（{path}）がありません。{load} で{need.label}を投入してください"
        case State.EMPTY:
            return f"DB（{path}）にはまだ何も投入されていません。{load} で{need.label}を投入してください"
        case State.OLD:
            migrate = location.command("migrate")
            return (
                f"DB（{path}）の形式が古いままです（{cause}）。`{migrate}` で、内容を保ったまま更新できます"
            )
        case State.NEWER:
            return f"DB（{path}）は新しい版の houki が作ったものです（{cause}）。DB は変更していません。houki を更新してください"
        case State.FOREIGN:
            return f"{path} は別のプログラムの DB です。変更はしていません。HOUKI_DB_PATH で別のパスを指定してください"
        case State.UNOPENABLE:
            return (
                f"DB（{path}）を開けません。SQLite のファイルであること、壊れていないこと、読み取りの権限を"
                f"確認してください。{status} で理由を表示できます。壊れている場合は、ファイルを -wal・-shm と一緒に"
                f"別の場所へ移し、スナップショットを戻すか {load} で作り直してください"
            )
        case _:
            return (
                f"DB（{path}）に{need.label}が入っていません。{load} で投入してください。投入済みのはずなら、"
                "投入したシェルで `houki --status` を実行し、同じ DB かを確認してください"
                "（MCP クライアントはシェルの環境変数を引き継がないことがあります）"
            )
