"""Each rule of figure_rules, declining_rules and doubts, with a row that it must match and one that it must not."""

from datetime import date

import pytest

from legal.text.periods import Period
from research.checking.check import check
from research.findings import declining_rules, doubts, figure_rules
from research.findings.figures import FigureJudge
from research.mirror import Location, open_mirror, today
from tests.support.builder import build_store
from tests.support.egov import Egov
from tests.support.law_xml import article, columns, item, paragraph, supplement, table

CARRIED = "凧の欠損金は、その生じた日から{}以内に開始する事業年度に繰り越すことができる。"
CREDIT = paragraph(
    1,
    "凧師は、糸代に百分の十五（次の各号の要件を満たす場合には、百分の十五に当該各号に定める割合を加算した割合）"
    "を乗じて計算した金額を控除する。",
    item(1, columns("連凧を揚げたこと", "百分の七")),
)

BANDS = paragraph(
    1,
    "凧税の額は、課税所得を次の表の金額に区分し、税率を乗じた金額の合計額とする。",
    table(
        ("百万円以下の金額", "百分の五"),
        ("百万円を超え三百万円以下の金額", "百分の十"),
        ("三百万円を超える金額", "百分の二十"),
    ),
)
SUPPLEMENT = supplement(
    article(1, "施行期日", "この法律は、令和五年十月一日から施行する。"),
    article(
        2,
        "経過措置",
        "令和六年一月一日から令和十年十二月三十一日までの間に支払う賞金に係る新法人税法第十四条の規定の適用については、"
        "同条中「百分の十」とあるのは、「百分の七」とする。",
    ),
    article(3, "経過措置", "新法人税法第二十一条の規定は、令和六年一月一日以後にする改定について適用する。"),
    amend="令和七年三月三一日法律第三号",
)


def act(years, aside="", income="八百万円"):
    return [
        article(10, "骨代", "骨の取得価額が十万円未満であるものは、損金の額に算入する。",
                "尾の長さの届出は、揚げた日から三月以内にする。"),
        article(11, "糸代の控除", CREDIT),
        article(12, "凧揚場", "凧揚場の価額は、その価額に百分の二十を乗じた金額とする。"),
        article(13, "扶養凧師", "扶養凧師とは、合計所得金額が五十八万円以下である者をいう。"),
        article(14, "源泉徴収", "徴収すべき所得税の額は、賞金に百分の十の税率を乗じた金額とする。"),
        article(15, "大凧", "令和二年四月一日から令和六年三月三十一日までの間に取得した大凧については、"
                "その代価を損金の額に算入する。"),
        article(16, "中間申告", "前年の税額をその月数で除し、これに六を乗じた金額が二十四万円以下であれば、申告を要しない。"),
        article(17, "小凧師", "小凧師の税額から、その百分の八十に相当する金額を控除する。"),
        article(18, "段階控除", paragraph(1, "次の金額を控除する。", item(1, "四十万円から五万円の整数倍を減じた金額"))),
        article(19, "安売り", "売価が定価の百分の七十未満である凧は、贈与したものとみなす。"),
        article(20, "揚げ手", "基準期間における揚げ賃が千万円を超える者は、届け出る。", "特定期間の意義は、別に定める。"),
        article(21, "役員の凧", "改定は、開始の日から三月" + aside + "を経過する日までにする。"),
        article(22, "糸巻", "糸巻の代価が政令で定める金額以下であれば、損金の額に算入する。"),
        article(23, "更正の期限", "凧の更正は、申告期限から五年を経過した日以後はできない。",
                "偽りの凧揚げにより税を免れた者への決定は、前項の規定にかかわらず、七年を経過する日まですることができる。"),
        article(24, "凧糸の届出", "内国法人は、凧糸を張り替えた日から二月以内に届け出る。",
                "外国法人は、凧糸を張り替えた日から二月以内に届け出る。", "凧絵の保存は、描いた日から六年とする。"),
        article(25, "凧の割増", "角凧の割増償却の割合は、百分の三十とする。", "丸凧の割増償却の割合は、百分の四十とする。"),
        article(26, "凧の保管", "凧師は、骨組みを検査した日から八年保管する。", "帳面は八年置く。", "糸屑は八年で捨てる。"),
        article(27, "糸巻の割合", "糸巻の割合は、百分の四十とする。"),
        article(28, "凧税の税率", BANDS),
        article(29, "延滞税", "延滞税の額は、未納の税額に年七・三パーセントの割合を乗じて計算した額とする。"),
        article(57, "欠損金の繰越し", CARRIED.format(years), f"繰越欠損金の控除は、所得が{income}以下の法人に限る。"),
    ]  # fmt: skip


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    with Egov() as egov:
        egov.add("所得税法", act("九年")[4], law_id="340AC0000000033")
        law = egov.add("法人税法", *act("九年", "（保険会社にあつては、四月）"), law_id="340AC0000000034")
        law.amend("2023-10-01", *act("十年", income="九百万円"), SUPPLEMENT, number=3)
        egov.add(
            "法人税法施行令", article(5, "糸巻", "法第二十二条に規定する政令で定める金額は、一万円とする。")
        )
        egov.add(
            "租税特別措置法",
            article(9, "連凧", "連凧の特別償却の割合は、百分の三十とする。"),
            article(
                10,
                "糸巻の特例",
                "絹の糸巻の割合は、法人税法第二十七条の規定にかかわらず、百分の四十五とする。",
            ),
            article(
                11,
                "老凧師",
                "老凧師の控除額は、第九条の規定にかかわらず、同条の金額に十万円を加算した額とする。",
            ),
            law_id="332AC0000000026",
        )
        store = build_store(tmp_path_factory.mktemp("claims") / "houki.db", "tax-laws", "history", egov=egov)
    with open_mirror(Location(store)) as opened:
        yield opened


