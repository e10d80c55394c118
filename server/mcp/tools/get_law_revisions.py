from typing import Annotated

from pydantic import Field

from legal.timeline import Revision
from research.provenance import freshness
from server.mcp.arguments import Arguments, Ordinal
from server.mcp.errors import Json
from server.mcp.meta import amendment, law_meta
from server.mcp.statutes.fields import LawName
from server.mcp.statutes.resolution import not_mirrored, resolve_law
from server.mcp.tool import Call, tool
from server.mcp.unavailable import load_action
from store.clock import today
from store.editions import NotMirrored
from store.laws import Law, timeline_of


class GetLawRevisions(Arguments):
    law_name: LawName
    latest: Annotated[Ordinal | None, Field(description="新しい順に返す件数（未施行を含む）")] = None


@tool("法令の改正履歴（施行日・改正法・施行済みか未施行か）を新しい順に返す。")
def get_law_revisions(call: Call, args: GetLawRevisions) -> Json:
    law = resolve_law(call, args.law_name)
    timeline = timeline_of(call.store, law.id)
    if not timeline.revisions:
        raise not_mirrored(call, NotMirrored(law, today(), holds_other_days=False))
    current = timeline.in_force(today())
    newest_first = timeline.revisions[::-1]
    answer: Json = {
        "meta": law_meta(call, law, freshness(call.mirror), None),
        "total": len(newest_first),
        "revisions": [_entry(law, revision, current) for revision in newest_first[: args.latest]],
        "complete": bool(law.listed_at) and not any(each.vouched_until for each in newest_first),
    }
    if not answer["complete"]:
        answer["note"] = "過去の改正の一覧は未取得です。ここに無い改正が無かったという意味ではありません"
        answer["next_actions"] = [
            load_action(call, "改正履歴を取得します", "crawl", "history", "--law", law.law_id)
        ]
    return answer


def _entry(law: Law, revision: Revision, current: Revision | None) -> Json:
    if revision == current:
        status = "Repeal" if law.is_repealed(today()) else "CurrentEnforced"
    else:
        status = "PreviousEnforced" if revision.starts_on and revision.starts_on <= today() else "UnEnforced"
    promulgated = revision.amendment_promulgated_on
    return amendment(law, revision) | {
        "amendment_promulgate_date": promulgated and promulgated.isoformat(),
        "amendment_law_id": revision.amendment_law_id,
        "current_revision_status": status,
        "text_held": revision.has_text,
    }
