"""Files that a real office suite wrote."""

import shutil
import subprocess

import pytest

from formats.errors import Cause, UnreadableFile
from formats.files import FileReader
from legal.cleaning import clean

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")

PROSE = (
    "役員の給与については、法人税法第34条第1項第2号及び法人税基本通達9-2-13によって判断することになる。" * 70
)
_URN = "urn:oasis:names:tc:opendocument:xmlns"
MEMO = f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="{_URN}:office:1.0" xmlns:text="{_URN}:text:1.0" xmlns:table="{_URN}:table:1.0"
 xmlns:style="{_URN}:style:1.0" xmlns:draw="{_URN}:drawing:1.0" xmlns:svg="{_URN}:svg-compatible:1.0"
 xmlns:dc="http://purl.org/dc/elements/1.1/" office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles><style:page-layout style:name="A4"/></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="A4">
<style:header><text:p>検討メモ</text:p></style:header>
<style:footer><text:p><text:page-number/></text:p></style:footer></style:master-page></office:master-styles>
<office:body><office:text>
<text:tracked-changes><text:changed-region text:id="gone"><text:deletion>
<office:change-info><dc:creator>a</dc:creator><dc:date>2026-01-01T00:00:00</dc:date></office:change-info>
<text:p>99</text:p></text:deletion></text:changed-region></text:tracked-changes>
<text:p><text:ruby><text:ruby-base>民法</text:ruby-base><text:ruby-text>みんぽう</text:ruby-text></text:ruby>第7<text:change
 text:change-id="gone"/>09条による。</text:p>
<table:table><table:table-column table:number-columns-repeated="2"/><table:table-row>
<table:table-cell><text:p>法法22</text:p></table:table-cell><table:table-cell><text:p>②</text:p></table:table-cell>
</table:table-row></table:table>
<text:p>{PROSE}</text:p>
<text:p>所法36<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>
<text:note-body><text:p>消法30</text:p></text:note-body></text:note><draw:frame text:anchor-type="paragraph"
 svg:width="4cm" svg:x="10cm" svg:y="1cm"><draw:text-box><text:p>相法22</text:p></draw:text-box></draw:frame></text:p>
</office:text></office:body></office:document>"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libreoffice")
    (folder / "memo.fodt").write_text(MEMO, encoding="utf-8")
    (folder / "list.csv").write_text('根拠,"民法7\n15条"\n', encoding="utf-8")

    def saved_as(source, target, *options):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", *options, "--convert-to", target, source]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        path = (folder / source).with_suffix(f".{target.partition(':')[0]}")
        return reader.read(path.name, path.read_bytes())

    with FileReader() as reader:
        yield saved_as


def test_word(read):
    file = read("memo.fodt", "docx")
    assert clean(file.text).text.split("\n")[:8] == [
        "民法第709条による。",
        "法法22",
        "②",
        PROSE,
        "所法36",
        "相法22",
        "消法30",
        "検討メモ",
    ]
    places = [file.place_of(file.text.index(words)).english for words in ("②", "相法", "消法", "検討メモ")]
    assert places == ["table 1, row 1, column 2", "paragraph 3, text box", "footnote 1", "header"]


def test_pdf_runs_on_over_lines_and_pages(read):
    file = read("memo.fodt", "pdf")
    text = clean(file.text).text
    assert file.place_of(file.text.index("所法")).page > 1
    assert PROSE in text.replace("\n", "")
    assert text.count("法人税法第34条第1項第2号及び法人税基本通達9-2-13") == 70
    assert text.startswith("民法第709条による。")
    assert "所法36\n" in text


def test_pdf_with_a_password(read):
    options = '{"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"a"}}'
    with pytest.raises(UnreadableFile) as raised:
        read("memo.fodt", f"pdf:writer_pdf_Export:{options}")
    assert raised.value.cause is Cause.ENCRYPTED


def test_excel(read):
    file = read("list.csv", "xlsx", "--infilter=CSV:44,34,76")
    assert (clean(file.text).text, file.place_of(file.text.index("民法")).english) == (
        "根拠\n民法715条\nPage",  # LibreOffice gives each sheet a footer
        "list!B1",
    )
