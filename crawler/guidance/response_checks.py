"""Telling a site's bad moment from a real change. A maintenance notice and half a page both arrive as 200."""

import re
from itertools import dropwhile

from crawler.guidance.page import Page, PageBlock
from legal.guidance.documents import wording_of
from legal.guidance.pdf_text import PdfState, PdfText

_OUTAGE = re.compile(
    r"メンテナンス|保守(?:作業|点検)|(?:システム|サーバー?)の?(?:障害|停止|更改|切替|入替|点検)"
    r"|アクセスが?集中|(?:大変|たいへん)混み合|(?:準備|工事|点検|調整)中です"
    r"|(?:サービス|公開|運用|閲覧|掲載)を?(?:一時的?に?)?(?:停止|休止)|一時的?に?(?:停止|休止)"
    r"|(?:ご利用|ご覧|閲覧|利用|表示)(?:いただけ|になれ|でき)ません|(?i:maintenance|unavailable)"
)
_APOLOGY = re.compile(
    r"ご迷惑|ご不便|しばらく|時間をお|申し訳|ただ(?:いま|今)|只今|現在、|(?:メンテナンス|作業|停止)中"
)
_DEBRIS = re.compile(r"(?:\ufffd|[<&][!-~]*)+$")  # half a character, a tag or an entity
_LONGEST_NOTICE = 600
_LONGEST_TERSE_NOTICE = 100
_LONGEST_BARE = 300
_SHORTEST_BARE = 8
_SHRUNK_TO = 0.65
_SMALLEST_LOSS = 80  # characters
_MOST_CLOSING_BLOCKS = 3  # that an editor is believed to have dropped
_MOST_CLOSING_LINKS = 5


def own_words(page: Page) -> str:
    """Without its title, which a notice may leave in place."""
    return _words_of(_own_blocks(page))


def _own_blocks(page: Page) -> list[PageBlock]:
    return [block for block in page.blocks if block.heading != 1]


def _words_of(blocks: list[PageBlock]) -> str:
    return wording_of("".join(block.text for block in blocks))


def is_notice(page: Page) -> bool:
    """By its words. A notice in other words is known by being the answer to several addresses."""
    words = _words_of(page.blocks)
    if len(words) > _LONGEST_NOTICE or not _OUTAGE.search(words):
        return False
    is_terse = len(own_words(page)) <= _LONGEST_TERSE_NOTICE and not _links_pdf(page)
    return is_terse or bool(_APOLOGY.search(words))


def is_bare(page: Page) -> bool:
    """Whether it says so little that it could be a notice."""
    return _SHORTEST_BARE <= len(own_words(page)) <= _LONGEST_BARE and not _links_pdf(page)


def possible_notice(held: Page | None, page: Page) -> str | None:
    """The words that make it a notice if other addresses give them too."""
    if held:
        before, after = own_words(held), own_words(page)
        if before == after:
            return None
        known = {wording_of(block.text) for block in held.blocks}
        added = _words_of([block for block in _own_blocks(page) if wording_of(block.text) not in known])
        is_replaced = 2 * len(added) > len(after) and before not in after and _is_unrelated(before, added)
        if len(added) >= _SHORTEST_BARE and (is_replaced or _shrinking(before, after)):
            return re.sub(r"\d", "", added)  # it may tell the time
    return own_words(page) if is_bare(page) else None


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
    if is_bare(page) and _is_unrelated(before, after):
        return "a few unrelated words stand in place of its text"
    if before != after and _breaks_off(held, after):
        return "its text breaks off"
    return _shrinking(before, after)


def _breaks_off(held: Page, words: str) -> bool:
    """Whether the words are the start of the page, and stop where no editor would.

    A site's template can close the tags of half a page. An editor drops a last sentence, note or clause.
    """
    whole = own_words(held)
    if not whole.startswith(words):
        return whole.startswith(_DEBRIS.sub("", words))
    lost, unmatched, ends_in_heading = _own_blocks(held), len(words), False
    while lost and (length := len(wording_of(lost[0].text))) <= unmatched:
        unmatched -= length
        ends_in_heading = bool(lost.pop(0).heading)
    if not lost:
        return False
    if unmatched:
        return not words.endswith("。") or len(lost) > 1
    if ends_in_heading or any(block.heading for block in dropwhile(lambda block: block.heading, lost)):
        return True
    return not lost[0].heading and len(lost) > _MOST_CLOSING_BLOCKS


def index_loss(held: Page, index: Page) -> str | None:
    """Entries leave an index one by one, and not as its whole end."""
    before, after = (list(dict.fromkeys(link.url for link in page.links)) for page in (held, index))
    is_start = before[: len(after[:-1])] == after[:-1]  # the last link may be half of one
    return "it breaks off" if is_start and len(before) - len(after) > _MOST_CLOSING_LINKS else None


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


def _is_unrelated(before: str, after: str) -> bool:
    old, new = _pairs(before), _pairs(after)
    return len(old & new) * 5 < min(len(old), len(new))


def _pairs(words: str) -> set[str]:
    return {words[start : start + 2] for start in range(len(words) - 1)}
