"""A refusal of `research`, or a store that cannot be used, as a tool's error."""

from legal.law_names import DictionaryEntry
from legal.sources import GuidanceSource
from legal.units import Missing
from render.answers import Json, action, load_action, present, search_law_action, toc_action
from research import laws
from research.errors import Problem, Refusal, SourceNotLoaded
from research.mirror import PATH_VARIABLES, State, StoreUnavailable
from research.statutes import selection
from server.mcp.errors import ToolError, invalid_argument
from server.mcp.meta import describe_law
from server.mcp.tool import STATUTES, Call, Need, Profile, need_of

_CODES = {
    Problem.AMBIGUOUS: "INVALID_ARGUMENT",
    Problem.NO_SUCH_LAW: "LAW_NOT_FOUND",
    Problem.NO_SUCH_PROVISION: "ARTICLE_NOT_FOUND",
    Problem.NO_SUCH_DIVISION: "RANGE_NOT_FOUND",
    Problem.NO_SUCH_DOCUMENT: "DOC_NOT_FOUND",
    Problem.NO_SUCH_ATTACHMENT: "ATTACHMENT_NOT_FOUND",
    Problem.NOT_HELD: "DOC_NOT_FOUND",
}
_MOST_CANDIDATES = 20


def abbreviation_action(name: str) -> Json:
    return action("resolve_abbreviation", "略称辞書で正式名称を確認できます", {"abbr": name})


def revisions_action(law_name: str) -> Json:
    return action("get_law_revisions", "施行日と改正の履歴を確認できます", {"law_name": law_name})


def contents_action(call: Call) -> Json:
    """For a call that named its law by `law_name`."""
    law_name, at = call.arguments["law_name"], call.arguments.get("at")
    if call.profile is Profile.RESEARCH:
        return action("read", "目次で正しい番号を確認できます", {"cite": law_name, "at": at})
    return toc_action(law_name, at)


def namesake_actions(refusal: selection.NoSuchArticle, example: Json) -> list[Json]:
    """`example` holds get_law's other arguments."""
    return [
        action(
            "get_law", f"附則({each.suppl_index})の条を読めます", example | {"suppl_index": each.suppl_index}
        )
        for each in refusal.namesakes[: laws.MOST_CANDIDATES]
    ]


def delegate_action(owner: str) -> Json:
    reason = f"{owner} の管轄リソースです。該当 MCP に切り替えてください"
    return action("delegate_to_mcp", reason, {"mcp": owner})


def out_of_scope_action(call: Call, entry: DictionaryEntry) -> Json:
    if call.profile is Profile.RESEARCH:
        return action("read", "通達の目次を読めます", {"cite": entry.abbr})
    if call.profile is Profile.ALL:
        return action("nta_search_tsutatsu", "通達の条項を検索できます", {"keyword": entry.formal})
    return delegate_action(entry.owner)


def tool_error(call: Call, refusal: Refusal) -> ToolError:
    """Uses the replaced servers' codes and wording where they have some for this refusal."""
    by_name = "law_name" in call.arguments
    match refusal:
        case SourceNotLoaded(source=source):
            need = need_of(source) if isinstance(source, GuidanceSource) else STATUTES
            return store_unavailable(call, need, StoreUnavailable(State.NOT_LOADED))
        case laws.NotAStatute():
            return _out_of_scope(call, refusal.entry)
        case laws.NoCatalogue():
            return _no_catalogue(call, refusal)
        case laws.TextNotHeld():
            return _text_not_held(call, refusal)
        case laws.LawNotInForce(law=law) if by_name:
            return ToolError(
                "LAW_NOT_FOUND",
                refusal.message,
                hint=f"{refusal.hint}施行日は get_law_revisions で確認できます",
                next_actions=[revisions_action(law.title), search_law_action(law.title)],
                retryable=False,
            )
        case selection.MalformedNumber():
            return ToolError("INVALID_ARTICLE_NUM", refusal.message, hint=refusal.hint)
        case selection.NoSuchArticle() if by_name:
            return _no_such_article(call, refusal)
        case selection.NoSuchSupplement() if by_name:
            hint = f"{refusal.hint}番号は get_toc で確認できます"
            return ToolError(
                "RANGE_NOT_FOUND", refusal.message, hint=hint, next_actions=[contents_action(call)]
            )
        case selection.NoSuchUnit():
            return _no_such_unit(call, refusal)
        case Refusal(problem=Problem.NO_SUCH_PROVISION, candidates=()) if by_name:
            return ToolError("ARTICLE_NOT_FOUND", refusal.message, hint=refusal.hint)
        case laws.AmbiguousLaw() if by_name:
            return _ambiguous_law(call, refusal)
        case laws.UnknownLaw() if by_name:
            return _unknown_law(call, refusal)
    return _generic_error(call, refusal)


def _generic_error(call: Call, refusal: Refusal) -> ToolError:
    candidates = [
        present({"cite": each.cite, "title": each.title or None})
        for each in refusal.candidates[:_MOST_CANDIDATES]
    ]
    if refusal.problem is Problem.INVALID:
        path = refusal.argument or "cite"
        return invalid_argument(call.tool, path, refusal.message, hint=refusal.hint, candidates=candidates)
    state = {Problem.NOT_HELD: "not_mirrored", Problem.AMBIGUOUS: "ambiguous"}.get(refusal.problem)
    hints = [refusal.hint.removesuffix("。")]
    if refusal.remedy:
        hints.append(f"`{call.location.command(*refusal.remedy)}` で取得できます")
    if refusal.url:
        hints.append(f"原文は {refusal.url} にあります")
    return ToolError(
        "LAW_NOT_FOUND" if isinstance(refusal, laws.AmbiguousLaw) else _CODES[refusal.problem],
        refusal.message,
        tool=call.tool,
        hint="。".join(filter(None, hints)),
        candidates=candidates,
        next_actions=[load_action(call.location, "足りない資料を取得します", *refusal.remedy)]
        if refusal.remedy
        else None,
        detail={"state": state} if state else None,
    )


