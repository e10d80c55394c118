"""e-Gov as the demo serves it: an invented tax on kites (凧), its order, and one amendment."""

import csv
import io
import json
import zipfile
from typing import Any, NamedTuple

from legal.numbering import kanji_label

_Article = tuple[str, ...]  # the caption, then each paragraph


class _Revision(NamedTuple):
    law_id: str
    title: str
    law_num: str
    stamp: str
    articles: list[_Article]
    amended_by: str | None = None

    @property
    def id(self) -> str:
        return f"{self.law_id}_{self.stamp}"

    @property
    def is_act(self) -> bool:
        return self.title.endswith("法")


def _act(rate: str) -> list[_Article]:
    return [
        ("趣旨", "この法律は、架空の税である凧税について定める。"),
        ("納税義務者", "凧を揚げた者は、凧税を納める義務がある。"),
        ("税率", f"凧税の税率は、凧一枚につき{rate}とする。", "連凧に係る前項の枚数の計算は、政令で定める。"),
        (
            "正月の免税",
            "一月一日から同月七日までに揚げた凧については、前条第一項の規定にかかわらず、凧税を免除する。",
        ),
    ]


_ACT = ("502AC0000000999", "架空凧税法", "令和二年法律第九百九十九号")
_ORDER = ("502CO0000000999", "架空凧税法施行令", "令和二年政令第九百九十九号")
_ORDER_ARTICLES: list[_Article] = [
    ("定義", "この政令において「連凧」とは、架空凧税法（以下「法」という。）の凧を連ねたものをいう。"),
    ("連凧の枚数", "法第三条第二項に規定する枚数は、連凧十枚までごとに一枚として計算する。"),
]
_ENACTED = "20200401_000000000000000"
_REVISIONS = [  # newest first
    _Revision(*_ACT, "20240401_506AC0000000999", _act("百五十円"), "令和六年法律第九百九十九号"),
    _Revision(*_ACT, _ENACTED, _act("百円")),
    _Revision(*_ORDER, _ENACTED, _ORDER_ARTICLES),
]
_CURRENT = list({revision.law_id: revision for revision in reversed(_REVISIONS)}.values())


def egov_pages() -> dict[str, bytes]:
    """By path, without the query."""
    listed = [{"law_info": _law_info(each), "revision_info": _revision_info(each)} for each in _CURRENT]
    answers: dict[str, Any] = {"/api/2/laws": {"total_count": len(listed), "laws": listed}}
    for law in _CURRENT:
        revisions = [_revision_info(each) for each in _REVISIONS if each.law_id == law.law_id]
        answers[f"/api/2/law_revisions/{law.law_id}"] = {"law_info": _law_info(law), "revisions": revisions}
    pages = {path: json.dumps(answer).encode() for path, answer in answers.items()}
    pages |= {f"/api/2/law_file/xml/{each.id}": _xml(each) for each in _REVISIONS}
    return pages | {"/bulkdownload": _bulk_zip()}


def _law_info(revision: _Revision) -> dict[str, str]:
    return {
        "law_id": revision.law_id,
        "law_num": revision.law_num,
        "law_type": "Act" if revision.is_act else "CabinetOrder",
        "promulgation_date": "2020-03-31",
    }


def _revision_info(revision: _Revision) -> dict[str, str | None]:
    return {
        "law_revision_id": revision.id,
        "law_title": revision.title,
        "category": "国税",
        "amendment_law_num": revision.amended_by,
        "current_revision_status": "CurrentEnforced" if revision in _CURRENT else "PreviousEnforced",
    }


def _xml(revision: _Revision) -> bytes:
    articles = "".join(_article(number, *article) for number, article in enumerate(revision.articles, 1))
    return (
        f"<Law><LawNum>{revision.law_num}</LawNum><LawBody><LawTitle>{revision.title}</LawTitle>"
        f"<MainProvision>{articles}</MainProvision></LawBody></Law>"
    ).encode()


def _article(number: int, caption: str, *paragraphs: str) -> str:
    body = "".join(
        f'<Paragraph Num="{place}"><ParagraphNum>{place if place > 1 else ""}</ParagraphNum>'
        f"<ParagraphSentence><Sentence>{text}</Sentence></ParagraphSentence></Paragraph>"
        for place, text in enumerate(paragraphs, 1)
    )
    return (
        f'<Article Num="{number}"><ArticleCaption>（{caption}）</ArticleCaption>'
        f"<ArticleTitle>{kanji_label(str(number))}</ArticleTitle>{body}</Article>"
    )


def _bulk_zip() -> bytes:
    listing, packed = io.StringIO(), io.BytesIO()
    rows = csv.writer(listing)
    rows.writerow(["法令種別", "法令番号", "法令名", "改正法令番号", "本文URL", "未施行"])
    with zipfile.ZipFile(packed, "w") as archive:
        for each in _CURRENT:
            kind, url = "法律" if each.is_act else "政令", f"/law/{each.law_id}/{each.stamp}"
            rows.writerow([kind, each.law_num, each.title, each.amended_by, url, ""])
            archive.writestr(f"{each.id}/{each.id}.xml", _xml(each))
        archive.writestr("13.csv", listing.getvalue())
    return packed.getvalue()
