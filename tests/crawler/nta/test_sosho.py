"""税務訴訟資料: the crawl, and the parser beyond what the reviewed examples show."""

from datetime import date

import pytest

from crawler.nta.judgment_sections import sections_in
from crawler.nta.judgment_text import paragraphs_of, read_judgment
from legal.guidance.cases import CaseFacts, Court
from store.codec import decompress
from tests.support.client import houki
from tests.support.nta_examples import EXAMPLES, SOSHO, edit, judgment_pdf
from tests.support.pdfs import cut_pdf, text_pdf
from tests.support.stores import sql

APPEAL = f"{SOSHO}/2023/pdf/20002.pdf"
APPEAL_TEXT = (EXAMPLES / APPEAL[1:]).with_suffix(".txt").read_text(encoding="utf-8")
ORDER = ["主文", "本件控訴を棄却する。"]
SIGNED = [*ORDER, "第１ 当裁判所の判断", "控訴は理由がない。", "裁判長裁判官 甲"]


def serials(db):
    return [row[0] for row in sql(db, "SELECT doc_id FROM documents ORDER BY doc_id")]


def test_the_text_is_kept_in_place_of_the_bytes_and_not_downloaded_again(nta, crawl, db, tools):
    counts = crawl("sosho")["sosho"]["counts"]
    assert (counts["stored"], counts["PDFs read"], counts["PDFs unread (no_text)"]) == (4, 3, 1)
    assert not any(body.startswith(b"%PDF") for body in kept_bodies(db))
    sql(db, "UPDATE documents SET fetched_at = '2020-01-01T00:00:00.000Z'")
    nta.requests.clear()
    assert crawl()["sosho"]["counts"]["unchanged"] == 4
    assert [status for path, status in nta.requests if path.endswith(".pdf")] == [304] * 4


def kept_bodies(db):
    return [decompress(row[0]) for row in sql(db, "SELECT body FROM site_files")]


def test_migrate_reads_the_kept_text_again(nta, build, db, tools):
    build("sosho")
    sql(db, "UPDATE documents SET read_as = json_set(read_as, '$[0]', 0), digest = x'00', title = ''")
    sql(db, "UPDATE derivations SET version = 0 WHERE name = 'document_bodies'")
    assert houki("migrate", "--db-path", db).status == 0
    answer = tools.read(cite="税資273号順号20002 判断")
    assert answer["title"].startswith("広島高裁岡山支部") and "得意先にだけ" in answer["text"]


@pytest.mark.parametrize("narrowing", ["year=2022", "sosho=2022", "year=令和４"])
def test_only_a_year(nta, build, db, narrowing):
    build("sosho", "--only", narrowing)
    assert serials(db) == ["20001"]


def test_the_health_check_reads_judgments(nta, crawl):
    assert not crawl("sosho", "--health-check")["sosho"]["failures"]
    assert nta.paths(".pdf")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("判決日", "言渡日", "no table with the columns"),
        ("岡山地方", "岡山", "no court"),
        ("2月9日", "春", "no date"),
    ],
)
def test_an_index_that_is_not_understood_fails_the_crawl(nta, crawl, db, old, new, why):
    edit(nta, f"{SOSHO}/2022/index.htm", old, new)
    [failure] = crawl("sosho", status=1)["sosho"]["failures"]
    assert why in failure["why"] and serials(db) == ["20002", "20003", "20004"]


@pytest.mark.parametrize(
    ("pdf", "why"),
    [
        (judgment_pdf(APPEAL_TEXT.replace("順号２０００２", "順号２０００９")), "it is 順号20009"),
        (text_pdf("ただいま点検のため、公開を停止する。"), "does not begin as a judgment"),
        (cut_pdf(), "cut short"),
    ],
    ids=["another judgment", "a notice", "half a file"],
)
def test_a_wrong_pdf_fails_and_is_asked_for_again(nta, crawl, db, pdf, why):
    right, nta.pages[APPEAL] = nta.pages[APPEAL], pdf
    [failure] = crawl("sosho", status=1)["sosho"]["failures"]
    assert why in failure["why"] and "20002" not in serials(db)
    nta.pages[APPEAL] = right
    crawl("sosho")
    assert "20002" in serials(db)


def test_garbled_text_is_held_as_unread_and_the_pdf_fixes_the_volume(nta, build, tools):
    nta.pages[f"{SOSHO}/2023/pdf/20003.pdf"] = text_pdf("鬱爨 驫麤 籠鑑")
    nta.pages[APPEAL] = judgment_pdf(APPEAL_TEXT.replace("第２７３号", "第２７４号"))
    build("sosho")
    assert "本文は未読" in tools.read(cite="税資273号順号20003")["notices"][-1]["message"]
    assert tools.read(cite="広島高判令和5年1月12日")["cite"] == "税資274号順号20002"


