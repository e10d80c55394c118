"""`read` on a judgment or a 裁決."""

import pytest

from tests.support.client import houki
from tests.support.nta_examples import EXAMPLES, SOSHO, edit, judgment_pdf

FIRST, APPEAL, LAST, SCAN = (
    f"税資{volume}号順号{20001 + at}" for at, volume in enumerate((272, 273, 273, 273))
)


def kinds(answer):
    return [notice["kind"] for notice in answer["notices"]]


def reword(nta, path, old, new):
    text = (EXAMPLES / SOSHO[1:] / f"{path}.txt").read_text(encoding="utf-8")
    assert old in text
    nta.pages[f"{SOSHO}/{path}.pdf"] = judgment_pdf(text.replace(old, new))


def test_a_judgment_opens_with_its_outcome_order_and_contents(examples):
    answer = examples.read(cite="岡山地判令和4年2月9日")
    lines = answer["text"].split("\n")
    assert answer["cite"] == FIRST and lines[:4] == ["【税目】法人税", "【結果】認容", "【上訴】控訴", "主文"]
    assert lines.index("【目次】") < lines.index("【本文】") < lines.index("（被告の主張）〔当事者の主張〕")
    for entry in answer["contents"]:
        section = examples.read(cite=entry["cite"])
        assert section["cite"] == entry["cite"] and section["text"].startswith(entry["title"].strip())


@pytest.mark.parametrize(
    ("cite", "has", "lacks"),
    [
        (f"{FIRST} 当裁判所の判断", "贈答品とはいえない", "広告"),
        (f"{FIRST}　理由", "商号", "広告"),
        (f"{FIRST}の主文", "取り消す", "風車は"),
        ("岡山地裁 令和4年2月9日 判決 原告の主張", "〔当事者の主張〕\n風車は広告", "得意先"),
        (f"{FIRST} 第2 事案の概要", "三千本", "商号"),
        (f"{FIRST}（法人税更正処分取消請求事件）", "【目次】", "見当たりません"),
    ],
)
def test_a_heading_after_the_cite_reads_one_section(examples, cite, has, lacks):
    text = examples.read(cite=cite)["text"]
    assert has in text and lacks not in text


def test_an_unknown_heading_is_refused_with_the_contents(examples):
    assert f"{FIRST} 第３ 当裁判所の判断" in str(examples.error("read", cite=f"{FIRST} 補足意見"))


@pytest.mark.parametrize(
    ("cite", "history", "notices"),
    [
        (FIRST, [(APPEAL, "原判決取消・棄却"), (LAST, "棄却・不受理")], ["reversed"]),
        (APPEAL, [(FIRST, "認容"), (LAST, "棄却・不受理")], ["appealed"]),
        (LAST, [(FIRST, "認容"), (APPEAL, "原判決取消・棄却")], []),
        (SCAN, [], ["appealed", "caution"]),
    ],
)
def test_history_on_appeal(examples, cite, history, notices):
    answer = examples.read(cite=cite)
    assert [(each["cite"], each["outcome"]) for each in answer.get("history", [])] == history
    assert kinds(answer) == notices


def test_a_court_below_that_is_not_held_has_no_outcome(nta, build, tools):
    build("sosho", "--only", "year=2023")
    below = tools.read(cite=APPEAL)["history"][0]
    assert (below["title"], below["outcome"], below["held"]) == ("岡山地裁令和4年2月9日判決", None, False)


def test_a_reversal_that_was_itself_quashed_is_not_reported_as_one(nta, build, tools):
    reword(nta, "2023/pdf/20003", "本件上告を棄却する", "原判決を破棄する")
    build("sosho")
    assert (kinds(tools.read(cite=FIRST)), kinds(tools.read(cite=APPEAL))) == (["appealed"], ["reversed"])


def test_a_serial_of_another_date_links_nothing_and_silence_is_not_finality(nta, build, tools):
    for path in ("2023/pdf/20002", "2023/pdf/20003"):
        reword(nta, path, "令和４年２月９日", "令和４年３月９日")
    reword(nta, "2022/pdf/20001", "認容・控訴", "認容")
    edit(nta, f"{SOSHO}/2022/index.htm", "<td>控訴</td>", "<td></td>")
    build("sosho")
    answer = tools.read(cite=FIRST)
    assert "history" not in answer and "確定した判決とは限りません" in answer["notices"][0]["message"]


def test_a_date_that_is_misprinted_by_a_day_still_links(nta, build, tools):
    reword(nta, "2023/pdf/20002", "令和４年２月９日", "令和４年２月８日")
    build("sosho")
    assert tools.read(cite=APPEAL)["history"][0]["cite"] == FIRST


def test_rulings_of_one_day_have_cites_that_are_no_urls(examples):
    cite = "令和6年4月11日裁決・裁決事例集No.135 事例1"
    assert cite in str(examples.error("read", cite="令和6年4月11日裁決"))
    answer = examples.read(cite=cite)
    assert answer["cite"] == cite and answer["text"].index("【結果】") < answer["text"].index("【目次】")
    entry = answer["contents"][0]
    assert examples.read(cite=entry["cite"])["text"].startswith(entry["title"])


def test_the_command_shows_the_history(example_store):
    out = houki("read", APPEAL, "--db-path", example_store).out
    assert f"Below: 岡山地裁令和4年2月9日判決 認容  -> {FIRST}" in out
