"""What `research` says, in the words of people who use no terminal."""

import re
from datetime import date

from markupsafe import Markup, escape

from legal.text.dates import day_in_japan, era_date, parse_day
from research.notices import NoticeKind

NOTICE_LABELS = {
    NoticeKind.OVERRIDDEN: "特例あり",
    NoticeKind.PENDING: "改正予定",
    NoticeKind.EXPIRING: "期限あり",
    NoticeKind.EXPIRED: "期限切れ",
    NoticeKind.BASIS_CHANGED: "根拠の改正",
    NoticeKind.WITHDRAWN: "廃止",
    NoticeKind.NOT_HELD: "未収録",
    NoticeKind.CHANGED: "改正あり",
    NoticeKind.CAUTION: "注意",
}
_PLAIN_WORDS = {
    "ローカル DB": "収録データ",
    "この DB": "このシステム",
    "DB": "収録データ",
    "since": "開始日",
    "until": "終了日",
    "cite": "引用",
}
_PARTS = re.compile(
    r"`(?P<command>[^`]+)`"
    r"|(?P<url>https?://[!-~]+)"
    r"| ?(?<![\d-])(?P<day>\d{4}-\d\d-\d\d)(?![\d-])(?:T[\d:.+Z-]+)? ?"
    rf"| ?(?<![A-Za-z_])(?P<jargon>{'|'.join(_PLAIN_WORDS)})(?![A-Za-z_]) ?"
    r"|(?P<source>（[a-z-]+）)",  # its name on the command line
    re.ASCII,
)


def dated(day: date | str) -> Markup:
    """A day or a timestamp, as 令和8年4月1日."""
    if isinstance(day, str):
        day = day_in_japan(day) if "T" in day else date.fromisoformat(day)
    return Markup('<time datetime="{0}" title="{0}">{1}</time>').format(day, era_date(day))


def named(cite: str) -> str:
    """A document with no number or date of its own is cited by its URL."""
    return "文書を開く" if "://" in cite else cite


def said(message: str) -> Markup:
    parts: list[str] = []
    position = 0
    for match in _PARTS.finditer(message):
        parts += [message[position : match.start()], _reworded(match)]
        position = match.end()
    return Markup().join([*parts, message[position:]])


def _reworded(match: re.Match[str]) -> Markup:
    if match["command"]:
        return Markup("<code>{}</code>").format(match["command"])
    if match["day"] and (day := parse_day(match["day"])):
        return dated(day)
    if match["jargon"]:
        return escape(_PLAIN_WORDS[match["jargon"]])
    return Markup() if match["source"] else escape(match[0])
