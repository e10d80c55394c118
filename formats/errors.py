"""Why a file cannot be read, and what to do about it, for the command line and for the pages."""

from enum import StrEnum
from typing import NamedTuple

from formats.limits import MAX_CHARACTERS, MAX_FILE_BYTES, MAX_PAGES, MAX_UNPACKED_BYTES


class Cause(StrEnum):
    OLD_WORD = "old_word"
    OLD_EXCEL = "old_excel"
    UNSUPPORTED = "unsupported"
    SCAN = "scan"
    ENCRYPTED = "encrypted"
    BROKEN = "broken"
    WRONG_ENCODING = "wrong_encoding"
    NOT_TEXT = "not_text"
    TOO_LARGE = "too_large"
    TOO_LONG = "too_long"
    TOO_MANY_PAGES = "too_many_pages"
    UNPACKS_TOO_LARGE = "unpacks_too_large"
    OUT_OF_MEMORY = "out_of_memory"
    TIMEOUT = "timeout"


class _Explanation(NamedTuple):
    english: str  # follows the file's name
    japanese: str


_IN_PARTS = "ファイルを分けて確認してください。"
_MESSAGES = {
    Cause.OLD_WORD: _Explanation(
        "is in Word's old .doc format; open it in Word and save it as .docx",
        "古い Word 形式（.doc）は読めません。Word で開き、.docx で保存し直してください。",
    ),
    Cause.OLD_EXCEL: _Explanation(
        "is in Excel's old .xls format; open it in Excel and save it as .xlsx",
        "古い Excel 形式（.xls）は読めません。Excel で開き、.xlsx で保存し直してください。",
    ),
    Cause.UNSUPPORTED: _Explanation(
        "is in a format that cannot be read; save it as .docx, .xlsx, .pptx, .eml, .pdf or UTF-8 text",
        "この形式は読めません。.docx、.xlsx、.pptx、.eml、PDF または UTF-8 のテキストで保存し直してください。",
    ),
    Cause.SCAN: _Explanation(
        "is a scan or an image with no text to read; run OCR on it, or check the file that it was made from",
        "スキャンした画像などで、読める文字がありません。OCR をかけるか、元のファイルを確認してください。",
    ),
    Cause.ENCRYPTED: _Explanation(
        "is encrypted; open it with its password and save a copy without one",
        "パスワードで暗号化されています。パスワードを外して保存し直してください。",
    ),
    Cause.BROKEN: _Explanation(
        "is broken, or not what its name says; get a new copy, or open it and save it again",
        "ファイルが壊れているか、拡張子と中身が違います。入手し直すか、開いて保存し直してください。",
    ),
    Cause.WRONG_ENCODING: _Explanation(
        "is not text in that encoding; name its encoding, as in --encoding cp932, or save it as UTF-8",
        "文字コードが合いません。引用チェックの画面の「文字コード」で Shift_JIS などを選ぶか、UTF-8 で保存し直してください。",
    ),
    Cause.NOT_TEXT: _Explanation(
        "holds NUL characters, so it is not plain text; for UTF-16, add --encoding utf-16-le",
        "テキストファイルではないか、UTF-16 です。「文字コード」で UTF-16 を選ぶか、UTF-8 で保存し直してください。",
    ),
    Cause.TOO_LARGE: _Explanation(
        f"is larger than the limit of {MAX_FILE_BYTES >> 20} MiB; check it in parts",
        f"上限の {MAX_FILE_BYTES >> 20} MiB を超えています。{_IN_PARTS}",
    ),
    Cause.TOO_LONG: _Explanation(
        f"is longer than the limit of {MAX_CHARACTERS:,} characters; check it in parts",
        f"上限の {MAX_CHARACTERS:,} 文字を超えています。{_IN_PARTS}",
    ),
    Cause.TOO_MANY_PAGES: _Explanation(
        f"has more than the limit of {MAX_PAGES:,} pages; check it in parts",
        f"上限の {MAX_PAGES:,} ページを超えています。{_IN_PARTS}",
    ),
    Cause.UNPACKS_TOO_LARGE: _Explanation(
        f"is too large: it unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MiB; check it in parts",
        f"展開すると上限の {MAX_UNPACKED_BYTES >> 20} MiB を超えます。{_IN_PARTS}",
    ),
    Cause.OUT_OF_MEMORY: _Explanation(
        "is too large to read within the limit on memory; check it in parts",
        f"読み取りに必要なメモリが上限を超えました。{_IN_PARTS}",
    ),
    Cause.TIMEOUT: _Explanation(
        "took too long to read; save it again, or check it in parts",
        f"読み取りが時間内に終わりませんでした。保存し直すか、{_IN_PARTS}",
    ),
}


class UnreadableFile(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = detail  # in English, often a library's own words

    @property
    def english(self) -> str:
        problem, _, remedy = _MESSAGES[self.cause].english.partition("; ")
        return f"{problem} ({self.detail}); {remedy}" if self.detail else f"{problem}; {remedy}"

    @property
    def japanese(self) -> str:
        return _MESSAGES[self.cause].japanese
