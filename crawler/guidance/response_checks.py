"""Telling a real edit from a site's mistake. A notice, the wrong page and half a page all arrive as HTTP 200."""

import re
from dataclasses import dataclass, replace
from itertools import dropwhile

from crawler.guidance.page import Page, PageBlock, is_pdf
from legal.guidance.documents import wording_of
from legal.guidance.pdf_text import PdfState, PdfText
from store.site_files import SiteFile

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
_HIRAGANA = re.compile("[ぁ-ん]")
_SHORTEST_COMPARED = 100  # characters; one edit can replace most of a shorter text
_LAST_WORDS = 20  # characters
_PHRASE = 4  # characters; texts are compared by the phrases that they share
# The share of its phrases that an edit keeps. Neighbouring pages can share over half, but then differ in heading.
_KEPT_UNDER_SAME_HEADING = 0.1
_KEPT_UNDER_SIMILAR_HEADING = 0.5
_KEPT_UNDER_OTHER_HEADING = 0.8


@dataclass(frozen=True)
class Answer:
    """A page as fetched, and as parsed."""

    file: SiteFile
    page: Page

    @property
    def is_damaged(self) -> bool:
        return not self.page.blocks or is_cut(self.file.body) or is_garbled(self.page) or is_notice(self.page)


@dataclass(frozen=True)
class Fault:
    """A reason to doubt an answer, and what can overcome the doubt."""

    why: str
    yields_to_repeats: bool = True  # several crawls in a row that get the same answer
    yields_to_flag: bool = True  # --accept-doubted


_CUT_SHORT = Fault("it arrived cut short", yields_to_flag=False)
_REDIRECTED = Fault("it redirects to another page", yields_to_repeats=False)
_ANOTHER_TEXT = Fault("another text stands in place of its own")


def _final(why: str) -> Fault:
    """One that nothing overcomes."""
    return Fault(why, yields_to_repeats=False, yields_to_flag=False)


def all_words(page: Page) -> str:
    return _words_of(page.blocks)


def own_words(page: Page) -> str:
    """The text without the title, which a notice may leave in place."""
    return _words_of(_own_blocks(page))


def _own_blocks(page: Page) -> list[PageBlock]:
    return [block for block in page.blocks if block.heading != 1]


def _words_of(blocks: list[PageBlock]) -> str:
    return wording_of("".join(block.text for block in blocks))


def is_notice(page: Page) -> bool:
    """Whether it is worded as a maintenance notice. `possible_notice` finds those in other words."""
    words = all_words(page)
    if len(words) > _LONGEST_NOTICE or not _OUTAGE.search(words):
        return False
    is_terse = len(own_words(page)) <= _LONGEST_TERSE_NOTICE and not _links_pdf(page)
    return is_terse or bool(_APOLOGY.search(words))


def is_bare(page: Page) -> bool:
    """Whether it says so little that it could be a notice."""
    return _SHORTEST_BARE <= len(own_words(page)) <= _LONGEST_BARE and not _links_pdf(page)


def possible_notice(held: Page | None, page: Page) -> str | None:
    """The page's new words, if they could be a notice. They are one if several URLs give them."""
    if held:
        before, after = own_words(held), own_words(page)
        if before == after:
            return None
        known = {wording_of(block.text) for block in held.blocks}
        added = _words_of([block for block in _own_blocks(page) if wording_of(block.text) not in known])
        is_replaced = 2 * len(added) > len(after) and before not in after and _is_unrelated(before, added)
        if len(added) >= _SHORTEST_BARE and (is_replaced or _shrinking(before, after)):
            return re.sub(r"\d", "", added)  # a notice may give the time
    return own_words(page) if is_bare(page) else None


def _links_pdf(page: Page) -> bool:
    return any(is_pdf(link.url) for link in page.links)


def is_cut(body: bytes) -> bool:
    if body.startswith(b"%PDF"):
        return b"%%EOF" not in body[-2048:]
    lowered = body.lower()
    return b"<body" in lowered and b"</body" not in lowered and b"</html" not in lowered


