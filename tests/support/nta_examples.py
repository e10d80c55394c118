"""A small 国税庁 and 審判所 of our own writing: the pages under tests/examples, and PDFs drawn for them."""

from pathlib import Path

from tests.support.pdfs import comparison_pdf, picture_pdf, text_pdf

EXAMPLES = Path(__file__).parents[1] / "examples" / "nta"
SOURCES = ("kaisei", "tsutatsu", "qa", "tax-answer", "jimu-unei", "bunshokaitou")
KFS_EXAMPLES = EXAMPLES.with_name("kfs")
KIHON = "/law/tsutatsu/kihon"
LETTER = f"{KIHON}/shohi/kaisei/230401/index.htm"
LETTER_PDF = f"{KIHON}/shohi/kaisei/230401/pdf/01.pdf"
CLAUSES = f"{KIHON}/shohi/01/01.htm"
INDEX = f"{KIHON}/shohi/kaisei/kaisei_a.htm"
SOSHO = "/about/organization/ntc/soshoshiryo/kazei"


def judgment_pdf(text):
    """A form feed ends a page."""
    return text_pdf(*text.strip().split("\f"))


def example_pages():
    pages = {
        f"/{path.relative_to(root).as_posix()}": path.read_bytes()
        for root in (EXAMPLES, KFS_EXAMPLES)
        for path in root.rglob("*.htm*")
    }
    for path in (EXAMPLES / SOSHO[1:]).rglob("*.txt"):
        pdf = path.relative_to(EXAMPLES).with_suffix(".pdf")
        pages[f"/{pdf.as_posix()}"] = judgment_pdf(path.read_text(encoding="utf-8"))
    changes = [
        ("1-1-1　凧には、<u>連凧</u>を含む。", "1-1-1　凧には、<u>角凧</u>を含む。"),
        ("<u>1-1-5　電飾を付けた凧も同様とする。</u>", "（新設）"),
    ]
    return pages | {
        f"{SOSHO}/2023/pdf/20004.pdf": picture_pdf(),
        LETTER_PDF: comparison_pdf(changes, "新旧対照表"),
        f"{KIHON}/hojin/kaisei/2206xx/pdf/01.pdf": text_pdf("はじめに", "竹ひごの評価損を認める。"),
        f"{KIHON}/hojin/kaisei/2206xx/pdf/02/01.pdf": picture_pdf(),
        f"{KIHON}/hojin/kaisei/020215/01/01.pdf": text_pdf("見本の合併の取扱い"),
        f"{KIHON}/hojin/kaisei/pdf/direct.pdf": text_pdf("正誤の一覧"),
        "/law/tsutatsu/kobetsu/chosyu/pdf/650108.pdf": text_pdf("独楽は、回っている間は差し押さえない。"),
        "/law/kokuji/pdf/0024.pdf": text_pdf("独楽町における期限は、一月末日とする。"),
        "/law/joho-zeikaishaku/hojin/220701/pdf/a.pdf": text_pdf("独楽の支給は給与とする趣旨である。"),
    }


def clause_page(*numbers, word="竹"):
    """A page of 消基通 with those clauses of 1-1, each long enough for its loss to be noticed."""
    clauses = "".join(
        f"<h2>（第{n}の凧）</h2><p><strong>1－1－{n}</strong>　第{n}の凧は、{word if n == 1 else '紙'}で作る。"
        f"{'凧の骨は、よく乾かしてから組むものとする。' * 4}</p>\n"
        for n in numbers
    )
    head = '<html><head><meta charset="utf-8"></head><body><div id="bodyArea"><h1>第1節　凧</h1>'
    return f"{head}{clauses}</div></body></html>".encode()


def page_saying(words):
    """As the site frames a page, with nothing but these words in it."""
    return f'<html><head><meta charset="utf-8"></head><body><div id="bodyArea"><p>{words}</p></div></body></html>'.encode()


def edit(site, path, old, new):
    """Changes the words of a page, in the page's own encoding."""
    page = site.pages[path]
    encoding = "cp932" if b"shift_jis" in page else "utf-8"
    assert old in page.decode(encoding)
    site.pages[path] = page.decode(encoding).replace(old, new).encode(encoding)
