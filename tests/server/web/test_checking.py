import tempfile
from base64 import b64decode

import pytest

from cli.demo.site import EXAMPLES
from server.web.checking import run
from server.web.pages import check
from tests.support.office import docx, paragraph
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
    assert "「文字コード」で Shift_JIS" in kites.upload(files).text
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
