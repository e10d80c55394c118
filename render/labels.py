"""Labels, dates and messages as the pages and the HTML report show them."""

from collections.abc import Iterator
from datetime import date

from markupsafe import Markup

from legal.text.dates import day_in_japan, era_date
from legal.text.messages import Command, IsoDay, Jargon, Message, SourceName
from research.provenance import NoticeKind

NOTICE_LABELS = {
    NoticeKind.OVERRIDDEN: "特例あり",
    NoticeKind.TRANSITIONAL: "経過措置",
    NoticeKind.SUSPENDED: "適用停止",
    NoticeKind.TEXT_OUTDATED: "改正が未反映",
    NoticeKind.PENDING: "改正予定",
    NoticeKind.EXPIRING: "期限あり",
    NoticeKind.EXPIRED: "期限切れ",
    NoticeKind.BASIS_CHANGED: "根拠の改正",
    NoticeKind.WITHDRAWN: "廃止",
    NoticeKind.APPEALED: "上訴あり",
    NoticeKind.REVERSED: "上級審で変更",
    NoticeKind.NOT_HELD: "未収録",
    NoticeKind.CHANGED: "改正あり",
    NoticeKind.CAUTION: "注意",
}
_PLAIN_WORDS = {
    Jargon.STORE: "収録データ",
    Jargon.THIS_STORE: "このシステム",
    Jargon.SINCE: "開始日",
    Jargon.UNTIL: "終了日",
    Jargon.CITE: "引用",
}


def dated(day: date | str) -> Markup:
    """A day or a timestamp, as 令和8年4月1日."""
    return Markup('<time datetime="{0}" title="{0}">{1}</time>').format(_as_day(day), era_date(_as_day(day)))


def _as_day(day: date | str) -> date:
    if isinstance(day, date):
        return day
    return day_in_japan(day) if "T" in day else date.fromisoformat(day)


def named(cite: str) -> str:
    """The text of a link to a cite. A document with no number or date is cited by its URL, which reads badly."""
    return "文書を開く" if "://" in cite else cite


def said(message: str, after: str = "") -> Markup:
    """A message for a page. `after` is its opening, if the page has already shown that."""
    return Markup().join(map(_as_html, _readers_parts(message, after)))


def plainly(message: str) -> str:
    """A message as a page words it, for a Word file."""
    return "".join(map(_as_words, _readers_parts(message)))


def _readers_parts(message: str, after: str = "") -> Iterator[str | date | Command]:
    parts = message.parts if isinstance(message, Message) else (message,)
    for before, part, following in zip((None, *parts), parts, (*parts[1:], None), strict=False):
        if isinstance(part, str):
            # The spaces around an ISO date or a Latin word are not wanted around its Japanese form.
            part = part.removeprefix(after) if before is None else part
            part = part.removeprefix(" ") if isinstance(before, date | IsoDay | Jargon) else part
            yield part.removesuffix(" ") if isinstance(following, date | IsoDay | Jargon) else part
        elif isinstance(part, IsoDay):
            yield _as_day(part.text)
        elif isinstance(part, Jargon):
            yield _PLAIN_WORDS[part]
        elif not isinstance(part, SourceName):
            yield part


def _as_html(part: str | date | Command) -> str:
    if isinstance(part, Command):
        return Markup("<code>{}</code>").format(part.line)
    return dated(part) if isinstance(part, date) else part


def _as_words(part: str | date | Command) -> str:
    if isinstance(part, Command):
        return part.line
    return era_date(part) if isinstance(part, date) else part