def is_garbled(page: Page) -> bool:
    """Whether it was sent in another encoding than it declares."""
    words = all_words(page)
    return words.count("\ufffd") > max(1, len(words) // 100)


def is_list_of_links(page: Page) -> bool:
    linked = wording_of("".join(link.text for link in page.links if not is_pdf(link.url)))
    return 3 * len(linked) > len(all_words(page))


def page_fault(held: Answer | None, answer: Answer, *, was_redirected: bool = False) -> Fault | None:
    """What suggests that the answer is not the same document, or not all of it."""
    page = answer.page
    if not held:
        return _first_copy_fault(answer, was_redirected=was_redirected)
    if fault := _damage(held, answer):
        return fault
    before, after = own_words(held.page), own_words(page)
    if before == after:
        return None
    if fault := _breaking_off(held.page, after):
        return fault
    if _is_another_document(held.page, page):
        if was_redirected:
            return _REDIRECTED
        if is_list_of_links(page) and not is_list_of_links(held.page):
            return Fault("a list of links stands in place of its text", yields_to_repeats=False)
        return _ANOTHER_TEXT
    if is_bare(page) and _is_unrelated(before, after):
        return Fault("a few unrelated words stand in place of its text")
    if after.count("\ufffd") > before.count("\ufffd"):
        return Fault("some of its characters are garbled")
    return _shrinking(before, after)


def index_fault(held: Answer | None, answer: Answer, *, was_redirected: bool = False) -> Fault | None:
    """Repeats confirm no index: several sources may read it in one crawl, and it withdraws whatever it omits."""
    if not held:
        if is_cut(answer.file.body):
            return _CUT_SHORT
        return _REDIRECTED if was_redirected else None
    if fault := _damage(held, answer):
        return fault
    before, after = (list(dict.fromkeys(link.url for link in each.page.links)) for each in (held, answer))
    is_start = before[: len(after[:-1])] == after[:-1]  # the last link may be half of one
    if is_start and (lost := len(before) - len(after)) > _MOST_CLOSING_LINKS:
        if after and after[-1] not in before:
            return _final("it breaks off in a link")
        return Fault(
            f"it breaks off before its last {lost} links, or has dropped them", yields_to_repeats=False
        )
    has_other_links = 2 * len(set(before) & set(after)) < min(len(before), len(after))
    if has_other_links and _kept(all_words(held.page), all_words(answer.page)) < _KEPT_UNDER_OTHER_HEADING:
        return Fault("another page stands in place of the index", yields_to_repeats=False)
    return None


def lost_its_end(held: Page, page: Page) -> bool:
    """A site can close the tags of a page that it cut, so this may be an edit or an outage."""
    before, after = own_words(held), own_words(page)
    return before != after and before.startswith(after)


def similarity(one: Page, other: Page) -> float:
    """From 0 to 1, which is for the same phrases."""
    first, second = _phrases(all_words(one), _PHRASE), _phrases(all_words(other), _PHRASE)
    return len(first & second) / (len(first | second) or 1)


def _first_copy_fault(answer: Answer, *, was_redirected: bool) -> Fault | None:
    if is_cut(answer.file.body):  # or its author left the closing tags out
        return _CUT_SHORT
    if was_redirected and is_list_of_links(answer.page):
        return Fault("it redirects to a list of links", yields_to_repeats=False)
    return None


def _damage(held: Answer, answer: Answer) -> Fault | None:
    before, after = all_words(held.page), all_words(answer.page)
    if not answer.page.blocks or is_notice(answer.page):
        return _final("a notice stands in place of the page")
    # A wrong single-byte encoding decodes without error, but leaves no kana.
    lost_its_kana = 10 * len(_HIRAGANA.findall(before)) > len(before) and not _HIRAGANA.search(after)
    if (is_garbled(answer.page) and not is_garbled(held.page)) or (
        lost_its_kana and len(after) >= len(before)
    ):
        return _final("its text is garbled")
    if is_cut(answer.file.body):
        if not after.endswith(before[-_LAST_WORDS:]) or lost_its_end(held.page, answer.page):
            return _final(_CUT_SHORT.why)
        if not is_cut(held.file.body):
            return _CUT_SHORT
    return None


def _is_another_document(held: Page, page: Page) -> bool:
    before, after = own_words(held), own_words(page)
    old, new = wording_of(held.heading), wording_of(page.heading)
    if old == new:
        return len(before) >= _SHORTEST_COMPARED and _kept(before, after) < _KEPT_UNDER_SAME_HEADING
    is_similar = 3 * len(_phrases(old) & _phrases(new)) >= 2 * min(len(_phrases(old)), len(_phrases(new)))
    return _kept(before, after) < (_KEPT_UNDER_SIMILAR_HEADING if is_similar else _KEPT_UNDER_OTHER_HEADING)


def _kept(before: str, after: str) -> float:
    """The share of the earlier text's phrases that the later one has."""
    old = _phrases(before, _PHRASE)
    return len(old & _phrases(after, _PHRASE)) / len(old) if old else 1


def _breaking_off(held: Page, words: str) -> Fault | None:
    """If the words are the start of the held page, and lack more than its last sentence, note or clause."""
    why = "its text breaks off"
    whole = own_words(held)
    if not whole.startswith(words):
        return _final(why) if whole.startswith(_DEBRIS.sub("", words)) else None
    lost, unmatched, ends_in_heading = _own_blocks(held), len(words), False
    while lost and (length := len(wording_of(lost[0].text))) <= unmatched:
        unmatched -= length
        ends_in_heading = bool(lost.pop(0).heading)
    if unmatched and not words.endswith("。"):
        return _final(why)
    if unmatched:
        lacks_more = len(lost) > 1
    else:
        sections = any(block.heading for block in dropwhile(lambda block: block.heading, lost))
        lacks_more = ends_in_heading or sections or (len(lost) > _MOST_CLOSING_BLOCKS and not lost[0].heading)
    return Fault(why, yields_to_flag=False) if lacks_more else None


def pdf_fault(held: PdfText, pdf: PdfText, *, arrived_cut: bool = False) -> Fault | None:
    before, after = pdf_words(held), pdf_words(pdf)
    if arrived_cut:
        return replace(_CUT_SHORT, yields_to_repeats=before == after)
    if held.state is PdfState.READ and pdf.state is not PdfState.READ:
        return Fault(f"its text can no longer be read ({pdf.reason})")
    if len(before) >= _SHORTEST_COMPARED and _kept(before, after) < _KEPT_UNDER_SIMILAR_HEADING:
        return _shrinking(before, after) or _ANOTHER_TEXT
    return _shrinking(before, after)


def pdf_words(pdf: PdfText) -> str:
    return wording_of("".join(page.text for page in pdf.pages))


def _shrinking(before: str, after: str) -> Fault | None:
    if len(after) < len(before) * _SHRUNK_TO and len(before) - len(after) >= _SMALLEST_LOSS:
        return Fault(f"it shrank from {len(before)} characters to {len(after)}")
    return None


def _is_unrelated(before: str, after: str) -> bool:
    old, new = _phrases(before), _phrases(after)
    return len(old & new) * 5 < min(len(old), len(new))


def _phrases(words: str, length: int = 2) -> set[str]:
    return {words[start : start + length] for start in range(len(words) - length + 1)}
