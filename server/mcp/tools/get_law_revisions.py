from typing import Annotated

from pydantic import Field

from legal.history.timeline import Revision
from legal.sources import HISTORY
from render.answers import Json, load_action
from research.laws import Law
from research.provenance import freshness
from research.statutes.catalogue import RevisionStatus, law_revisions
from server.mcp.arguments import Ordinal
from server.mcp.cutting import Cuttable, cut_fields
from server.mcp.meta import amendment, law_meta
from server.mcp.statutes.fields import LawName
from server.mcp.tool import Call, tool


class GetLawRevisions(Cuttable):
    law_name: LawName
    latest: Annotated[Ordinal | None, Field(description="新しい順に返す件数（未施行を含む）")] = None


@tool("法令の改正履歴（施行日・改正法・施行済みか未施行か）を新しい順に返す。")
def get_law_revisions(call: Call, args: GetLawRevisions) -> Json:
    found = law_revisions(call.mirror, args.law_name)
    law = found.law
    answer: Json = {
        "meta": law_meta(call, law, freshness(call.mirror), None),
        "total": len(found.newest_first),
        "revisions": [
            _entry(law, revision, status) for revision, status in found.newest_first[: args.latest]
        ],
        "complete": found.is_complete,
    }
    if not found.is_complete:
        answer["note"] = "過去の改正の一覧は未取得です。ここに無い改正が無かったという意味ではありません"
        answer["next_actions"] = [
            load_action(call.location, "改正履歴を取得します", "crawl", HISTORY.name, "--law", law.law_id)
        ]
    return cut_fields(call, args, answer, "revisions")


def _entry(law: Law, revision: Revision, status: RevisionStatus) -> Json:
    promulgated = revision.amendment_promulgated_on
    return amendment(law, revision) | {
        "amendment_promulgate_date": promulgated and promulgated.isoformat(),
        "amendment_law_id": revision.amendment_law_id,
        "current_revision_status": status,
        "text_held": revision.has_text,
    }
