"""From a tool's `law_name` and `at` to a law and its text, or to the error that says why not."""

from datetime import date

from legal.abbreviations import EGOV, Entry, find_entry
from legal.text import fold_name
from legal.timeline import REVISION_ID
from server.mcp.errors import Json, ToolError, action, invalid_argument, present
from server.mcp.statutes.fields import day_of
from server.mcp.tool import Call, Profile
from server.mcp.unavailable import load_action
from store.clock import today
from store.editions import Edition, NotInForce, NotMirrored, edition_on
from store.law_lookup import Lookup, look_up_law
from store.laws import TAX_CATEGORY, Law, has_laws, laws_with_title_containing, timeline_of
from store.reader import Reader, State, StoreUnavailable
from store.sources import CATALOGUE, is_complete

MAX_CANDIDATES = 5
_LAW_TYPES = {
    "constitution": "Constitution",
    "law": "Act",
    "cabinet-order": "CabinetOrder",
    "ministerial-ordinance": "MinisterialOrdinance",
    "rule": "Rule",
}


def statute_store(call: Call) -> Reader:
    if not has_laws(call.store):
        raise StoreUnavailable(State.NOT_LOADED)
    return call.store


def open_edition(call: Call, law_name: str, at: str | None) -> Edition:
    return edition_of(call, resolve_law(call, law_name, at), at)


def open_text(call: Call, law_name: str, at: str | None) -> Edition:
    """Also takes a revision's id, since no date leads to an amendment whose day is not yet set."""
    if not (match := REVISION_ID.fullmatch(fold_name(law_name))):
        return open_edition(call, law_name, at)
    if at:
        raise invalid_argument(call.tool, "at", "law_revision_id と一緒には指定できません")
    law = resolve_law(call, match[1])
    timeline = timeline_of(call.store, law.id)
    revision = next((each for each in timeline.revisions if each.stamp == match[2]), None)
    if not revision or not revision.has_text:
        raise not_mirrored(call, NotMirrored(law, revision.enforced_on if revision else today(), True))
    return Edition(call.store, law, timeline, revision, today())


def resolve_law(call: Call, law_name: str, at: str | None = None) -> Law:
    refuse_out_of_scope(call, law_name)
    lookup = look_up_law(statute_store(call), law_name, day_of(at))
    if len(lookup.laws) == 1:
        return lookup.laws[0]
    if lookup.laws:
        raise _ambiguous(call, lookup)
    if not is_complete(call.store, CATALOGUE):
        raise without_catalogue(call, law_name)
    raise _not_found(call, law_name, lookup)


def edition_of(call: Call, law: Law, at: str | None) -> Edition:
    day = day_of(at)
    try:
        return edition_on(call.store, law, day)
    except NotMirrored as gap:
        raise not_mirrored(call, gap) from None
    except NotInForce:
        raise ToolError(
            "LAW_NOT_FOUND",
            f"{law.title}は {day} の時点では施行されていません",
            hint=f"公布日は {law.promulgated_on} です。施行日は get_law_revisions で確認できます",
            next_actions=[revisions_action(law.title), search_law_action(law.title)],
            retryable=False,
        ) from None


def other_servers_entry(name: str) -> Entry | None:
    entry = find_entry(name)
    return entry if entry and entry.owner != EGOV else None


def refuse_out_of_scope(call: Call, name: str) -> None:
    if entry := other_servers_entry(name):
        ours = call.profile is Profile.ALL
        raise ToolError(
            "OUT_OF_SCOPE",
            f"「{entry.formal}」は {entry.owner} の管轄です（法令ではなく通達です）",
            hint="通達は nta_get_tsutatsu か nta_search_tsutatsu で読めます"
            if ours
            else f"{entry.owner}-mcp の対応 tool に切り替えてください",
            next_actions=[out_of_scope_action(call, entry)],
            detail={"cause": f"source_mcp_hint={entry.owner}"},
        )


def out_of_scope_action(call: Call, entry: Entry) -> Json:
    if call.profile is Profile.ALL:
        return action("nta_search_tsutatsu", "通達の条項を検索できます", {"keyword": entry.formal})
    return delegate_action(entry.owner)


def delegate_action(owner: str) -> Json:
    return action(
        "delegate_to_mcp", f"{owner} の管轄リソースです。該当 MCP に切り替えてください", {"mcp": owner}
    )


def search_law_action(keyword: str) -> Json:
    return action("search_law", "法令名の一部から検索できます", {"keyword": keyword})


def abbreviation_action(name: str) -> Json:
    return action("resolve_abbreviation", "略称辞書で正式名称を確認できます", {"abbr": name})


def revisions_action(law_name: str) -> Json:
    return action("get_law_revisions", "施行日と改正の履歴を確認できます", {"law_name": law_name})


