"""e-Gov on loopback, serving the laws that a test gives it."""

import csv
import io
import json
import zipfile
from dataclasses import dataclass, field
from datetime import date
from urllib.parse import parse_qsl, urlsplit

from legal.text.numerals import to_kanji
from tests.support.law_xml import law_xml
from tests.support.site import Reply, Site

TODAY = "2026-12-25"
_TYPES = {"法律": ("Act", "AC"), "政令": ("CabinetOrder", "CO"), "府省令": ("MinisterialOrdinance", "M6")}
_COLUMNS = (
    "法令種別,法令番号,法令名,法令名読み,旧法令名,公布日,改正法令名,改正法令番号,改正法令公布日,"
    "施行日,施行日備考,法令ID,本文URL,未施行"
)


@dataclass
class Revision:
    law: "Law"
    day: str
    title: str
    xml: bytes
    amending_id: str = "0" * 15
    amending_num: str | None = None
    comment: str | None = None  # makes its date a placeholder
    published: set = field(default_factory=set)  # the days whose zips carry it, besides its own
    updated: str = "2020-01-01T00:00:00+09:00"

    @property
    def id(self):
        return f"{self.law.id}_{self.day.replace('-', '')}_{self.amending_id}"


@dataclass
class Law:
    id: str
    num: str
    kind: str
    promulgated: str
    tax: bool
    abbrev: str
    repealed: str | None = None
    remains_in_force: bool = False  # after its repeal
    revisions: list = field(default_factory=list)  # oldest first

    def amend(self, day, *children, title=None, number=None, **fields):
        """Adds a revision whose whole text is `children`, made by 令和七年法律第`number`号."""
        number = number or len(self.revisions)
        title = title or self.revisions[-1].title
        amending = f"507AC{number:010}", f"令和七年法律第{to_kanji(number)}号"
        xml = law_xml(title, self.num, *children, abbrev=self.abbrev)
        self.revisions.append(revision := Revision(self, day, title, xml, *amending, **fields))
        self.revisions.sort(key=lambda each: each.day)
        return revision


