"""The keys with which a statute tool names a law or a provision, and says where and when its text is from."""

from legal.address import StatuteAddress
from legal.history.timeline import Revision
from render.answers import Json, freshness_fields, parts_of, present
from research.laws import REMAINS_IN_FORCE, Law
from research.mirror import timestamp
from research.provenance import Freshness, Provenance
from server.mcp.tool import Call


def describe_law(law: Law) -> Json:
    return {
        "law_id": law.law_id,
        "title": law.title,
        "law_num": law.law_num,
        "law_type": law.law_type,
        "url": law.url,
    }


def law_meta(call: Call, law: Law, freshness: Freshness, at: str | None) -> Json:
    return {
        "law_id": law.law_id,
        "title": law.title,
        "law_num": law.law_num,
        "retrieved_at": timestamp(),
        "url": law.url,
        "at": at,
        "freshness": freshness_fields(call.location, freshness),
    } | repeal_fields(law)


def repeal_fields(law: Law) -> Json:
    if law.repealed_with_effect_on:
        return {
            "repeal_status": REMAINS_IN_FORCE,
            "repealed_with_effect_on": law.repealed_with_effect_on.isoformat(),
        }
    return {"repealed_on": law.repealed_on.isoformat()} if law.repealed_on else {}


def edition_meta(call: Call, provenance: Provenance, at: str | None) -> Json:
    return (
        law_meta(call, provenance.law, provenance.freshness, at)
        | {
            "title": provenance.title,
            "law_revision_id": provenance.revision_id,
            "fetched_at": provenance.revision.fetched_at,
            "pending_amendments": [amendment(provenance.law, each) for each in provenance.pending],
        }
        | present({"warnings": provenance.warnings or None})
    )


def amendment(law: Law, revision: Revision) -> Json:
    return {
        "law_revision_id": law.revision_id(revision),
        "amendment_enforcement_date": revision.enforced_on.isoformat(),
        "amendment_enforcement_comment": revision.enforcement_comment,
        "amendment_law_num": revision.amendment_law_num,
        "amendment_law_title": revision.amendment_law_title,
        "date_is_placeholder": revision.is_placeholder,
    }


def provision_of(place: StatuteAddress) -> Json:
    """A provision as the keys that get_law takes as arguments."""
    return present(
        {"law_id": place.law.law_id or None} | parts_of(place) | {"division": place.division or None}
    )
