"""Comparing the caption written after a citation with a provision's own."""

import re

from legal.search_text import fold

_NOT_TELLING = re.compile("[ ぁ-ゖ等]|及|又|並")
_SHORTEST = 2


def caption_key(caption: str) -> str:
    return _NOT_TELLING.sub("", fold(caption))


def is_abridged(written: str, actual: str) -> bool:
    """Whether `written` is the caption, a part of it, or it with words left out or added."""
    short, long = sorted((caption_key(written), caption_key(actual)), key=len)
    rest = iter(long)
    return len(short) >= min(_SHORTEST, len(long)) and all(character in rest for character in short)


def owner_of(written: str, actual: str, others: dict[str, str]) -> str | None:
    """The provision among `others` whose caption was written in place of `actual`."""
    key, own = caption_key(written), caption_key(actual)
    rest = iter(own)
    if len(key) < _SHORTEST or all(character in rest for character in key):
        return None
    keys = {name: caption_key(caption) for name, caption in others.items()}
    exact = [name for name, other in keys.items() if other == key]
    return next(
        iter(
            exact
            or [
                name
                for name, other in keys.items()
                if len(key) >= 4 and key in other and not (own and own in key)
            ]
        ),
        None,
    )