def verdicts(mirror, text, when=None):
    claims = check(mirror, text, when or today()).claims
    return [
        (each.raw, each.finding.kind if each.finding else each.verdict)
        for each in claims
        if each.kind in ("figure", "date")
    ]


RATES = "## 凧税の速算表（法法28）\n\n| 課税所得 | 税率 | 控除額 |\n|---|---|---|\n"
ROWS = {
    "as_written": ("取得価額10万円未満の骨（法法10①）", "取得価額20万円未満の骨（法法10①）"),
    "as_what_is_left": (
        "取得価額が10万円以上であるものは、損金の額に算入しない（法法10①）。",
        "取得価額が10万円以上であるものは、損金の額に算入する（法法10①）。",
    ),
    "line_from_the_other_end": ("値引率は30%超（法法19）", "売価は30%未満（法法19）"),
    "name_of_a_measure": ("いわゆる3割特例による（法法12）。", "凧揚場の割合は3割（法法12）。"),
    "set_by_a_supplement": ("賞金の税率は7%（法法14）", "賞金の税率は8%（法法14）"),
    "as_the_part_taken_off": ("凧揚場は80%減額（法法12）", "凧揚場は70%減額（法法12）"),
    "as_a_sum_of_rates": ("控除率は22%（法法11①）", "控除率は23%（法法11①）"),
    "with_the_surtax": ("賞金の税率は10.21%（法法14）", "賞金の税率は10.5%（法法14）"),
    "other_bound": ("取得価額10万円以下の骨（法法10①）", "取得価額10万円以上の骨（法法10①）"),
    "other_part": ("届出は揚げた日から3か月以内（法法10①）", "届出は揚げた日から3か月以内（法法10②）"),
    "other_value": ("届出は2か月以内（法法10②）", "当社は2か月後に届け出た（法法10②）。"),
    "planned_amendment": ("大綱では20万円未満（法法10①）", "骨は20万円未満（法法10①）"),
    "retells_an_unheld_text": ("架空凧法3条は、法法10①の骨を20万円未満とする。", "骨は20万円未満（法法10①）"),
    "text_not_held": ("平成10年分は20万円未満（法法10①）", "令和7年分は20万円未満（法法10①）"),
    "rest_of_a_rate": ("納める税額は2割（法法17）", "控除率は20%（法法17）"),
    "step_of_a_formula": ("控除額は31万円（法法18）", "限度額は31万円（法法13）"),
    "length_of_an_extension": ("届出の期限は1か月延長される（法法10②）。", "届出は1か月以内（法法10②）"),
    "figure_for_a_year": ("年税額が48万円以下（法法16）", "年税額が50万円以下（法法16）"),
    "revenue_for_income": ("給与収入が123万円以下（法法13）", "合計所得金額が123万円以下（法法13）"),
    "with_another_tax": ("住民税を含む税率は15%（所法14）", "税率は12%（所法14）"),
    "sum_not_followed": ("他の控除と合わせて168万円まで（法法13）", "168万円まで（法法13）"),
    "turns_on_the_facts": ("令和5年分の欠損金は9年間繰り越せる（法法57）。", "令和7年分の欠損金は9年間繰り越せる（法法57）。"),
    "other_side_of_the_line": ("10万円以上の骨は算入しない（法法10①）。", "10万円超の骨は算入しない（法法10①）。"),
    "date_of_a_case": ("令和5年3月31日までに取得した資産（法法15）", "適用期限は令和5年3月31日（法法15）"),
    "set_by_another_provision": ("糸巻の割合は45%（法法27）", "糸巻の割合は50%（法法27）"),
    "held_against_a_threshold": ("取得価額8万円の骨（法法10①）", "取得価額8万円未満の骨（法法10①）"),
    "in_the_very_words_cited": ("糸代に7%を乗じた金額を控除する（法法11①一）。", "糸代に8%を乗じた金額を控除する（法法11①一）。"),
    "general_rule_for_comparison": ("本則の割合は20%（措法9）", "連凧の割合は20%（措法9）"),
    "with_a_special_addition": ("老凧師の控除額は48万円（措法11）", "老凧師には20万円が加算される（措法11）。"),
    "in_thousands": (f"{RATES}| 1,000円から999,000円まで | 5% | 0円 |", f"{RATES}| 100万円以下 | 5% | 0円 |"),
    "band_in_thousands": (
        f"{RATES}| 1,000円から999,000円まで | 5% | 0円 |\n| 3,000,000円以上 | 20% | 350,000円 |",
        f"{RATES}| 300万円以上 | 20% | 350,000円 |",
    ),
    "rate_of_the_year": ("延滞税は年2.4%（法法29）", "延滞税の本則は年2.4%（法法29）"),
    "another_source_not_held": ("20万円未満（法法10①、架空凧法3条）", "20万円未満（法法10①）"),
}  # fmt: skip


