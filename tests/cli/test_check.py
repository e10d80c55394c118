import io
import os
import shutil

import pytest
from docx import Document

from cli.demo.pdf_drawing import Sheet, pdf_of
from tests.support.client import houki
from tests.support.law_xml import article
from tests.support.office import docx, paragraph, xlsx
from tests.support.pdfs import picture, text_sheet

MEMO = "# メモ\r\n\r\n法法22②\r\nそして、法人税法第999条。\r\n"


@pytest.fixture
def check(filled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(data, *options):
        (tmp_path / "memo.md").write_bytes(data)
        return houki("check", "memo.md", *options)

    return run


@pytest.mark.parametrize(
    ("encoding", "options"), [("utf-8", ()), ("utf-8-sig", ()), ("cp932", ("--encoding", "cp932"))]
)
def test_each_citation_has_its_line_column_and_verdict(check, encoding, options):
    ran = check(MEMO.encode(encoding), *options)
    assert ran.status == 1
    assert ran.out.splitlines() == [
        "memo.md:4:5: not_found: 法人税法第999条 - 法人税法に第999条はありません",
        "memo.md:3:1: found: 法法22② - 法人税法 （所得の金額）",
        "    overridden: see 租税特別措置法第61条",
        "2 citations: 1 found, 1 not_found",
    ]


def test_at_and_json(check):
    assert check("法法127の2".encode()).status == 0
    ran = check("法法127の2".encode(), "--at", "2021-12-01", "--json")
    assert (ran.status, ran.json["summary"]["not_found"], ran.json["citations"][0]["line"]) == (1, 1, 1)


def test_standard_input(filled, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("法法34".encode())))
    assert houki("check", "-").out.startswith("<stdin>:1:1: found")


def test_an_empty_file_does_not_pass(check):
    assert check(b"").status == 1


@pytest.mark.parametrize(
    ("data", "why"),
    [(MEMO.encode("cp932"), "--encoding"), (b"a" * 2_000_001, "2,000,000"), (b"a\0", "NUL")],
    ids=range(3),
)
def test_a_file_that_cannot_be_read_says_why(check, data, why):
    ran = check(data)
    assert (ran.status, why in ran.err, ran.out) == (2, True, "")


def test_a_missing_store_is_no_verdict(check, filled):
    filled.unlink()
    ran = check(MEMO.encode())
    assert (ran.status, ran.out, "there is no store" in ran.err) == (1, "", True)


@pytest.fixture
def folder(filled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "a.docx": docx(paragraph("題"), paragraph("法法", "22②")),
        "b.doc": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        "sub/c.XLSX": xlsx({"調書": {"B3": "法法999"}}),
        "~$a.docx": b"lock",
        ".git/d.md": "法法998".encode(),
        "photo.heic": b"",
    }
    for name, data in files.items():
        path = tmp_path / "memos" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return "memos"


def test_a_folder_is_checked_past_a_file_that_cannot_be_read(folder):
    ran = houki("check", folder)
    assert ran.status == 1
    assert "b.doc is in Word's old .doc format; open it in Word and save it as .docx" in ran.err
    lines = [line for line in ran.out.replace("\\", "/").splitlines() if not line.startswith(" ")]
    assert lines == [
        "memos/sub/c.XLSX (調書!B3): not_found: 法法999 - 法人税法に第999条はありません",
        "memos/a.docx (paragraph 2): found: 法法22② - 法人税法 （所得の金額）",
        "2 citations in 2 files: 1 found, 1 not_found; 1 file could not be read; 1 file of other kinds skipped",
    ]


def test_several_files_as_json(folder):
    word, old, missing = houki("check", "memos/a.docx", "memos/b.doc", "no.md", "--json").json["files"]
    citation = word["citations"][0]
    assert (citation["paragraph"], citation["location"]) == (2, {"paragraph": 2})
    assert (old["cause"], missing["cause"]) == ("old_word", "unopenable")


def test_a_folder_with_no_documents_is_no_clean_bill(filled, tmp_path):
    (tmp_path / "empty").mkdir()
    ran = houki("check", tmp_path / "empty")
    assert (ran.status, "holds no .docx" in ran.err) == (2, True)


def test_a_scanned_page_is_no_clean_bill(check):
    data = pdf_of([text_sheet("法法34"), Sheet(operators=[picture(20, 20, 800, 550)])])
    ran = check(data, "--json")
    summary = ran.json["summary"]
    assert (ran.status, summary["all_found"], summary["unread_pages"]) == (1, False, [2])
    assert ran.json["citations"][0]["page"] == 1
    assert check(data).out.startswith("memo.md: unread: not checked: a scan with no text to read (page 2)")


def test_a_finding_is_printed_and_fails_the_check(check):
    data = "法法34\n\n二十万円未満の寄附金を除く（法法22②）。".encode()
    ran = check(data, "--only-problems")
    assert ran.status == 1
    assert ran.out.startswith(
        "memo.md: 1 claim: 0 confirmed, 1 contradicted, 0 not compared\n"
        "memo.md:3:1: figure: 法法22② - 「二十万円」は、法人税法第22条第2項では10万円です; write 「10万円」"
    )
    assert "法法34" not in ran.out
    assert ran.out.endswith("2 citations: 2 found; 1 finding\n")
    assert check(data, "--json").status == 1


