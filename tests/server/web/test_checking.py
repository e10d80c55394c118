import tempfile
from base64 import b64decode
from io import BytesIO

import pytest
from docx import Document

from cli.demo.site import EXAMPLES
from server.web.checking import run
from server.web.pages import check
from tests.support.office import docx, paragraph, xlsx
from tests.support.pages import Answer

pytestmark = pytest.mark.xdist_group("pages")
LABELS = ["1 数字が違う", "実在", "2 引用文が違う", "3 存在しない"]
IN_THE_MEMO = "//*[@class='memo']//*[@class='tag']"


def test_each_citation_is_labelled_and_problems_come_first(kites):
    page = kites.post("/check", text=EXAMPLES.memo)
    assert page.texts(IN_THE_MEMO) == LABELS
    assert page.texts("//*[starts-with(@class, 'card ')]/@class") == [*["card wrong"] * 3, "card fine"]
    assert page.texts("//*[@id='card1']//mark") == ["120円", "百五十円"]
    assert page.texts("//*[@id='card2']//a[@rel]/@href") == ["#card1", "#card3"]
    assert page.headers["Cache-Control"] == "private, no-cache"


def test_the_saved_report_is_the_same_and_needs_nothing_else(kites):
    link = kites.post("/check", text=EXAMPLES.memo).texts("//a[@download]/@href")[0]
    saved = Answer(200, None, b64decode(link.partition(",")[2]))
    assert saved.texts(IN_THE_MEMO) == LABELS
    assert saved.texts("//script | //link | //@src | //a[starts-with(@href, '/')]") == []


def test_a_file_that_cannot_be_read_is_named_beside_those_that_can(kites):
    page = kites.upload({"甲.docx": docx(paragraph("前書き"), paragraph("架空凧税法9条")), "乙.doc": b"old"})
    assert page.texts("//*[@class='place']") == ["第2段落"]
    assert "乙.doc：古い Word 形式" in page.text
    assert kites.upload({"乙.doc": b"old"}).status == 422


def test_no_citation_is_no_clean_bill(kites):
    assert "何も確認していません" in kites.post("/check", text="こんにちは").text
    assert kites.post("/check", text=" ").status == 400


def test_the_user_names_the_encoding(kites):
    files = {"一覧.csv": "根拠,架空凧税法9条".encode("cp932")}
    refused = kites.upload(files)
    assert "「文字コード」で Shift_JIS" in refused.text
    assert "UTF-16" in refused.texts("//details[@open]//select[@name='encoding']/option")
    assert (
        kites.upload(files, encoding="cp932", text="架空凧税法9条").texts("//*[@class='memo']//a/text()")
        == ["架空凧税法9条"] * 2
    )
    assert kites.upload(files, encoding="zlib").status == 400


def test_garbled_text_is_named(kites):
    assert "文字化けしている" in kites.post("/check", text="?????22?").text


def test_an_upload_never_reaches_the_disk(kites, monkeypatch):
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", lambda _: pytest.fail("spooled"))
    assert "古い Word 形式" in kites.upload({"大.doc": bytes(3 << 20)}).text


def test_a_long_check_runs_apart_and_shows_progress_before_its_report(kites, monkeypatch):
    monkeypatch.setattr(run, "_SHORT", 0)
    monkeypatch.setattr(check, "_SECONDS_BEFORE_STREAMING", 0)
    page = kites.post("/check", text=EXAMPLES.memo)
    assert page.texts("//*[@class='progress'][following-sibling::*[@class='report']]")
    assert page.texts(IN_THE_MEMO) == LABELS


def attached(page, label):
    (link,) = page.texts(f"//a[@download][contains(., '{label}')]/@href")
    return b64decode(link.partition(",")[2])


def test_a_word_file_comes_back_with_comments_and_an_appendix(kites):
    page = kites.upload({"メモ.docx": docx(*map(paragraph, EXAMPLES.memo.splitlines()))})
    said = [each.text for each in Document(BytesIO(attached(page, "コメント付き"))).comments]
    assert len(said) == 3
    assert "百五十円" in said[0]
    headings = [
        each.text
        for each in Document(BytesIO(attached(page, "別紙"))).paragraphs
        if "Head" in each.style.name
    ]
    assert headings[0] == "法律"
    assert len(headings) == len(set(headings))