@pytest.mark.parametrize("name", ROWS)
def test_a_rule_matches_one_row_and_not_the_other(mirror, monkeypatch, name):
    rule, compare, seen = (vars(figure_rules) | vars(declining_rules))[name], FigureJudge._compare, []

    def watched(figures, claim, comparison):
        seen.append(bool(rule(comparison)))
        return compare(figures, claim, comparison)

    monkeypatch.setattr(FigureJudge, "_compare", watched)
    matched = []
    for row in ROWS[name]:
        seen.clear()
        check(mirror, row, today())
        matched.append(any(seen))
    assert matched == [True, False]


LISTED = "\n根拠法令等\n"
BONE = f"骨の取得価額が10万円未満であるものは、損金の額に算入する。{LISTED}法法10"
DOUBTS = {
    "text_of_another_time": ("令和元年分は10万円未満（法法10①）", "令和7年分は10万円未満（法法10①）"),
    "rule_and_exception": (
        "偽りの凧揚げにより税を免れた者への決定は、7年を経過する日までできる（法法23①）。",
        "偽りの凧揚げにより税を免れた者への決定は、7年を経過する日までできる（法法23②）。",
    ),
    "told_of_a_past_time": (f"## 令和3年分・令和4年分\n\n{BONE}", f"## 骨代\n\n{BONE}"),
    "of_a_local_tax": ("事業税の欠損金は9年間繰り越せる。", "欠損金は9年間繰り越せる。"),
    "of_a_sibling_term": (
        f"特定期間における揚げ賃が1,000万円を超える者は、届け出る。{LISTED}法法20",
        f"基準期間における揚げ賃が1,000万円を超える者は、届け出る。{LISTED}法法20",
    ),
    "cited_for_something_else": (
        "凧の届出（法法10）に注意する。面積の届出は2か月以内。",
        "凧の届出（法法10）に注意する。尾の長さの届出は、揚げた日から2か月以内にする。",
    ),
    "may_be_another_matter": (f"領収書は8年間置く。{LISTED}法法26", f"凧絵の保存は、描いた日から6年とする。{LISTED}法法24"),
}  # fmt: skip


