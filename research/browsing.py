"""What there is to read, by tax: the topics, and the laws and 通達 that the store holds."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from legal.address import ClauseAddress
from legal.guidance.tsutatsu import Tsutatsu, mirrored
from legal.law_names import SPECIAL_MEASURES, act_title, entries
from legal.topics import Topic, topics
from research.mirror import Mirror
from research.reading.contents import Entry
from store.clauses import count_clauses
from store.laws import TAX_CATEGORY, Law, mirrored_laws


class _Authorities(NamedTuple):
    acts: tuple[str, ...]  # each brings its 施行令 and 施行規則
    # A 通達 is the tax's if its address has one, or else if it interprets the first Act.
    folders: tuple[str, ...] = ()


_USEFUL_LIVES = "減価償却資産の耐用年数等に関する省令"
_BY_TAX = {
    "所得税": _Authorities(("所得税法", SPECIAL_MEASURES, _USEFUL_LIVES), ("/shinkoku/", "/sinkoku/")),
    "源泉所得税": _Authorities(("所得税法", SPECIAL_MEASURES), ("/gensen/",)),
    "譲渡所得": _Authorities(("所得税法", SPECIAL_MEASURES), ("/sanrin/", "/800423/")),
    "法人税": _Authorities(
        ("法人税法", SPECIAL_MEASURES, _USEFUL_LIVES, "地方法人税法"), ("/hojin/", "/700525/")
    ),
    "消費税": _Authorities(("消費税法",)),
    "相続税": _Authorities(("相続税法", SPECIAL_MEASURES, "民法"), ("/sozoku/",)),
    "贈与税": _Authorities(("相続税法", SPECIAL_MEASURES), ("/sozoku/",)),
    "財産評価": _Authorities(("相続税法",), ("/hyoka",)),
    "印紙税・登録免許税など": _Authorities(("印紙税法", "登録免許税法", "酒税法"), ("/sake/", "/990625/")),
    "申告・調査・徴収": _Authorities(
        (
            "国税通則法",
            "国税徴収法",
            "電子計算機を使用して作成する国税関係帳簿書類の保存方法等の特例に関する法律",
            "税理士法",
        ),
        ("/chosyu/", "/tainoshobun/", "/zeirishi/"),
    ),
    "地方税": _Authorities(("地方税法",)),
    "民法": _Authorities(("民法",)),
}


@dataclass(frozen=True)
class TaxListing:
    name: str
    topics: list[Topic]
    laws: list[Entry]
    tsutatsu: list[Entry]


def listings(mirror: Mirror, day: date) -> list[TaxListing]:
    """One for each tax, then the other tax laws and 通達, then the other laws that have a short name."""
    laws = [law for law in mirrored_laws(mirror.store) if not law.is_repealed(day)]
    counts = count_clauses(mirror.store)
    held = [each for each in mirrored() if counts.get(each.key)]
    by_act: dict[str, list[Law]] = {}
    for law in sorted(laws, key=lambda law: (len(law.title), law.title)):
        by_act.setdefault(act_title(law.title), []).append(law)
    found = []
    for tax in dict.fromkeys(topic.tax for topic in topics()):
        acts = _BY_TAX[tax].acts if tax in _BY_TAX else (tax,)  # as 民法 is, it may be named after its Act
        found.append(
            TaxListing(
                tax,
                [topic for topic in topics() if topic.tax == tax],
                [_law_entry(law) for act in acts for law in by_act.get(act, ())],
                [_tsutatsu_entry(each) for each in held if tax in _taxes_of(each)],
            )
        )
    placed = {act_title(law.title) for each in found for law in each.laws}
    rest = [law for act in sorted(by_act.keys() - placed) for law in by_act[act]]
    well_known = {entry.formal for entry in entries()}
    rest.sort(key=lambda law: act_title(law.title) not in well_known)
    of_tax = [_law_entry(law) for law in rest if law.category == TAX_CATEGORY]
    others = [_law_entry(law) for law in rest if law.category != TAX_CATEGORY and law.title in well_known]
    found += [
        TaxListing(
            "その他の国税", [], of_tax, [_tsutatsu_entry(each) for each in held if not _taxes_of(each)]
        ),
        TaxListing("税以外の主な法令", [], others, []),
    ]
    return [each for each in found if each.topics or each.laws or each.tsutatsu]


def _taxes_of(tsutatsu: Tsutatsu) -> list[str]:
    address = f"/{tsutatsu.contents}"
    by_folder = [tax for tax, each in _BY_TAX.items() if any(folder in address for folder in each.folders)]
    return by_folder or [tax for tax, each in _BY_TAX.items() if each.acts[:1] == tsutatsu.base_laws[:1]]


def _law_entry(law: Law) -> Entry:
    return Entry(law.title, law.title)


def _tsutatsu_entry(tsutatsu: Tsutatsu) -> Entry:
    return Entry(ClauseAddress(tsutatsu).cite, tsutatsu.title + ("（廃止）" if tsutatsu.abolished else ""))
