"""An Act, its order and a special-measures Act of our own writing, which define, reword and override."""

from functools import cache

from legal.address import LawRef
from legal.citations.dictionary import Dictionary
from legal.citations.statute import Setting, citations_in
from legal.law_tree import parse_xml
from tests.support.builder import build_store
from tests.support.egov import Egov
from tests.support.law_xml import (
    appendix,
    article,
    columns,
    division,
    item,
    paragraph,
    subitem,
    supplement,
    table,
)

AMENDING = "令和三年三月三一日法律第一一号"
_TERMS = "次の各号に掲げる用語の意義は、当該各号に定めるところによる。"


def passages_of(*paragraphs):
    """Of a 第九十条 of 民法."""
    setting = Setting(LawRef("民法"), Dictionary(), ["89", "90", "91"])
    return citations_in(parse_xml(article(90, "", *paragraphs).encode()), "90", setting)


def add_tracing_examples(egov):
    definitions = paragraph(
        1,
        f"この法律において、{_TERMS}",
        item(1, columns("凧師", "凧を作る者のうち政令で定めるものをいう。")),
        item(2, columns("親方又は見習", "それぞれ凧師を使う者又は凧師に使われる者をいい、その家族を含む。")),
        item(3, columns("寄附金", "次に掲げるものをいう。"), subitem(1, "イ", "贈つた竹")),
        item(4, columns("糸目", "凧に付ける糸で政令で定める長さのものをいう。")),
    )
    egov.add(
        "法人税法",
        division(
            "Chapter",
            1,
            "第一章　総則",
            article(1, "趣旨", "この法律は、凧について定める。"),
            article(2, "定義", definitions),
            article(3, "納期", "凧師は、期限までに納める。", "親方は、期限までに届け出る。"),
        ),
        division(
            "Chapter",
            2,
            "第二章　税額",
            article(
                4,
                "税率",
                "税率は、百分の二十とする。",
                "凧師の税率は、百分の十九とする。ただし、休む凧師は除く。",
            ),
            article(
                5,
                "大凧",
                "凧師（大凧を作る者をいう。以下この条において同じ。）は、届け出る。",
                "凧師は、前項の届出に財務省令で定める書類を添える。",
            ),
            article(6, "準用", "第三条の規定は、見習について準用する。"),
            article(
                7,
                "連凧",
                "第三条第二項の規定は、連凧に準用する。この場合において、同項中「親方」とあるのは、「持主」と読み替えるものとする。",
            ),
            article(8, "凧師の届出", "凧師は、第四条の税額を届け出る。"),
        ),
        supplement(article(1, "施行期日", "この法律は、公布の日から施行する。")),
        supplement(
            article(1, "施行期日", "この法律は、公布の日から施行する。"),
            article(52, "経過措置", "古い凧の税額は、政令で定める額とする。"),
            article(60, "適用除外", "附則第五十二条の規定は、破れた凧については、適用しない。"),
            amend=AMENDING,
            extract=True,
        ),
    )
    _add_transitional_examples(egov)
    egov.add(
        "法人税法施行令",
        article(
            1,
            "定義",
            "この政令において「親方」とは、法人税法（以下「法」という。）第二条第二号に規定する親方をいう。",
        ),
        article(
            2,
            "凧師の範囲",
            "法第二条第一号に規定する政令で定めるものは、三年修業した者とする。",
            "法第二条第四号に規定する政令で定める長さは、一尺とする。",
        ),
        article(3, "届出", "親方及び凧師は、書面で届け出る。"),
        supplement(
            article(
                4,
                "古い凧",
                "凧法の一部を改正する法律（令和三年法律第十一号）附則第五十二条に規定する政令で定める額は、百円とする。",
            ),
            amend="令和三年三月三一日政令第三九号",
        ),
    )
    egov.add(
        "租税特別措置法",
        article(
            1,
            "税率の特例",
            paragraph(
                1,
                "小さな凧については、次の表の上欄に掲げる法人税法の規定中同表の中欄に掲げる字句は、同表の下欄に掲げる字句とする。",
                table(("第四条第二項", "百分の十九", "百分の十五"), ("", "百分の三十", "百分の五")),
            ),
        ),
        article(
            2,
            "納期の特例",
            "離島の凧師は、法人税法第三条第一項の規定にかかわらず、政令で定める日までに納める。",
        ),
        article(
            3,
            "小凧師",
            "小凧師は、税を免れる。",
            paragraph(
                2, f"この条において、{_TERMS}", item(1, columns("小凧師", "小さな凧だけを作る者をいう。"))
            ),
        ),
        article(4, "償却", "前条第二項第一号に規定する小凧師は、償却することができる。"),
        article(5, "届出", "小凧師は、届け出る。"),
        article(6, "期限", "法人税法第一章の規定中「期限」とあるのは、「延長後の期限」とする。"),
    )


def _add_transitional_examples(egov):
    def setting_aside(own, number, when=""):
        return article(
            own, "経過措置", f"{when}古い独楽は、印紙税法第{number}条の規定にかかわらず、税を免れる。"
        )

    recent = supplement(
        setting_aside(2, "二"), setting_aside(3, "二"), amend="令和七年三月三一日法律第一三号", extract=True
    )
    egov.add(
        "印紙税法",
        *(article(number, "独楽", "独楽には、別表第一の税を課する。") for number in (1, 2)),
        article(3, "定義", "この法律で独楽とは、別表第一に掲げる回る玩具をいう。"),
        division(
            "Chapter",
            2,
            "第二章　木の独楽の特例",
            article(4, "", "木の独楽の税は、別表第一の規定にかかわらず、一円とする。"),
        ),
        supplement(
            setting_aside(2, "一"),
            setting_aside(3, "二"),
            setting_aside(4, "三", "平成元年四月一日から令和二十年三月三十一日までの間に作られる"),
            amend="昭和六三年一二月三〇日法律第一〇九号",
        ),
        recent,
        appendix(1, table(("独楽", "十円"))),
    )
    egov.add(
        "登録免許税法",
        article(1, "趣旨", "印紙税法別表第一に掲げる独楽を登録する。", "独楽取締法第三条の例による。"),
        recent,
    )


@cache
@cache
def tracing_store(base):
    """Its path. It is made once under a test session's temporary folder."""
    path = base / "tracing" / "houki.db"
    with Egov() as site:
        add_tracing_examples(site)
        build_store(path, "laws", egov=site)
    return path