def test_wrapped_lines_are_joined():
    full = "あ" * 40
    lines = [
        full,
        "（１）のとおりである。",
        full + "。",
        "次の段落",
        full,
        "２ 争点",
        full + "。",
        "以下同じ。）",
    ]
    assert paragraphs_of(lines) == [
        f"{full}（１）のとおりである。",
        f"{full}。",
        "次の段落",
        full,
        "２ 争点",
        f"{full}。以下同じ。）",
    ]


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (  # headings that are run in
            [
                *ORDER,
                "第１ 請求金員を支払え。第２ 事案の概要本件は、風車の事案である。",
                "第３ 争点に対する判断１ 認定事実",
            ],
            [
                "facts 第１ 請求",
                "facts 第２ 事案の概要",
                "reasons 第３ 争点に対する判断",
                "reasons １ 認定事実",
            ],
        ),
        (  # the line broke between the number and the title
            [*ORDER, "第１ 事案の概要", "算出した金額第２当裁判所の判断"],
            ["facts 第１ 事案の概要", "reasons 第２当裁判所の判断"],
        ),
        (  # a heading that is only quoted
            [*ORDER, "第１ 事案の概要", "原判決の「第２ 当裁判所の判断」を引用する。"],
            ["facts 第１ 事案の概要"],
        ),
        (  # the court's answer to an argument is its own
            [
                *ORDER,
                "第１ 当裁判所の判断",
                "１ 控訴人の主張について",
                "（１）控訴人の主張",
                "採用できない。",
            ],
            ["reasons 第１ 当裁判所の判断", "reasons １ 控訴人の主張について"],
        ),
        (
            [
                *ORDER,
                "第１ 争点及び当事者の主張",
                "１ 争点",
                "損金か。",
                "２ 当事者の主張（原告の主張）損金である。",
            ],
            [
                "argument 第１ 争点及び当事者の主張",
                "facts １ 争点",
                "argument ２ 当事者の主張",
                "argument （原告の主張）",
            ],
        ),
        (
            [*ORDER, "理 由", "第１ 上告代理人甲の上告受理申立て理由について", "論旨は採用できない。"],
            ["reasons 理由", "reasons 第１ 上告代理人甲の上告受理申立て理由について"],
        ),
        (
            [*SIGNED, "上告受理申立て理由書", "第２ 結論", "原判決は誤りである。"],
            ["reasons 第１ 当裁判所の判断", "appendix ", "argument 上訴の理由書"],
        ),
        (
            [
                *SIGNED,
                "別紙１ 省略（別紙２）課税の根拠",
                "被告が本訴において主張する税額は、次のとおりである。",
            ],
            [
                "reasons 第１ 当裁判所の判断",
                "appendix ",
                "appendix 別紙１ 省略",
                "argument （別紙２）課税の根拠",
            ],
        ),
    ],
)
def test_sections(paragraphs, expected):
    assert [f"{each.kind} {each.heading}" for each in sections_in([], paragraphs)] == [
        "order 主文",
        *expected,
    ]


@pytest.mark.parametrize(
    ("listed", "order", "outcome"),
    [
        ("棄却", "本件控訴を棄却する。", "棄却"),
        ("棄却", "原判決を次のとおり変更する。", "原判決変更・棄却"),
        ("", "原判決を破棄する。本件を東京高等裁判所に差し戻す。", "破棄・差戻し"),
        ("", "訴えの一部を却下する。その余の請求を棄却する。", "却下・棄却"),
        ("", "本件を上告審として受理する。", "受理"),
        ("", "更正処分を取り消す。原告のその余の請求を棄却する。", "一部認容"),
        ("棄却", "本件控訴を棄却する（原判決を取り消す理由はない。）。", "棄却"),
    ],
)
def test_the_order_completes_the_listed_outcome(listed, order, outcome):
    assert read_judgment([f"主文\n{order}"], CaseFacts(outcome=listed))[0].outcome == outcome


def test_a_head_with_a_misprinted_date_still_names_the_court_below():
    text = APPEAL_TEXT.replace("令和５年１月１２日", "令和５年１年１２日")
    case, _ = read_judgment([text], CaseFacts(serial=20002))
    assert [each[1:5] for each in case.below] == [(Court.parse("岡山地裁"), date(2022, 2, 9), 272, 20001)]
    assert case.appeal == "上告・上告受理申立て"
