"""e-Gov as the demo serves it: an invented tax on kites (凧), its order, and one amendment."""

import csv
import io
import json
import zipfile
from datetime import date, timedelta
from typing import Any, NamedTuple

from cli.demo import kite_tax
from store.clock import today


class _Law(NamedTuple):
    law_id: str
    title: str
    law_num: str

    @property
    def is_act(self) -> bool:
        return self.title.endswith("法")


class _Revision(NamedTuple):
    law: _Law
    day: date
    body: str
    amending_id: str = "0" * 15
    amended_by: str | None = None

    @property
    def stamp(self) -> str:
        return f"{self.day:%Y%m%d}_{self.amending_id}"

    @property
    def id(self) -> str:
        return f"{self.law.law_id}_{self.stamp}"


_ACT = _Law("502AC0000000999", kite_tax.ACT, "令和二年法律第九百九十九号")
_ORDER = _Law("502CO0000000999", kite_tax.ORDER, "令和二年政令第九百九十九号")
_MEASURES = _Law("502AC0000000998", kite_tax.MEASURES, "令和二年法律第九百九十八号")
_ENACTED = date(2020, 4, 1)
_FIRST_AMENDMENT = ("506AC0000000999", "令和六年法律第九百九十九号")
_SECOND_AMENDMENT = ("507AC0000000999", "令和七年法律第九百九十九号")


def _revisions() -> list[_Revision]:
    """Newest first. Whenever the demo is run, one amendment is recent and another is to come."""
    soon, lately = today() + timedelta(days=100), today() - timedelta(days=20)
    return [
        _Revision(_ACT, soon, kite_tax.act("二百円", days_to_file="六十日"), *_SECOND_AMENDMENT),
        _Revision(_ACT, lately, kite_tax.act("百五十円", days_to_file="六十日"), *_SECOND_AMENDMENT),
        _Revision(_ACT, date(2024, 4, 1), kite_tax.act("百五十円"), *_FIRST_AMENDMENT),
        _Revision(_ACT, _ENACTED, kite_tax.act("百円", is_amended=False)),
        _Revision(_ORDER, _ENACTED, kite_tax.order()),
        _Revision(_MEASURES, date(2024, 4, 1), kite_tax.measures(today().year + 1)),
    ]


def egov_pages() -> dict[str, bytes]:
    """By path, without the query."""
    revisions = _revisions()
    current = {each.law: each for each in reversed(revisions) if each.day <= today()}
    listed = [
        {"law_info": _law_info(law), "revision_info": _revision_info(each, each)}
        for law, each in current.items()
    ]
    answers: dict[str, Any] = {"/api/2/laws": {"total_count": len(listed), "laws": listed}}
    for law, in_force in current.items():
        its = [_revision_info(each, in_force) for each in revisions if each.law == law]
        answers[f"/api/2/law_revisions/{law.law_id}"] = {"law_info": _law_info(law), "revisions": its}
    pages = {path: json.dumps(answer).encode() for path, answer in answers.items()}
    pages |= {f"/api/2/law_file/xml/{each.id}": _xml(each) for each in revisions}
    return pages | {
        "/bulkdownload": _bulk_zip([each for each in revisions if each.day >= current[each.law].day])
    }


def _law_info(law: _Law) -> dict[str, str]:
    return {
        "law_id": law.law_id,
        "law_num": law.law_num,
        "law_type": "Act" if law.is_act else "CabinetOrder",
        "promulgation_date": "2020-03-31",
    }


def _revision_info(revision: _Revision, in_force: _Revision) -> dict[str, str | None]:
    status = "UnEnforced" if revision.day > in_force.day else "PreviousEnforced"
    return {
        "law_revision_id": revision.id,
        "law_title": revision.law.title,
        "category": "国税",
        "amendment_law_num": revision.amended_by,
        "current_revision_status": "CurrentEnforced" if revision == in_force else status,
    }


def _xml(revision: _Revision) -> bytes:
    law = revision.law
    title = f"<LawTitle>{law.title}</LawTitle>"
    return f"<Law><LawNum>{law.law_num}</LawNum><LawBody>{title}{revision.body}</LawBody></Law>".encode()


def _bulk_zip(revisions: list[_Revision]) -> bytes:
    listing, packed = io.StringIO(), io.BytesIO()
    rows = csv.writer(listing)
    rows.writerow(["法令種別", "法令番号", "法令名", "改正法令番号", "本文URL", "未施行"])
    with zipfile.ZipFile(packed, "w") as archive:
        for each in revisions:
            law = each.law
            kind, url = "法律" if law.is_act else "政令", f"/law/{law.law_id}/{each.stamp}"
            rows.writerow(
                [kind, law.law_num, law.title, each.amended_by, url, "○" if each.day > today() else ""]
            )
            archive.writestr(f"{each.id}/{each.id}.xml", _xml(each))
        archive.writestr("13.csv", listing.getvalue())
    return packed.getvalue()