def test_since_names_what_has_changed(check):
    ran = check("法法34、法法159".encode(), "--since", "令和5年1月1日", "--only-problems")
    assert (ran.status, "法法34" in ran.out, "    changed: " in ran.out) == (0, False, True)
    assert ran.out.endswith("2 citations: 2 found; 1 changed since 2023-01-01\n")


def test_the_html_report_has_every_file_and_never_replaces_a_document(folder, tmp_path):
    houki("check", folder, "--only-problems", "--html", "report.html")
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert [words in html for words in ("法法22②", "法法999", "古い Word 形式")] == [True] * 3
    ran = houki("check", "--html", "memos/a.docx", "memos/sub")
    assert (ran.status, "would overwrite" in ran.err) == (2, True)


def test_one_command_fetches_all_the_guidance_that_is_lacking(egov, build, tmp_path):
    egov.add("法人税法", article(1, "趣旨", "凧の税を定める。"))
    build("tax-laws")
    memo = tmp_path / "memo.md"
    memo.write_text("法基通9-2-9と、国税不服審判所平成23年1月25日裁決による。", encoding="utf-8")
    (note,) = [line for line in houki("check", str(memo)).out.splitlines() if line.startswith("note:")]
    assert note.endswith("houki crawl saiketsu tsutatsu` fetches what could not be checked")


@pytest.mark.parametrize(
    ("text", "line", "kinds"),
    [
        ("引用の無いメモ", "memo.md: no_citations", []),
        ("法法34、?????22?", "memo.md: unread: not checked: garbled text", ["lost_characters"]),
        ("Content-Transfer-Encoding: base64\n\n5rOV5rOVMjI=", "memo.md: unread", ["encoded"]),
    ],
)
def test_what_was_not_checked_never_passes(check, text, line, kinds):
    ran = check(text.encode(), "--only-problems")
    assert (ran.status, ran.out.startswith(line)) == (1, True)
    answer = check(text.encode(), "--json").json
    assert (answer["summary"]["ok"], [each["kind"] for each in answer.get("unread", [])]) == (False, kinds)


def test_a_file_with_no_citation_is_named_among_others(check, tmp_path):
    assert check("法法34".encode(), "--json").json["summary"]["ok"] is True
    (tmp_path / "empty.txt").write_text("引用なし", encoding="utf-8")
    for _ in range(2):  # the first run's report is not checked by the second
        ran = houki("check", ".", "--html", "report.html")
        assert ran.status == 1
        assert "1 citation in 2 files: 1 found; 1 file with no citation" in ran.out
    assert "引用のある文書に、指摘はありません" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_report_never_replaces_a_page_that_is_checked(check, tmp_path):
    for name in ("a.html", "b.html"):
        (tmp_path / name).write_text("<p>法法34</p>", encoding="utf-8")
    assert houki("check", "--html", "a.html", "b.html").status == 2
    assert houki("check", ".", "--html", "a.html").status == 2


@pytest.fixture
def memo(filled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "memo.docx"
    path.write_bytes(docx(paragraph("法法34①、法法22②、法法34①一、法人税法第999条")))
    return path


def test_comments_and_an_appendix_are_written_and_may_be_written_again(memo):
    for _ in range(2):
        assert houki("check", "memo.docx", "--comments", "out.docx", "--appendix", "別紙.docx").status == 1
    *_, comment = Document("out.docx").comments
    assert "法人税法に第999条はありません" in comment.text
    titles = [each.text for each in Document("別紙.docx").paragraphs if each.style.name == "Heading 2"]
    assert [each.partition("（")[0] for each in titles] == ["法人税法 第22条第2項", "法人税法 第34条第1項"]
    assert sorted(each.name for each in memo.parent.glob("*.docx")) == ["memo.docx", "out.docx", "別紙.docx"]


@pytest.mark.parametrize("option", ["--comments", "--appendix"])
@pytest.mark.parametrize("make", [None, os.symlink, os.link, shutil.copy])
def test_no_document_is_overwritten(memo, option, make):
    before = memo.read_bytes()
    if make:
        make("memo.docx", "other.docx")
    target = memo.with_name("other.docx") if make else memo
    ran = houki("check", "memo.docx", option, target)
    assert (ran.status, "would overwrite" in ran.err) == (2, True)
    assert memo.read_bytes() == target.read_bytes() == before


def test_comments_need_a_word_or_excel_file_and_a_name_of_its_kind(memo, check):
    assert "needs a .docx or .xlsx" in check("法法22".encode(), "--comments", "out.docx").err
    assert "ends in .docx" in houki("check", "memo.docx", "--comments", "out.xlsx").err
    assert "cannot write" in houki("check", "memo.docx", "--comments", "none/out.docx").err
    assert not list(memo.parent.glob("out.*"))


def test_the_period_is_named_at_the_top_and_in_the_json(check):
    assert check("法法22②".encode(), "--for", "R7年分").out.startswith(
        "memo.md: checked for 令和7年分, as given"
    )
    summary = check("法法22②".encode(), "--for", "2026年3月期", "--json").json["summary"]
    assert summary["period"] == "令和8年3月期"
    assert summary["claims"] == {"confirmed": 0, "contradicted": 0, "not_compared": 0}


def test_a_copy_that_cannot_be_made_leaves_no_file(memo):
    memo.write_bytes(docx(paragraph("法法999"), comments='<w:comment w:id="x"/>'))
    ran = houki("check", "memo.docx", "--comments", "out.docx")
    assert "cannot write out.docx: memo.docx is broken" in ran.err
    assert not memo.with_name("out.docx").exists()
