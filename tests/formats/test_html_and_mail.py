from email.message import EmailMessage

import pytest

from formats.errors import Cause, UnreadableFile
from formats.files import FileReader


@pytest.fixture(scope="module")
def read():
    with FileReader() as reader:
        yield reader.read


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("<p>&#27861;&#x6CD5;<b>2</b>\n  2<sup>1</sup></p><p>3</p>", "法法22\n3\n"),
        ("第<del>2</del><span style='text-decoration: line-through'>4</span>3条", "第3条\n"),
        (
            "<ruby>民法<rp>(<rt>みんぽう<rp>)</ruby>1条<script>法法9</script><p hidden>法法8<!-- 法法7 -->",
            "民法1条\n",
        ),
        ("<ol start=3><li><p>一<li>二</ol>", "3.　一\n4.　二\n"),
        ("<table>外<tr><td>法法22<td>3</table>", "外\n法法22\n3\n"),
        ("<html><body>一</body></html><p>二", "一\n二\n"),
        ("<?xml version='1.0' encoding='utf-8'?><p>一</p>", "一\n"),
        ("", ""),
    ],
)
def test_a_page_reads_as_a_browser_shows_it(read, markup, shown):
    assert read("a.html", markup.encode()).shown == shown


def test_a_page_has_blocks_in_the_encoding_that_it_declares(read):
    markup = (
        '<meta charset="Shift_JIS"><h2>交際費</h2><blockquote>引用</blockquote><img src=a.png>'
        "<table><tr><th>項目<th>根拠<tr><td>限度額<td>措法61の4②</table><img src=a.png width=80 height=30>"
    )
    document = read("a.htm", markup.encode("cp932"))
    context = document.context_at(document.shown.index("②"))
    assert [each.kind for each in document.blocks] == ["heading", "quotation", "table"]
    assert (context.column_titles[0].text.text, context.place.english) == ("根拠", "table 1, row 2, column 2")
    assert [each.kind for each in document.unread] == ["picture", "small_picture"]


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
def test_a_mail_is_read_once_and_its_attachments_are_named(read, transfer):
    forwarded, mail = EmailMessage(), EmailMessage()
    forwarded.set_content("所法36", cte=transfer)
    mail["Subject"] = "法法34について"
    mail.set_content("法法22", cte=transfer)
    mail.add_alternative("<p>法法22</p>", subtype="html", cte=transfer)
    mail.add_attachment(b"%PDF-", "application", "pdf", filename="意見書.pdf")
    mail.add_attachment(forwarded)
    document = read("a.eml", mail.as_bytes())
    assert document.shown.split() == ["法法34について", "法法22", "所法36"]
    assert [(each.kind, each.name) for each in document.unread] == [("attachment", "意見書.pdf")]


@pytest.mark.parametrize(
    ("charset", "body"),
    [("ISO-2022-JP", b'\x1b$BK!K!\x1b(B22\x1b$B-"\x1b(B'), ("Shift_JIS", "法法22②".encode("cp932"))],
)
def test_a_mail_from_windows_keeps_its_circled_numbers(read, charset, body):
    assert (
        read("a.eml", f"Content-Type: text/plain; charset={charset}\n\n".encode() + body).shown == "法法22②\n"
    )


def test_a_damaged_mail_is_refused(read):
    with pytest.raises(UnreadableFile) as raised:
        read("a.eml", b"Content-Transfer-Encoding: base64\n\n5rOV5")
    assert raised.value.cause is Cause.BROKEN


def test_a_quoted_reply_is_no_quotation_of_law(read):
    mail = EmailMessage()
    mail.set_content("法法22のとおり。\n\n> 益金の額とは何か。\n")
    assert [each.kind for each in read("a.eml", mail.as_bytes()).blocks] == ["text", "text"]
