"""e-Gov as the demo serves it: an invented tax on kites (凧), with its order, a special measure and amendments."""

import csv
import io
import json
import zipfile
from datetime import date, timedelta
from typing import Any, NamedTuple

from legal.numbering import kanji_label
from legal.text.dates import era_date
from legal.text.numerals import to_kanji
from store.clock import today

_ENACTED = date(2020, 4, 1)
_FIRST_AMENDMENT = ("506AC0000000999", "令和六年法律第九百九十九号")
_SECOND_AMENDMENT = ("507AC0000000999", "令和七年法律第九百九十九号")


ACT, ORDER, MEASURES = "架空凧税法", "架空凧税法施行令", "架空凧揚げ振興法"


def _sentence(text: str) -> str:
    columns = [f"<Sentence>{each}</Sentence>" for each in text.split("　")]
    return "".join(f"<Column>{each}</Column>" for each in columns) if columns[1:] else columns[0]


def _items(*texts: str) -> str:
    return "".join(
        f'<Item Num="{number}"><ItemTitle>{to_kanji(number)}</ItemTitle>'
        f"<ItemSentence>{_sentence(text)}</ItemSentence></Item>"
        for number, text in enumerate(texts, 1)
    )


def _article(number: int, caption: str, *paragraphs: str, items: str = "") -> str:
    """`items` are those of its first 項."""
    body = "".join(
        f'<Paragraph Num="{place}"><ParagraphNum>{place if place > 1 else ""}</ParagraphNum>'
        f"<ParagraphSentence>{_sentence(text)}</ParagraphSentence>{items if place == 1 else ''}</Paragraph>"
        for place, text in enumerate(paragraphs, 1)
    )
    return (
        f'<Article Num="{number}"><ArticleCaption>（{caption}）</ArticleCaption>'
        f"<ArticleTitle>{kanji_label(str(number))}</ArticleTitle>{body}</Article>"
    )


def _cell(text: str, down: int = 1) -> str:
    return f'<TableColumn rowspan="{down}"><Sentence>{text}</Sentence></TableColumn>'


_TABLE = (
    '<AppdxTable Num="1"><AppdxTableTitle>別表第一</AppdxTableTitle><TableStruct><Table>'
    f"<TableRow>{_cell('種類')}{_cell('細目')}{_cell('加算額')}</TableRow>"
    f"<TableRow>{_cell('角凧', down=2)}{_cell('紙製のもの')}{_cell('千円')}</TableRow>"
    f"<TableRow>{_cell('布製のもの')}{_cell('千五百円')}</TableRow>"
    f"<TableRow>{_cell('<Ruby>奴<Rt>やつこ</Rt></Ruby>凧')}{_cell('全てのもの')}{_cell('八百円')}</TableRow>"
    "</Table></TableStruct></AppdxTable>"
)
_SUPPLEMENT = (
    '<SupplProvision AmendLawNum="令和六年三月三〇日法律第九九九号"><SupplProvisionLabel>附　則</SupplProvisionLabel>'
    + _article(1, "施行期日", "この法律は、令和六年四月一日から施行する。")
    + _article(
        2,
        "税率に関する経過措置",
        "改正後の架空凧税法（以下「新凧税法」という。）第三条の規定は、この法律の施行の日"
        "（以下「施行日」という。）以後に揚げる凧について適用し、施行日前に揚げた凧については、なお従前の例による。",
    )
    + "</SupplProvision>"
)


def act(rate: str, *, is_amended: bool = True, days_to_file: str = "三十日") -> str:
    articles = (
        _article(1, "趣旨", "この法律は、架空の税である凧税について定める。"),
        _article(
            2,
            "定義",
            "この法律において、次の各号に掲げる用語の意義は、当該各号に定めるところによる。",
            items=_items(
                "連凧　二枚以上の凧を一本の糸に連ねたものをいう。",
                "大型凧　その面積が十平方メートルを超える凧をいう。",
            ),
        ),
        _article(
            3,
            "税率",
            f"凧税の税率は、凧（屋内で揚げるもの（送風機（出力が五百ワット以下のものに限る。）を用いるものを含む。）"
            f"を除く。次項において同じ。）一枚につき{rate}とする。",
            "連凧に係る前項の凧の枚数は、政令で定める枚数とする。",
            "大型凧については、第一項の税率による額に、別表第一に掲げる加算額を加える。",
        ),
        _article(4, "正月の免税", "一月一日から同月七日までに揚げた凧については、凧税を免除する。"),
        _article(
            5, "申告", f"凧を揚げた者は、その日から{days_to_file}以内に、申告書を提出しなければならない。"
        ),
    )
    return f"<MainProvision>{''.join(articles)}</MainProvision>{_SUPPLEMENT if is_amended else ''}{_TABLE}"


def order() -> str:
    articles = (
        _article(
            1,
            "定義",
            "この政令において「連凧」とは、架空凧税法（以下「法」という。）第二条第一号の連凧をいう。",
        ),
        _article(
            2,
            "連凧の枚数",
            "法第三条第二項に規定する政令で定める枚数は、連凧十枚までごとに一枚として計算した枚数とする。",
        ),
    )
    return f"<MainProvision>{''.join(articles)}</MainProvision>"


def measures(last_year: int) -> str:
    year = to_kanji(int(era_date(date(last_year, 3, 31)).removeprefix("令和").partition("年")[0]))
    relief = (
        f"児童が令和六年四月一日から令和{year}年三月三十一日までの間に揚げる凧に係る架空凧税法第三条第一項の"
        "規定の適用については、同項中「百五十円」とあるのは、「五十円」とする。"
    )
    return f"<MainProvision>{_article(1, '児童が揚げる凧の税率の特例', relief)}</MainProvision>"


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


_ACT = _Law("502AC0000000999", ACT, "令和二年法律第九百九十九号")
_ORDER = _Law("502CO0000000999", ORDER, "令和二年政令第九百九十九号")
_MEASURES = _Law("502AC0000000998", MEASURES, "令和二年法律第九百九十八号")


def _revisions() -> list[_Revision]:
    """Newest first. Whenever the demo is run, one amendment is recent and another is to come."""
    soon, lately = today() + timedelta(days=100), today() - timedelta(days=20)
    return [
        _Revision(_ACT, soon, act("二百円", days_to_file="六十日"), *_SECOND_AMENDMENT),
        _Revision(_ACT, lately, act("百五十円", days_to_file="六十日"), *_SECOND_AMENDMENT),
        _Revision(_ACT, date(2024, 4, 1), act("百五十円"), *_FIRST_AMENDMENT),
        _Revision(_ACT, _ENACTED, act("百円", is_amended=False)),
        _Revision(_ORDER, _ENACTED, order()),
        _Revision(_MEASURES, date(2024, 4, 1), measures(today().year + 1)),
    ]


def egov_pages() -> dict[str, bytes]:
    """The body of each response, by its URL's path."""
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
