"""The verdict on one citation of a 通達's clause."""

from datetime import date
from functools import cache, partial

from legal.citations.captions import owner_of
from legal.citations.models import ClauseCitation, Why
from legal.tsutatsu import Tsutatsu
from server.mcp.errors import Json, action, present
from server.mcp.guidance.kinds import TSUTATSU
from server.mcp.statutes.reasons import UNRESOLVED
from server.mcp.tool import Call
from server.mcp.unavailable import load_action
from store.clause_history import added_on
from store.clauses import HeldClause, clause_titles, find_clauses, proves_absence
from store.clock import today


class ClauseChecker:
    def __init__(self, call: Call, day: date) -> None:
        self._call, self._day = call, day
        self._titles = cache(partial(clause_titles, call.store))
        self._verdict = cache(self._judge)

    def check(self, citation: ClauseCitation) -> Json:
        if not citation.tsutatsu:
            is_former = citation.why is Why.FORMER_TEXT
            reason = UNRESOLVED[Why.FORMER_TEXT] if is_former else "どの通達の条項かが分かりません"
            return {"clause": citation.number, "status": "unchecked", "reason": reason}
        named = {"tsutatsu": citation.tsutatsu.title, "clause": citation.number}
        return named | self._verdict(citation.tsutatsu, citation.number, citation.caption)

    def _judge(self, tsutatsu: Tsutatsu, number: str, caption: str) -> Json:
        if tsutatsu.abolished and tsutatsu.abolished <= self._day.isoformat():
            return {
                "status": "repealed",
                "reason": f"{tsutatsu.title}は {tsutatsu.abolished} に廃止されています",
            }
        if not tsutatsu.parts:
            return {"status": "unchecked", "reason": f"{tsutatsu.title}は収録の対象外です"}
        found = find_clauses(self._call.store, tsutatsu, number)
        verdict = self._held(tsutatsu, found, caption) if found else self._absent(tsutatsu, number)
        if self._day < today() and verdict["status"] != "unchecked":
            return self._in_the_past(verdict, found)
        return verdict

    def _absent(self, tsutatsu: Tsutatsu, number: str) -> Json:
        if proves_absence(self._call.store, tsutatsu, number):
            search = action(
                "nta_search_tsutatsu",
                "キーワードから条項を探せます",
                {"keyword": f"{tsutatsu.abbr} {number}"},
            )
            return {
                "status": "not_found",
                "reason": f"{tsutatsu.title}に {number} はありません",
                "next_actions": [search],
            }
        return {
            "status": "unchecked",
            "reason": f"{tsutatsu.title}はローカル DB に無いか、取得できていないページがあります",
            "next_actions": [load_action(self._call, "通達を取得します", *TSUTATSU.need.load)],
        }

    def _held(self, tsutatsu: Tsutatsu, found: list[HeldClause], caption: str) -> Json:
        held = found[0]
        verdict = present({"caption": held.clause.title or None})
        if held.orphaned_at:
            return verdict | {
                "status": "unchecked",
                "reason": "この条項のページは国税庁の目次から消えており、現行かどうか分かりません",
            }
        if held.is_deleted:
            return verdict | {
                "status": "deleted",
                "reason": f"{tsutatsu.title} {held.clause.number} は「削除」とされています",
            }
        owners = [caption and owner_of(caption, each.clause.title, self._titles(tsutatsu)) for each in found]
        if all(owners):
            reason = f"「{caption}」は {owners[0]} の見出しです。{held.clause.number} の見出しは「{held.clause.title}」です"
            return verdict | {"status": "caption_mismatch", "reason": reason}
        return verdict | {"status": "found"}

    def _in_the_past(self, verdict: Json, found: list[HeldClause]) -> Json:
        """Only today's 通達 is published. A clause's notes still tell whether it is old enough."""
        since = added_on(self._call.store, found[0]) if verdict["status"] == "found" else None
        if since is not None and since <= self._day:
            return verdict | {"reason": "現行の条項で確かめました。その時点の文言は異なることがあります"}
        now = verdict.get("reason") or "現行の通達にはありますが、後から追加された条項かもしれません"
        return verdict | {
            "status": "unchecked",
            "reason": f"{self._day} の時点の通達は収録していません（{now}）",
        }
