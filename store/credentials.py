"""Keeping user names and passwords out of messages."""

import re

from legal.text.patterns import compiled

# People leave `/`, `@`, quotes and spaces unescaped in a password, so it runs to the last `@` before the next URL.
_IN_URL = compiled(r"://(?:[^/\s:]*:(?:(?!://).)*|[^/\s]*)@")
_IN_HEADER = compiled(r"(Authorization\W{1,8}(?:b\W)?Basic) [\w+/=]+", re.IGNORECASE)


def without_credentials(text: str) -> str:
    return _IN_HEADER.sub(r"\1 ***", _IN_URL.sub("://***@", text))