def toc_action(law_name: str, at: str | None = None) -> Json:
    return action("get_toc", "目次で正しい番号を確認できます", {"law_name": law_name, "at": at})


def fetch_arguments(reader: Reader, law: Law, day: date) -> tuple[str, ...]:
    """The `houki` arguments that fetch this law's text for that day."""
    if day < today() or law.repealed_on or is_complete(reader, "laws") or law.category == TAX_CATEGORY:
        unique = look_up_law(reader, law.title, today()).laws == [law]
        return ("crawl", "history", "--law", law.title if unique else law.law_id)
    return ("crawl", "laws")


def not_mirrored(call: Call, gap: NotMirrored) -> ToolError:
    law = gap.law
    arguments = fetch_arguments(call.store, law, gap.day)
    what = f"{gap.day} の時点の本文" if gap.holds_other_days else "本文"
    repeal = f"（{law.repealed_on} に廃止）" if law.repealed_on else ""
    return ToolError(
        "DOC_NOT_FOUND",
        f"{law.title}{repeal}は実在しますが、{what}がローカル DB に無いため確認できません"
        "（「存在しない」という結果ではありません）",
        tool=call.tool,
        hint=f"`{call.location.command(*arguments)}` で DB（{call.location.shown}）に取得できます。原文は {law.url} にあります",
        next_actions=[load_action(call, f"{law.title}の本文を取得します", *arguments)],
        detail={"state": "not_mirrored", "law_id": law.law_id, "url": law.url},
    )


def without_catalogue(call: Call, name: str) -> ToolError:
    """A store filled only with `--from` knows nothing of the laws outside its zip."""
    return ToolError(
        "DOC_NOT_FOUND",
        f"「{name}」はローカル DB にありません。e-Gov の法令一覧が未取得のため、実在するかどうかは確認できません",
        tool=call.tool,
        hint=f"e-Gov に接続できる環境で `{call.location.command('crawl')}` を実行すると、"
        f"DB（{call.location.shown}）に法令一覧が入ります",
        next_actions=[load_action(call, "e-Gov の法令一覧を取得します", "crawl"), search_law_action(name)],
        detail={"state": "not_mirrored"},
    )


def dictionary_entry(entry: Entry) -> Json:
    return {"abbr": entry.abbr, "formal": entry.formal, "law_id": entry.law_id} | present(
        {
            "law_num": entry.law_num,
            "law_type": _LAW_TYPES.get(entry.category),
            "domain": entry.domain,
            "category": entry.category,
            "source_mcp_hint": entry.owner,
            "aliases": list(entry.aliases) or None,
            "note": entry.note,
        }
    )


def describe(law: Law) -> Json:
    return {
        "law_id": law.law_id,
        "title": law.title,
        "law_num": law.law_num,
        "law_type": law.law_type,
        "url": law.url,
    }


def _ambiguous(call: Call, lookup: Lookup) -> ToolError:
    shown = lookup.laws[:MAX_CANDIDATES]
    return ToolError(
        "LAW_NOT_FOUND",
        f"「{lookup.name}」に当たる法令が {len(lookup.laws)} 件あり、1 つに決まりません",
        hint=f"law_name に法令 ID を指定してください: {_listed(shown)}",
        next_actions=[
            action(call.tool, f"{law.title}（{law.law_num}）", call.again(law_name=law.law_id))
            for law in shown
        ],
        retryable=False,
        detail={"state": "ambiguous"},
        candidates=[describe(law) for law in lookup.laws],
    )


def _not_found(call: Call, law_name: str, lookup: Lookup) -> ToolError:
    similar = laws_with_title_containing(call.store, lookup.name)
    if not similar:
        return ToolError(
            "LAW_NOT_FOUND",
            f"法令が見つかりません: {law_name}",
            hint=f"略称辞書では「{lookup.name}」ですが、e-Gov の法令一覧にありません。{lookup.entry.note or ''}"
            if lookup.entry
            else "略称辞書 / e-Gov 法令検索で該当なし。表記を確認してください",
            next_actions=[abbreviation_action(law_name), search_law_action(law_name)],
        )
    shown = similar[:MAX_CANDIDATES]
    return ToolError(
        "LAW_NOT_FOUND",
        f"「{lookup.name}」に完全一致する法令名はありません（部分一致は {len(similar)} 件）",
        hint=f"候補: {_listed(shown)}",
        next_actions=[
            *(
                action(call.tool, f"{law.title}のことであれば", call.again(law_name=law.title))
                for law in shown
            ),
            search_law_action(law_name),
        ],
        retryable=False,
    )


def _listed(laws: list[Law]) -> str:
    return "、".join(f"{law.title}（{law.law_num}）" for law in laws)
