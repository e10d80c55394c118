"""What a document holds that was not read, and so was not checked."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from legal.layout.places import Place
from legal.text.patterns import compiled

_MOST_LISTED = 10


class UnreadKind(StrEnum):
    SCAN = "scan"  # a whole page
    PICTURE = "picture"
    SMALL_PICTURE = "small_picture"  # the size of a logo or a seal
    EMBEDDED = "embedded"  # another file, shown inside this one
    ATTACHMENT = "attachment"
    FORMULA = "formula"  # with no saved value
    NUMBERS = "numbers"  # the cells of a workbook past its limit
    SYMBOL = "symbol"  # a character that exists only in its font
    LOST_CHARACTERS = "lost_characters"
    ENCODED = "encoded"  # base64 or quoted-printable
    MARKUP = "markup"


# For each kind: what it is and what to do about it, in English and then in Japanese.
_WORDING = {
    UnreadKind.SCAN: (
        "a scan with no text to read",
        "run OCR on the file",
        "ページが画像で、文字を読めない",
        "OCR をかけてから確認してください。",
    ),
    UnreadKind.PICTURE: (
        "a picture",
        "read any words in it yourself",
        "画像の中の文字は読めない",
        "画像は目で確かめてください。",
    ),
    UnreadKind.SMALL_PICTURE: ("a small picture, such as a logo", "", "ロゴなどの小さな画像は読めない", ""),
    UnreadKind.EMBEDDED: (
        "an embedded file",
        "check that file on its own",
        "埋め込まれたファイルは読めない",
        "元のファイルを別に確認してください。",
    ),
    UnreadKind.ATTACHMENT: (
        "an attachment",
        "save it and check it on its own",
        "添付ファイルは読まない",
        "保存してから別に確認してください。",
    ),
    UnreadKind.FORMULA: (
        "a formula with no saved value",
        "open the file in Excel and save it",
        "数式に計算結果が保存されていない",
        "Excel で開き、保存し直してください。",
    ),
    UnreadKind.NUMBERS: (
        "cells that hold only a number, from here on",
        "",
        "数値だけのセルが多く、ここから先は読まない",
        "",
    ),
    UnreadKind.SYMBOL: (
        "a symbol that exists only in its font",
        "type it as an ordinary character",
        "外字や記号フォントの文字は読めない",
        "通常の文字で入力し直してください。",
    ),
    UnreadKind.LOST_CHARACTERS: (
        "garbled text, such as ???",
        "name the file itself instead of piping it, and give its --encoding",
        "文字化けしている（??? など）",
        "元のファイルを、正しい文字コードで確認してください。",
    ),
    UnreadKind.ENCODED: (
        "text encoded as base64 or quoted-printable",
        "save the mail as an .eml file and check that",
        "base64 などで符号化されている",
        "メールなら .eml ファイルとして確認するか、表示された本文を貼り付けてください。",
    ),
    UnreadKind.MARKUP: (
        "markup, whose tags can split a citation",
        "save it as an .html file and check that",
        "HTML などのタグが引用を分断しうる",
        ".html ファイルとして確認するか、表示された本文を貼り付けてください。",
    ),
}


@dataclass(frozen=True)
class UnreadPart:
    kind: UnreadKind
    place: Place = field(default_factory=Place)
    name: str = ""  # of an attachment or an embedded file

    @property
    def may_hide_text(self) -> bool:
        """Whether it keeps a check from passing. Otherwise every letterhead would fail."""
        return self.kind not in (UnreadKind.SMALL_PICTURE, UnreadKind.NUMBERS)


@dataclass(frozen=True)
class UnreadNote:
    """One message for all the unread parts of one kind."""

    kind: UnreadKind
    parts: tuple[UnreadPart, ...]

    @property
    def may_hide_text(self) -> bool:
        return self.parts[0].may_hide_text

    @property
    def english(self) -> str:
        what, remedy, _, _ = _WORDING[self.kind]
        places = _listed((each.name or each.place.english for each in self.parts), "; ")
        return f"not checked: {what}" + (f" ({places})" if places else "") + (f"; {remedy}" if remedy else "")

    @property
    def japanese(self) -> str:
        _, _, why, remedy = _WORDING[self.kind]
        places = _listed((each.name or each.place.japanese for each in self.parts), "／")
        return f"{why}ため、確認していません" + (f"（{places}）" if places else "") + f"。{remedy}"


def unread_notes(parts: Iterable[UnreadPart]) -> list[UnreadNote]:
    by_kind: dict[UnreadKind, list[UnreadPart]] = {}
    for part in parts:
        by_kind.setdefault(part.kind, []).append(part)
    return [UnreadNote(kind, tuple(each)) for kind, each in by_kind.items()]


def _listed(places: Iterable[str], separator: str) -> str:
    distinct = list(dict.fromkeys(filter(None, places)))
    rest = len(distinct) - _MOST_LISTED
    return separator.join(distinct[:_MOST_LISTED]) + (f" … +{rest}" if rest > 0 else "")


_GARBLED = {
    UnreadKind.LOST_CHARACTERS: compiled(
        r"\?{2}[0-9]|(?<![^\x00-\x7f])\?{3}(?![^\x00-\x7f])|\?{5}|\ufffd"
        r"|\x1b\$B"  # ISO-2022-JP, which is also valid UTF-8
        r"|(?:[ã-é][\x80-\xbf€-™ŒœŠšŸŽžƒˆ˜–-›]{2}){3}"  # UTF-8 read as a Western encoding
        r"|(?:[縺繧繝][^縺繧繝\n]{1,2}){3}"  # UTF-8 read as Shift_JIS
    ),
    # A private-use character after a number is most likely the circled number of a 項.
    UnreadKind.SYMBOL: compiled(r"(?<=[\d条項第])[\ue000-\uf8ff]"),
    UnreadKind.ENCODED: compiled(
        r"(?i:^Content-Transfer-Encoding: *(?:base64|quoted-printable))|=\?[-\w]{3,20}\?[BbQq]\?"
        r"|(?:^(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9+/]{60,}={0,2}\r?$)"
        r"|(?:=[89A-F][0-9A-F]){6}|(?:\\u[0-9a-fA-F]{4}){3}",
        re.MULTILINE,
    ),
    UnreadKind.MARKUP: compiled(
        r"<!doctype html|<\?xml |</(?:html|body|table|t[dh]|div|p|li|h[1-6]|w:[a-z]+)>|^\{\\rtf1",
        re.IGNORECASE,
    ),
}


def garbled_parts(text: str) -> Iterator[tuple[UnreadKind, int]]:
    """Each kind that the text shows, and where it first does. Such text cites nothing, and would pass a check."""
    for kind, sign in _GARBLED.items():
        if match := sign.search(text):
            yield kind, match.start()