@pytest.mark.parametrize("name", DOUBTS)
def test_a_doubt_withholds_the_verdict_of_one_row_and_not_of_the_other(mirror, monkeypatch, name):
    rule, first_of, seen = getattr(doubts, name), doubts.first_of, []

    def watched(rules, comparison, match):
        seen.append(rule in rules and bool(rule(comparison, match)))
        return first_of(rules, comparison, match)

    monkeypatch.setattr(doubts, "first_of", watched)
    doubted, sure = DOUBTS[name]
    assert verdicts(mirror, doubted)[-1][1] == "not_compared"
    assert any(seen)
    assert verdicts(mirror, sure)[-1][1] != "not_compared"


def test_the_last_line_of_a_list_of_provisions_is_no_heading(mirror):
    note = "3　骨代（法法10①）\n（注） 小凧師とは、所得の平均額が15万円以下である者をいう。"
    assert verdicts(mirror, f"次の規定をいう。\n{note}") == [("15万円以下", "figure")]
    assert verdicts(mirror, f"次の規定をいう。\n2　凧揚場（法法12）\n{note}") == [
        ("15万円以下", "not_compared")
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("| 項目 | 内容 | 根拠 |\n|---|---|---|\n| 骨 | 20万円未満 | 法法10① |", [("20万円未満", "figure")]),
        ("| 資産 | 取得価額 | 根拠 |\n|---|---|---|\n| 骨 | 80,000円 | 法法10① |", []),
        ("## 骨代（法法10）\n\n取得価額は10万円以下に限る。", [("10万円以下", "boundary")]),
        (
            f"| 書類 | 備考 |\n|---|---|\n| 面積の届出は2か月以内 | {'写しを添える。' * 15}法法10②も参照 |",
            [("2か月", "not_compared")],
        ),
        (
            "付込みの限度額は20万円未満（法法10①の特例が適用される文書の場合を除く）",
            [("20万円未満", "not_compared")],
        ),
        ("届出は2か月以内です。根拠は法法10②です。", [("2か月", "figure")]),
        ("届出は揚げた日から3か月以内（法法10①）", [("3か月", "wrong_part")]),
        ("適用期限は令和7年3月31日（法法15）", [("令和7年3月31日", "date")]),
        ("大凧の代価は損金に算入できる（法法15）。", [("法法15", "lapsed")]),
        ("令和4年分の大凧の代価は損金に算入できる（法法15）。", []),
        ("限度額は500万円である。", [("500万円", "not_compared")]),
        ("欠損金は9年間繰り越せる。", [("9年", "figure")]),
        ("欠損金は、10年以内に開始する事業年度に繰り越せる。", [("10年", "confirmed")]),
        ("基準期間における揚げ賃が1,000万円超の者\n根拠法令等\n法法20", [("1,000万円超", "confirmed")]),
        ("特定期間の揚げ賃は1,000万円超が要件。\n根拠法令等\n法法20", [("1,000万円超", "not_compared")]),
        ("同項の骨は20万円未満とされています（法法10①）。", [("20万円未満", "figure")]),
        ("糸巻の代価は1万円未満（法法22、法令5）", [("1万円未満", "boundary")]),
        ("糸巻の代価は1万円以下（法法22、法令5）", [("1万円以下", "confirmed")]),
        (
            "令和7年度改正は、令和6年1月1日以後の改定に適用される（法法21）。",
            [("令和6年1月1日", "confirmed")],
        ),
        ("令和7年度改正は、令和6年4月1日以後の改定に適用される（法法21）。", [("令和6年4月1日", "date")]),
        ("当社は令和6年4月1日以後に改定した（法法21）。", []),
        (f"骨の取得価額は3万円未満であること。{LISTED}法法10", [("3万円未満", "figure")]),
        (f"骨の取得価額は10万円以下であること。{LISTED}法法10", [("10万円以下", "boundary")]),
        (
            "骨は10万円未満なら損金なので（法法10①）、予定の12万円の骨は対象外。",
            [("10万円未満", "confirmed")],
        ),
        ("尾の長さの届出は2か月以内にする[^1]。\n\n[^1]: 法法10②", [("2か月", "figure")]),
        (
            f"{RATES}| 100万円超300万円以下 | 15% | 5万円 |",
            [
                ("100万円超", "confirmed"),
                ("300万円以下", "confirmed"),
                ("15%", "figure"),
                ("5万円", "not_compared"),
            ],
        ),
        (
            f"{RATES}| 100万円超300万円以下 | 10% | 5万円 |\n| 300万円超 | 20% | 30万円 |",
            [
                *(
                    (each, "confirmed")
                    for each in ("100万円超", "300万円以下", "10%", "5万円", "300万円超", "20%")
                ),
                ("30万円", "figure"),
            ],
        ),
        ("欠損金は8年間繰り越せる。", [("8年", "not_compared")]),
        ("令和3年分の申告\n\n欠損金は9年間繰り越せる（法法57）。", [("9年", "confirmed")]),
        ("令和3年分の申告\n\n令和7年分は9年間繰り越せる（法法57）。", [("9年", "figure")]),
        (
            "改正により繰越期間は9年から10年に延長された（法法57）。",
            [("9年", "confirmed"), ("10年", "confirmed")],
        ),
    ],
)
def test_each_claim_is_compared_with_its_own_citation_and_its_own_time(mirror, text, expected):
    assert verdicts(mirror, text) == expected


