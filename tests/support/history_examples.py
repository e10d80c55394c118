"""A 法人税法 of our own writing, amended in the past, next April and on a day not yet set."""

from tests.support.builder import build_store
from tests.support.egov import Egov
from tests.support.law_xml import article, columns, item, paragraph, supplement
from tests.support.nta_examples import LETTER, edit, example_pages
from tests.support.site import NtaSite

ACT = "令和七年三月三一日法律第一号"
AMENDED_ON, ANNOUNCED_FOR, STAND_IN = "2026-12-01", "2027-04-01", "2029-06-01"
_COMMENCEMENT = article(
    1,
    "施行期日",
    paragraph(
        1,
        "この法律は、令和八年十二月一日から施行する。ただし、次の各号に掲げる規定は、当該各号に定める日から施行する。",
        item(1, columns("附則第五条の規定", "令和五年十月一日")),
    ),
)
_SUPPLEMENT = supplement(
    _COMMENCEMENT,
    article(
        3,
        "凧の費用に関する経過措置",
        "第二条の規定による改正後の法人税法（以下「新法人税法」という。）第一条の規定は、"
        "法人の施行日以後に開始する事業年度について適用する。",
    ),
    article(
        5,
        "糸に関する経過措置",
        "附則第一条第一号に定める日（以下「五年施行日」という。）から五年施行日以後三年を経過する日までの間に"
        "買った糸については、百分の八十を控除する。",
    ),
    amend=ACT,
    extract=True,
)


def _text(cost, rate="十", tail="紙", extended="九", retagged=False):
    words = ("凧は、", "空に揚げる。")
    return (
        article(1, "凧の費用", f"凧の{cost}は、損金の額に算入する。"),
        article(
            2, "凧の税率", "凧には、税を課する。", f"税率は、百分の{rate}とする。", f"尾は、{tail}とする。"
        ),
        article(
            3,
            "凧の定義",
            "".join(f"<Sentence>{each}</Sentence>" for each in words) if retagged else "".join(words),
        ),
        article(
            4, "連凧の特例", "令和六年四月一日から令和九年三月三十一日までの間に揚げる連凧には、課さない。"
        ),
        article(
            5,
            "角凧の特例",
            f"令和六年四月一日から令和{extended}年三月三十一日までの間に揚げる角凧には、課さない。",
        ),
    )


def add_amended_laws(egov):
    law = egov.add("法人税法", *_text("代金"))
    law.amend(AMENDED_ON, *_text("賃借料", retagged=True), _SUPPLEMENT)
    new = article(6, "独楽", "独楽には、課さない。")
    law.amend(ANNOUNCED_FOR, *_text("賃借料", "二十", extended="十一"), new, _SUPPLEMENT)
    law.amend(STAND_IN, *_text("賃借料", "二十", "布", "十一"), new, _SUPPLEMENT, comment="政令で定める日")
    printed_only_here = article(
        4, "", "新法人税法第二条第二項の規定は、施行日以後に揚げる凧について適用する。"
    )
    other = egov.add("独楽税法", article(1, "趣旨", "独楽に課する。"))
    other.amend(
        AMENDED_ON,
        article(1, "趣旨", "独楽に課する。"),
        supplement(_COMMENCEMENT, printed_only_here, amend=ACT),
    )
    return law


def letter_store(folder):
    """A 改正通達 that cites 消費税法第3条 and a 附則 of its order, and amends a clause that cites 第2条."""
    with Egov() as egov, NtaSite() as nta:
        egov.add("消費税法", *(article(number, "凧", "凧には、税を課する。") for number in range(1, 5)))
        interim = supplement(
            article(22, "凧", "なお従前の例による。"), amend="平成三〇年三月三一日政令第一三五号"
        )
        egov.add("消費税法施行令", article(1, "凧", "凧は、紙製とする。"), interim)
        nta.pages = example_pages()
        edit(nta, LETTER, "見本の凧に係る", "消費税法第3条及び平成30年改正消費税法施行令附則第22条の凧に係る")
        return build_store(folder / "letters.db", "laws", "kaisei", "tsutatsu", egov=egov, nta=nta)