def test_a_file_too_large_to_carry_is_asked_for_again(kites, monkeypatch):
    monkeypatch.setattr(run, "MOST_CARRIED_BYTES", 0)
    files = {"メモ.docx": docx(paragraph("架空凧税法999条"))}
    assert kites.upload(files).texts("//button[@name='save']/@value") == ["comments"]
    answer = kites.upload(files, save="comments")
    assert answer.headers["Content-Disposition"].startswith("attachment")
    assert len(Document(BytesIO(answer.body)).comments) == 1


def test_each_file_has_its_counts_and_one_cause_has_one_card(kites):
    files = {
        "甲.html": "<p>架空凧税法999条</p><p>架空凧税法第999条</p>".encode(),
        "乙.eml": "Content-Type: text/plain; charset=utf-8\n\n架空凧税法3条、架空凧税法999条".encode(),
    }
    page = kites.upload(files)
    assert page.texts("//*[@class='summary']/ul[1]/li[contains(@class, 'wrong')]/b") == ["2", "1"]
    assert page.texts("//*[@class='about']/a/@href") == ["#file0", "#card1", "#file1", "#card1"]
    assert page.texts("//article//h3/*[@class='count']") == ["3 か所"]


def test_a_table_is_shown_as_one(kites):
    page = kites.post("/check", text="前文\n\n| 項目 | 根拠 |\n|---|---|\n| 税率 | 架空凧税法3条 |\n\n後文")
    assert page.texts("//*[@class='memo']//th") == ["項目", "根拠"]
    assert page.texts("//*[@class='memo']//td/a/text()") == ["架空凧税法3条"]
    assert page.texts("//*[@class='memo']/text()") == ["前文", "後文"]


def test_a_card_shows_the_whole_row_and_the_law_that_it_implies(kites):
    page = kites.post(
        "/check", text="| 項目 | 法令 | 条 |\n|---|---|---|\n| 甲 | 架空凧税法 | 3 |\n| 乙 | 〃 | 99 |"
    )
    assert page.texts("//article//h3")[0].endswith("架空凧税法99条")
    assert page.texts("//article/*[@class='context']")[0].endswith("乙｜〃｜99")


def test_each_sheet_is_named(kites):
    page = kites.upload({"表.xlsx": xlsx({"甲": {"A1": "架空凧税法3条"}, "乙": {"A1": "架空凧税法9条"}})})
    assert page.texts("//*[@class='memo']/*[@class='part']") == ["甲", "乙"]


def test_a_clean_report_says_what_was_not_compared(kites):
    assert "照合していない記述は 0 件" in kites.post("/check", text="架空凧税法3条").text


def test_the_form_comes_back_as_it_was_sent(kites):
    fields = {"text": "架空凧税法3条", "for": "令和7年分", "since": "2021-06-01"}
    for page in (kites.post("/check", **fields), kites.post("/check", **fields, at="2025-01-01")):
        assert page.texts("//textarea") == ["架空凧税法3条"]
        assert page.texts("//input[@name='for' or @name='since']/@value") == ["令和7年分", "2021-06-01"]
    assert page.status == 400
    assert "令和7年分に適用される法令で確認" in kites.post("/check", **fields).text


def test_the_banner_names_the_day_that_was_checked(kites):
    page = kites.post("/check?at=2021-06-01", text="架空凧税法3条", at="2022-07-01")
    assert page.texts("//*[@class='as-of']//time/@datetime") == ["2022-07-01"]


def test_equal_dates_promise_no_later_amendments(kites):
    page = kites.post("/check", text="架空凧税法3条", at="2021-06-01", since="2021-06-01")
    assert "その後の改正は調べていません" in page.text


def test_a_changed_provision_shows_its_old_words(kites):
    page = kites.post("/check", text="架空凧税法3条1項", since="2021-06-01")
    assert "百円" in page.texts("//*[@class='amendment']/del")[0]


@pytest.mark.parametrize(
    ("text", "role", "title"),
    [("架空凧税法3条の2", "この規定のこと", "第3条第2項"), ("架空凧税法3条9項", "実際の条文（第", "第3条")],
)
def test_a_wrong_number_shows_the_likely_provision(kites, text, role, title):
    page = kites.post("/check", text=text)
    assert page.texts("//*[@class='role']")[0].startswith(role)
    assert title in page.texts("//*[@class='preview-title']")[0]