def _no_such_article(call: Call, refusal: selection.NoSuchArticle) -> ToolError:
    law = {"law_name": call.arguments["law_name"], "at": call.arguments.get("at")}
    if refusal.suppl_index:
        hint = "この附則にその条はありません。項だけの附則も get_law_range で読めます"
        example = {"law_name": law["law_name"], "suppl_index": refusal.suppl_index} | law
        next_actions = [action("get_law_range", "附則の全体を読めます", example)]
    elif refusal.namesakes:
        hint = refusal.hint
        example = call.arguments if call.tool == "get_law" else law
        next_actions = namesake_actions(refusal, example | {"article": call.arguments["article"]})
    else:
        reader = "read" if call.profile is Profile.RESEARCH else "get_toc"
        hint = f"法令名・条番号を確認してください。{reader} で目次を確認できます"
        next_actions = [contents_action(call)]
    return ToolError("ARTICLE_NOT_FOUND", refusal.message, hint=hint, next_actions=next_actions)


def _no_such_unit(call: Call, refusal: selection.NoSuchUnit) -> ToolError:
    if refusal.missing is Missing.WHICH_PARAGRAPH:
        hint = "どの項の号かを paragraph で指定してください"
        return invalid_argument(call.tool, "paragraph", refusal.message, hint=hint)
    if refusal.missing is Missing.PARAGRAPH:
        hint = "項番号は 1 始まりで指定してください。条全体が必要なら paragraph を省略してください"
    else:
        hint = f"{refusal.hint}。item を省くと項の全体を読めます"
    return ToolError("ARTICLE_NOT_FOUND", refusal.message, hint=hint)


def _out_of_scope(call: Call, entry: DictionaryEntry) -> ToolError:
    hints = {
        Profile.ALL: "通達は nta_get_tsutatsu か nta_search_tsutatsu で読めます",
        Profile.RESEARCH: "通達は cite で指定してください",
    }
    return ToolError(
        "OUT_OF_SCOPE",
        f"「{entry.formal}」は {entry.owner} の管轄です（法令ではなく通達です）",
        hint=hints.get(call.profile, f"{entry.owner}-mcp の対応 tool に切り替えてください"),
        next_actions=[out_of_scope_action(call, entry)],
        detail={"cause": f"source_mcp_hint={entry.owner}"},
    )


def _no_catalogue(call: Call, refusal: laws.NoCatalogue) -> ToolError:
    return ToolError(
        "DOC_NOT_FOUND",
        refusal.message,
        tool=call.tool,
        hint=f"e-Gov に接続できる環境で `{call.location.command(*refusal.remedy)}` を実行すると、"
        f"DB（{call.location.shown}）に法令一覧が入ります",
        next_actions=[
            load_action(call.location, "e-Gov の法令一覧を取得します", *refusal.remedy),
            search_law_action(refusal.name),
        ],
        detail={"state": "not_mirrored"},
    )


def _text_not_held(call: Call, refusal: laws.TextNotHeld) -> ToolError:
    law, remedy = refusal.law, refusal.remedy
    fetching = f"`{call.location.command(*remedy)}` で DB（{call.location.shown}）に取得できます。"
    return ToolError(
        "DOC_NOT_FOUND",
        refusal.message,
        tool=call.tool,
        hint=f"{fetching if remedy else refusal.hint}原文は {law.url} にあります",
        next_actions=[load_action(call.location, f"{law.title}の本文を取得します", *remedy)]
        if remedy
        else None,
        detail={"state": "not_mirrored", "law_id": law.law_id, "url": law.url},
    )


def _ambiguous_law(call: Call, refusal: laws.AmbiguousLaw) -> ToolError:
    return ToolError(
        "LAW_NOT_FOUND",
        refusal.message,
        hint=f"law_name に法令 ID を指定してください: {laws.listed(refusal.laws)}",
        next_actions=[
            action(call.tool, f"{law.title}（{law.law_num}）", call.again(law_name=law.law_id))
            for law in refusal.laws[: laws.MOST_CANDIDATES]
        ],
        retryable=False,
        detail={"state": "ambiguous"},
        candidates=[describe_law(law) for law in refusal.laws],
    )


def _unknown_law(call: Call, refusal: laws.UnknownLaw) -> ToolError:
    others = [
        action(call.tool, f"{law.title}のことであれば", call.again(law_name=law.title))
        for law in refusal.similar[: laws.MOST_CANDIDATES]
    ]
    return ToolError(
        "LAW_NOT_FOUND",
        refusal.message,
        hint=refusal.hint,
        next_actions=[
            *(others or [abbreviation_action(refusal.written)]),
            search_law_action(refusal.written),
        ],
        retryable=False if others else None,
    )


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
        hint=_store_hint(call, need, state, cause),
        next_actions=[load_action(call.location, "ローカル DB を使える状態にします", *remedy[state])]
        if state in remedy
        else None,
        retryable=False if state is State.UNOPENABLE else None,
        detail={"state": state.value} | ({"cause": cause} if cause else {}),
    )


def _store_hint(call: Call, need: Need, state: State, cause: str) -> str:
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