class Egov(Site):
    def __init__(self):
        super().__init__()
        self.laws = []
        self.today = TODAY
        self.edit_catalogue = lambda rows: None  # may change its rows in place

    def add(self, title, *children, law_id=None, num=None, day="2020-04-01", tax=True, abbrev=""):
        """A law enacted on `day`, of the type that its title implies."""
        serial = len(self.laws) + 1
        kind = "政令" if title.endswith("令") else "府省令" if title.endswith("規則") else "法律"
        law_id = law_id or f"502{_TYPES[kind][1]}{serial:010}"
        num = num or f"令和二年{'財務省令' if kind == '府省令' else kind}第{to_kanji(serial)}号"
        law = Law(law_id, num, kind, day, tax, abbrev)
        law.revisions.append(Revision(law, day, title, law_xml(title, num, *children, abbrev=abbrev)))
        self.laws.append(law)
        return law

    def bulk_zip(self, *, tax_only=False):
        listed = [
            revision
            for law in self.laws
            if (law.tax or not tax_only) and self._current(law) and not self._is_repealed(law)
            for revision in law.revisions
            if revision is self._current(law) or self._is_unenforced(revision, self.today)
        ]
        return self._zip("13.csv" if tax_only else "all_law_list.csv", listed, self.today)

    def daily_zip(self, day):
        listed = [r for law in self.laws for r in law.revisions if day == r.day or day in r.published]
        return self._zip(f"R{day}.csv", listed, day) if listed else None

    def serve_over_tls(self, context):
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.url = self.url.replace("http:", "https:")

    def empty_zip(self, day):
        return self._zip(f"R{day}.csv", [], day)

    def answer(self, path):
        url = urlsplit(path)
        query = dict(parse_qsl(url.query))
        revisions = {revision.id: revision for law in self.laws for revision in law.revisions}
        laws = {law.id: law for law in self.laws}
        match url.path.strip("/").split("/"):
            case ["bulkdownload"] if "update_date" in query:
                found = self.daily_zip(date.fromisoformat(query["update_date"]).isoformat())
                return found or Reply(500, b"<html>error</html>")
            case ["bulkdownload"]:
                return self.bulk_zip(tax_only="category_cd" in query) if query else b"<html></html>"
            case ["api", "2", "laws"]:
                listed = [
                    {
                        "law_info": _law_info(law),
                        "revision_info": self._info(self._current(law) or law.revisions[0]),
                    }
                    for law in self.laws
                ]
                self.edit_catalogue(listed)
                return json.dumps({"total_count": len(listed), "laws": listed}).encode()
            case ["api", "2", "law_revisions", key] if key in laws:
                listed = [self._info(revision) for revision in reversed(laws[key].revisions)]
                return json.dumps({"law_info": _law_info(laws[key]), "revisions": listed}).encode()
            case ["api", "2", "law_file", "xml", key] if key in revisions or key in laws:
                return (revisions.get(key) or self._current(laws[key])).xml
        return super().answer(path)

    def _is_unenforced(self, revision, day):
        return revision.day > day or bool(revision.comment)

    def _is_repealed(self, law):
        return law.repealed is not None and law.repealed <= self.today

    def _current(self, law):
        return next((r for r in reversed(law.revisions) if not self._is_unenforced(r, self.today)), None)

    def _info(self, revision):
        law = revision.law
        status = "CurrentEnforced" if revision is self._current(law) else "PreviousEnforced"
        return {
            "law_revision_id": revision.id,
            "law_title": revision.title,
            "abbrev": law.abbrev or None,
            "category": "国税" if law.tax else "民事",
            "updated": revision.updated,
            "amendment_promulgate_date": "2025-03-31" if revision.amending_num else None,
            "amendment_enforcement_comment": revision.comment,
            "amendment_law_num": revision.amending_num,
            "amendment_law_title": revision.amending_num and "見本の一部を改正する法律",
            "repeal_status": "Repeal" if self._is_repealed(law) else "None",
            "repeal_date": law.repealed if self._is_repealed(law) else None,
            "remain_in_force": law.remains_in_force and self._is_repealed(law),
            "current_revision_status": "UnEnforced" if self._is_unenforced(revision, self.today) else status,
        }

    def _zip(self, listing_name, revisions, day):
        listing = io.StringIO()
        rows = csv.writer(listing)
        rows.writerow(_COLUMNS.split(","))
        for r in revisions:
            law = r.law
            amendment = (
                ("見本の一部を改正する法律", r.amending_num, "令和七年三月三十一日")
                if r.amending_num
                else ("",) * 3
            )
            url = f"https://laws.e-gov.go.jp/law/{law.id}/{r.id[16:]}"
            mark = "○" if self._is_unenforced(r, day) else ""
            heading = (law.kind, law.num, r.title, "", "", _era_date(law.promulgated))
            rows.writerow([*heading, *amendment, _era_date(r.day), r.comment, law.id, url, mark])
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            built = zipfile.ZipInfo(listing_name, (*date.fromisoformat(day).timetuple()[:3], 15, 0, 0))
            archive.writestr(built, listing.getvalue().encode("utf-8-sig"))
            for revision in revisions:
                archive.writestr(f"{revision.id}/{revision.id}.xml", revision.xml)
        return packed.getvalue()


def _law_info(law):
    return {
        "law_id": law.id,
        "law_num": law.num,
        "law_type": _TYPES[law.kind][0],
        "promulgation_date": law.promulgated,
    }


def _era_date(day):
    year, month, day_of_month = map(int, day.split("-"))
    era, offset = ("令和", 2018) if year > 2018 else ("平成", 1988) if year > 1988 else ("昭和", 1925)
    return f"{era}{to_kanji(year - offset)}年{to_kanji(month)}月{to_kanji(day_of_month)}日"
