"""Text that no cleaning can mend. It cites nothing, and so would pass for a text with nothing wrong."""

import re
from collections.abc import Iterator

from legal.layout.unread import UnreadKind

_SIGNS = {
    UnreadKind.LOST_CHARACTERS: re.compile(
        r"\?{2}[0-9]|(?<![^\x00-\x7f])\?{3}(?![^\x00-\x7f])|\?{5}|\ufffd"
        r"|\x1b\$B"  # ISO-2022-JP, which is also valid UTF-8
        r"|(?:[ã-é][\x80-\xbf€-™ŒœŠšŸŽžƒˆ˜–-›]{2}){3}"  # UTF-8 read as a Western encoding
        r"|(?:[縺繧繝][^縺繧繝\n]{1,2}){3}"  # UTF-8 read as Shift_JIS
    ),
    # A private-use character after a number is most likely the circled number of a 項.
    UnreadKind.SYMBOL: re.compile(r"(?<=[\d条項第])[\ue000-\uf8ff]"),
    UnreadKind.ENCODED: re.compile(
        r"(?i:^Content-Transfer-Encoding: *(?:base64|quoted-printable))|=\?[-\w]{3,20}\?[BbQq]\?"
        r"|(?:^(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9+/]{60,}={0,2}\r?$)"
        r"|(?:=[89A-F][0-9A-F]){6}|(?:\\u[0-9a-fA-F]{4}){3}",
        re.MULTILINE,
    ),
    UnreadKind.MARKUP: re.compile(
        r"<!doctype html|<\?xml |</(?:html|body|table|t[dh]|div|p|li|h[1-6]|w:[a-z]+)>|^\{\\rtf1",
        re.IGNORECASE,
    ),
}


def unreadable_stretches(text: str) -> Iterator[tuple[UnreadKind, int]]:
    """Each kind that the text shows, with the offset where it first does."""
    for kind, sign in _SIGNS.items():
        if match := sign.search(text):
            yield kind, match.start()
