"""What every statute answer says about where and when its text is from."""

from legal.timeline import Revision
from server.mcp.errors import Json
from server.mcp.tool import Call
from store.clock import timestamp, today
from store.editions import Edition
from store.laws import Law
from store.sources import staleness, statute_source

_MAX_PENDING = 20


def freshness(call: Call) -> Json:
    source = statute_source(call.store)
    synced_on = source.synced_on if source else None
    days = max(0, (today() - synced_on).days) if synced_on else None
    answer: Json = {
        "last_sync_date": synced_on and synced_on.isoformat(),
        "last_full_dl_at": source and source.fully_loaded_at,
        "staleness": None if days is None else staleness(days),
        "days_since_sync": days,
        "db_path": call.location.shown,
    }
    if answer["staleness"] == "outdated":
        command = call.location.command("crawl")
        answer["warning"] = (
            f"最後の同期から {days} 日たっており、その後の改正は反映されていません。`{command}` で更新できます"
        )
    elif source and not source.complete:
        answer["warning"] = "法令の取り込みが完了していないため、一部の法令が入っていません"
    return answer


def law_meta(call: Call, law: Law, at: str | None) -> Json:
    meta: Json = {
        "law_id": law.law_id,
        "title": law.title,
        "law_num": law.law_num,
        "retrieved_at": timestamp(),
        "url": law.url,
        "at": at,
        "freshness": freshness(call),
    }
    if law.repealed_on:
        meta["repealed_on"] = law.repealed_on.isoformat()
    return meta


def edition_meta(call: Call, edition: Edition, at: str | None) -> Json:
    meta: Json = law_meta(call, edition.law, at) | {
        "title": edition.title,
        "law_revision_id": edition.revision_id,
        "fetched_at": edition.revision.fetched_at,
        "pending_amendments": pending_amendments(edition),
    }
    notes = warnings(edition)
    if meta["freshness"]["staleness"] == "outdated":
        notes.append(meta["freshness"]["warning"])
    return meta | ({"warnings": notes} if notes else {})


def pending_amendments(edition: Edition) -> list[Json]:
    """The amendments known to follow this text that are not in force today."""
    later = edition.timeline.after(edition.revision)
    pending = [r for r in later if r.starts_on is None or r.starts_on > today()]
    return [amendment(edition.law, revision) for revision in pending[:_MAX_PENDING]]


def amendment(law: Law, revision: Revision) -> Json:
    return {
        "law_revision_id": law.revision_id(revision),
        "amendment_enforcement_date": revision.enforced_on.isoformat(),
        "amendment_enforcement_comment": revision.enforcement_comment,
        "amendment_law_num": revision.amendment_law_num,
        "amendment_law_title": revision.amendment_law_title,
        "date_is_placeholder": revision.is_placeholder,
    }


def warnings(edition: Edition) -> list[str]:
    """Reasons not to take this text at face value."""
    law, revision, day = edition.law, edition.revision, edition.day
    notes = []
    if edition.timeline.in_force(day) != revision:
        return [f"law_revision_id で指定された版です。{day} に施行されている本文ではありません"]
    if law.is_repealed(day):
        notes.append(f"{edition.title}は {law.repealed_on} に廃止されています。これは廃止前の最後の本文です")
    for undated in edition.timeline.revisions:
        if undated.is_placeholder and undated.enforced_on <= day and (undated.unenforced_on or day) < day:
            notes.append(
                f"施行日が未確定の改正（{undated.amendment_law_num or undated.stamp}、"
                f"{undated.enforcement_comment or '施行日未定'}）が {day} までに施行されている可能性があります。"
                "この本文はその改正による切り替えをしていません"
            )
    if revision.unenforced_on and day > today():
        notes.append(
            f"{revision.enforced_on} に施行される予定の本文です。それまでの改正で変わることがあります"
        )
    if edition.timeline.order_is_unknown(revision):
        notes.append(
            f"{revision.enforced_on} に施行される版が複数あり、その順序を e-Gov で確認できていません"
        )
    return notes


def footer(meta: Json, *notes: str) -> str:
    """The closing lines of a Markdown answer."""
    lines = ["---", *notes, "出典：e-Gov法令検索（デジタル庁）", f"URL: {meta['url']}"]
    if meta["at"]:
        lines.append(f"時点: {meta['at']}")
    return "\n".join([*lines, f"取得日時: {meta['retrieved_at']}"])
