"""Telling a site's bad moment from a real change. A maintenance notice and half a page both arrive as 200."""

import re

from crawler.guidance.page import Page
from legal.guidance import wording_of
from legal.pdf_text import PdfState, PdfText

_OUTAGE = re.compile(
    r"メンテナンス|保守(?:作業|点検)|システム(?:の)?(?:障害|停止|更改|切替)|アクセスが?集中|(?:大変|たいへん)混み合"
    r"|(?:サービス|公開|運用|閲覧|掲載)を?(?:一時的?に?)?(?:停止|休止)|一時的?に?(?:停止|休止)"
    r"|(?:ご利用|ご覧|閲覧|利用|表示)(?:いただけ|になれ|でき)ません|(?i:maintenance|unavailable)"
)
_APOLOGY = re.compile(
    r"ご迷惑|ご不便|しばらく|時間をお|申し訳|ただ(?:いま|今)|只今|現在、|(?:メンテナンス|作業|停止)中"
)
_LONGEST_NOTICE = 600
_LONGEST_TERSE_NOTICE = 100
_LONGEST_BARE = 300
_SHORTEST_BARE = 8
_SHRUNK_TO = 0.65
_SMALLEST_LOSS = 80  # characters


def own_words(page: Page) -> str:
    """Without its title, which a notice may leave in place."""
    return wording_of("".join(block.text for block in page.blocks if block.heading != 1))


def is_notice(page: Page) -> bool:
    """By its words. A notice in other words is known by being the answer to several addresses."""
    words = wording_of("".join(block.text for block in page.blocks))
    if len(words) > _LONGEST_NOTICE or not _OUTAGE.search(words):
        return False
    is_terse = len(own_words(page)) <= _LONGEST_TERSE_NOTICE and not _links_pdf(page)
    return is_terse or bool(_APOLOGY.search(words))


def is_bare(page: Page) -> bool:
    """Whether it says so little that it could be a notice."""
    return _SHORTEST_BARE <= len(own_words(page)) <= _LONGEST_BARE and not _links_pdf(page)


def _links_pdf(page: Page) -> bool:
    return any(link.url.lower().endswith(".pdf") for link in page.links)


def is_cut(body: bytes) -> bool:
    if body.startswith(b"%PDF"):
        return b"%%EOF" not in body[-2048:]
    lowered = body.lower()
    return b"<body" in lowered and b"</body" not in lowered and b"</html" not in lowered


def page_loss(held: Page, page: Page) -> str | None:
    """What makes the new page look like less than the one held."""
    before, after = own_words(held), own_words(page)
    if is_bare(page) and len(_pairs(before) & _pairs(after)) * 5 < min(
        len(_pairs(before)), len(_pairs(after))
    ):
        return "a few unrelated words stand in place of its text"
    return _shrinking(before, after)


def pdf_loss(held: PdfText, pdf: PdfText) -> str | None:
    if held.state is PdfState.READ and pdf.state is not PdfState.READ:
        return f"its text can no longer be read ({pdf.reason})"
    return _shrinking(pdf_words(held), pdf_words(pdf))


def pdf_words(pdf: PdfText) -> str:
    return wording_of("".join(page.text for page in pdf.pages))


def _shrinking(before: str, after: str) -> str | None:
    if len(after) < len(before) * _SHRUNK_TO and len(before) - len(after) >= _SMALLEST_LOSS:
        return f"it shrank from {len(before)} characters to {len(after)}"
    return None


def _pairs(words: str) -> set[str]:
    return {words[start : start + 2] for start in range(len(words) - 1)}
