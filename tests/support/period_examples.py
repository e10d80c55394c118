"""Acts of our own writing whose amendments have a 経過措置 of each kind."""

from tests.support.builder import build_store
from tests.support.egov import Egov
from tests.support.law_xml import article, division, supplement

FIRST, APRIL, DECEMBER = "2020-04-01", "2025-04-01", "2025-12-01"
_YEARS = "法人の施行日以後に開始する事業年度の所得に対する法人税について適用する。"


def _act(number, commences, *rules):
    opening = article(1, "施行期日", f"この法律は、{commences}から施行する。")
    articles = (article(order, "経過措置", *texts) for order, texts in enumerate(rules, start=2))
    return supplement(opening, *articles, amend=f"令和七年三月三一日法律第{number}号")


def _add_corporation_tax(egov):
    def text(*articles):
        return division("Chapter", 1, "第一章　総則", *articles)

    law = egov.add(
        "法人税法",
        text(
            article(1, "定義", "この法律において「凧」とは、紙で作るものをいう。"),
            article(2, "税率", "税率は、百分の二十とする。"),
            article(3, "少額の凧", "十万円未満の凧は、損金とする。", "届出は、三月以内にする。"),
            article(4, "連凧", "連凧の欠損金額は、繰り越す。"),
            article(5, "納期", "期限までに納める。"),
        ),
        day=FIRST,
    )
    act = _act(
        "一",
        "令和七年四月一日",
        [f"この附則に別段の定めがあるものを除き、改正後の法人税法（以下「新法」という。）の規定は、{_YEARS}"],
        ["新法第三条（第一項に係る部分に限る。）の規定は、施行日以後に取得する凧について適用する。"],
        [
            "施行日から令和九年三月三十一日までの間に開始する事業年度における新法第二条の規定の適用については、"
            "同条中「百分の三十」とあるのは、「百分の二十五」とする。"
        ],
    )
    amended = text(
        article(1, "定義", "この法律において「凧」とは、紙又は布で作るものをいう。"),
        article(2, "税率", "税率は、百分の三十とする。"),
        article(3, "少額の凧", "二十万円未満の凧は、損金とする。", "届出は、二月以内にする。"),
        article(4, "納期", "期限までに納める。"),
        article(6, "糸", "糸の費用は、損金とする。"),
    )
    law.amend(APRIL, amended, act, number=1)


def _add_income_tax(egov):
    law = egov.add(
        "所得税法",
        article(1, "基礎控除", "四十八万円を控除する。"),
        article(2, "届出", "届出は、書面でする。"),
        article(3, "加算税", "加算税は、百分の十とする。"),
        article(9, "定義", "凧の額は、一万円とする。", "糸の額は、二万円とする。"),
        day=FIRST,
    )
    act = _act(
        "二",
        "令和七年十二月一日",
        ["改正後の所得税法（以下「新法」という。）第一条の規定は、令和七年分以後の所得税について適用する。"],
        ["新法第三条の規定は、令和八年一月一日以後に法定申告期限が到来する国税について適用する。"],
        ["新法第九条（第一項に係る部分に限る。）の規定は、令和七年分以後の所得税について適用する。"],
    )
    law.amend(
        DECEMBER,
        article(1, "基礎控除", "五十八万円を控除する。"),
        article(2, "届出", "届出は、電子でする。"),
        article(3, "加算税", "加算税は、百分の十五とする。"),
        article(9, "定義", "凧の額は、三万円とする。", "糸の額は、四万円とする。"),
        act,
        number=2,
    )


def add_period_examples(egov):
    _add_corporation_tax(egov)
    _add_income_tax(egov)
    egov.add(  # with no earlier text
        "租税特別措置法",
        article(1, "凧の特例", "凧の額の百分の五を控除する。"),
        _act("三", "令和七年四月一日", [f"改正後の租税特別措置法第一条の規定は、{_YEARS}"]),
        num="昭和三十二年法律第二十六号",
        day=APRIL,
    ).promulgated = "1957-03-31"


def period_store(folder):
    with Egov() as egov:
        add_period_examples(egov)
        return build_store(folder / "periods.db", "laws", "history", egov=egov)
