"""Small PDFs for tests.

text_pdf("1ページ目", "2ページ目")
comparison_pdf([("1-1-1　<u>新しい</u>取扱い", "1-1-1　<u>古い</u>取扱い"), ("1-1-2　…", "（新設）")])
"""

import zlib

from cli.demo.pdf_drawing import LEADING, Sheet, assemble, comparison_pdf, pdf_of, wrap

__all__ = ["bomb_pdf", "comparison_pdf", "cut_pdf", "endless_pdf", "picture_pdf", "text_pdf"]


def text_sheet(text):
    sheet = Sheet(595, 842)
    for index, line in enumerate(wrap(text, 480)):
        sheet.write(60, 780 - index * LEADING, line)
    return sheet


def text_pdf(*pages):
    return pdf_of([text_sheet(text) for text in pages])


def picture(x, y, width, height):
    return f"q {width} 0 0 {height} {x} {y} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def picture_pdf():
    """A scan: one page with a picture and no text."""
    return pdf_of([Sheet(operators=[picture(20, 20, 800, 550)])])


def cut_pdf():
    whole = text_pdf("途中で切れた文書", "二ページ目")
    return whole[: len(whole) // 2]


def stream(content, entries=""):
    return f"<</Length {len(content)}{entries}>>\nstream\n{content}\nendstream"


def one_page(content, resources="", *more):
    """Objects in `more` are numbered from 5."""
    return assemble(
        [
            "<</Type/Catalog/Pages 2 0 R>>",
            "<</Type/Pages/Kids[3 0 R]/Count 1>>",
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<<{resources}>>>>",
            content,
            *more,
        ]
    )


def endless_pdf():
    """Its page's content is a reference to itself, which pdfminer follows for ever."""
    return one_page("4 0 R")


def bomb_pdf(mebibytes=2048):
    """A few kilobytes whose page's content expands to this size."""
    packer = zlib.compressobj()
    first, repeated = (packer.compress(b" " * 2**20) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    packed = zlib.compress(first + repeated * (mebibytes - 1))
    return one_page(stream(packed.decode("latin-1"), "/Filter[/FlateDecode/FlateDecode]"))
