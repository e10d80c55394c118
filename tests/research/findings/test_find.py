import pytest

from tests.support.builder import built
from tests.support.egov import Egov
from tests.support.law_xml import article, columns, item, paragraph

ALLOWANCE = "凧師（見習を除く。）が揚げた凧の代金のうち、年{}以下の金額は、損金の額に算入する。"
ENTRIES = [
    item(1, columns("凧師", "凧を揚げる者をいう。")),
    item(2, columns("連凧", "つないだ凧をいう。")),
    item(3, columns("連凧師", "連凧を揚げる者をいう。")),
]


def act(limit, fourth):
    return [
        article(2, "定義", paragraph(1, "この法律において、用語の意義は、次の各号に定める。", *ENTRIES)),
        article(4, fourth, "凧師は、名簿に載せる。"),
        article(
            22, "凧の代金", ALLOWANCE.format(limit), "申告は、揚げた日から三月以内にしなければならない。"
        ),
        article(
            37,
            "糸代の損金不算入",
            "木綿糸、骨又は紙の代価のうち十万円を超える部分で政令で定めるものは、算入しない。",
        ),
        article(66, "税率", "法人税の額は、所得の金額に百分の二十の税率を乗じて計算した金額とする。"),
    ]


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    with Egov() as egov:
        law = egov.add("法人税法", *act("六百万円", "連凧登録者"), law_id="340AC0000000034")
        law.amend("2023-10-01", *act("八百万円", "名簿"))
        egov.add(
            "法人税法施行令",
            article(1, "定義", "この政令において「凧」とは、法人税法（以下「法」という。）の凧をいう。"),
            article(2, "糸代", "法第三十七条に規定する政令で定めるものは、三万円を超える糸とする。"),
        )
        special = "大凧については、法人税法第六十六条の規定にかかわらず、百分の十五の税率とする。"
        egov.add("租税特別措置法", article(42, "税率の特例", special))
        with built(tmp_path_factory.mktemp("findings"), "tax-laws", "history", egov=egov) as tools:

            def of(text):
                return [
                    (each["kind"], text[each["start"] : each["end"]], each["expected"])
                    for citation in tools.check_text(text=text)["citations"]
                    for each in citation.get("findings", ())
                ]

            yield of


@pytest.mark.parametrize(
    ("text", "kind", "words", "expected"),
    [
        ("限度額は年600万円である（法法22①）。", "figure", "600万円", "八百万円"),
        ("限度額は**年6\n00万円**である。（法法22①）", "figure", "6\n00万円", "八百万円"),
        ("法法22②により、申告は２か月以内にする。", "figure", "２か月", "三月"),
        ("税率は25%（法法66）", "figure", "25%", "百分の二十"),
        (
            "法法22①は「揚げた凧の料金のうち」と定める。",
            "misquoted",
            "揚げた凧の料金のうち",
            "揚げた凧の代金のうち",
        ),
        (
            "法法22①には「損金の額に算入しない」とある。",
            "misquoted",
            "損金の額に算入しない",
            "損金の額に算入する",
        ),
        (
            "法法22①は「年600万円以下の金額」と定める。",
            "misquoted",
            "年600万円以下の金額",
            "年八百万円以下の金額",
        ),
        ("糸代の損金不算入（法法22）を適用する。", "other_subject", "糸代の損金不算入", "凧の代金"),
        ("連凧登録者（法法4）として申告する。", "other_subject", "連凧登録者", "名簿"),
        ("法法2二に規定する凧師に当たる。", "other_subject", "凧師", "連凧　つないだ凧をいう。"),
        ("連凧師（法法2①一）に当たる。", "other_subject", "連凧師", "凧師　凧を揚げる者をいう。"),
        ("連凧（法法2一に規定するものをいう。）", "other_subject", "連凧", "凧師　凧を揚げる者をいう。"),
        ("連凧の定義は法法2条1号にある。", "other_subject", "連凧", "凧師　凧を揚げる者をいう。"),
    ],
)
def test_a_finding_marks_the_words_and_gives_the_provisions_own(findings, text, kind, words, expected):
    assert findings(text) == [(kind, words, expected)]


@pytest.mark.parametrize(
    "text",
    [
        "限度額は年8,000,000円である（法法22①）。",
        "当社の代金は500万円であった（法法22①）。",
        "改正前の限度額は年600万円（法法22①）。",
        "令和3年分の限度額は年600万円（法法22①）。",
        "請求人は、限度額は年900万円である（法法22①）と主張する。",
        "大凧の税率は15%である（法法66）。",
        "3万円を超える糸は算入しない（法法37）。",
        "9月に申告する（法法22②）。",
        "法法22①は「凧師が揚げた凧の代金のうち、年800万円以下の金額は…算入する」と定める。",
        "法法37に規定する「木綿糸の代価のうち」に当たる。",
        "法法22①の代金（以下「本件代金」という。）",
        "法法22①は、いわゆる「凧の壁」を定める。",
        "糸代の損金不算入（法法22、37）を適用する。",
        "法法2三に規定する連凧師に当たる。",
        "連凧（法法2三）を揚げる。",
        "凧師（法法2一、二）に当たる。",
        "改正前の連凧師（法法2一）に当たる。",
        "法法2二に規定する凧師組合に当たる。",
        "法法2二に規定する凧師の道具に当たる。",
        "連凧師（法法2一に規定する凧師に限る。）に当たる。",
    ],
)
def test_facts_other_dates_and_other_provisions_figures_are_no_findings(findings, text):
    assert findings(text) == []


def test_a_quotation_may_end_inside_an_aside(findings):
    assert findings("法法22①は「凧師（見習を除く」と定める。") == []