def test_the_period_given_outweighs_the_documents_and_so_does_a_day(mirror):
    text = "令和7年分の申告\n\n欠損金は9年間繰り越せる（法法57）。"
    assert verdicts(mirror, text) == [("9年", "figure")]
    assert verdicts(mirror, text, Period.calendar_year(2021)) == [("9年", "confirmed")]
    assert verdicts(mirror, text, date(2021, 6, 1)) == [("9年", "confirmed")]


def test_a_figure_that_only_an_aside_had_is_no_former_figure(mirror):
    ((finding,),) = (
        each.findings for each in check(mirror, "改定は開始の日から4か月以内（法法21）", today()).citations
    )
    assert (finding.right, finding.was_right_until) == ("3か月", "")


def test_a_former_figure_says_until_when_it_was_right(mirror):
    report = check(mirror, "欠損金は9年間繰り越せる。", today())
    ((finding,),) = (each.findings for each in report.citations)
    assert (finding.right, finding.was_right_until, report.ok) == ("10年", "2023-09-30", False)


def test_a_quick_table_s_deduction_is_worked_out_from_the_rates(mirror):
    *_, claim = check(mirror, f"{RATES}| 300万円超 | 20% | 30万円 |", today()).claims
    assert claim.finding.right == "35万円"
    assert "100万円×5% ＋ 300万円×10% = 35万円" in claim.finding.message


def test_a_text_of_many_figures_is_compared_to_its_end(mirror):
    text = "骨の取得価額は10万円未満（法法10①）。\n" * 320 + "骨の取得価額は20万円未満（法法10①）。"
    assert [verdict for _, verdict in verdicts(mirror, text)] == ["confirmed"] * 320 + ["figure"]
