"""The measures that some words name, which place a claim that cites nothing."""

from functools import cache

from legal.text.patterns import compiled
from legal.topics import Topic, topics

_MOST = 3
_NOT_OF_A_NAME = compiled("[ぁ-んー・\\s]")
_LEAST_PIECE = 2


def measures_in(words: str) -> list[Topic]:
    """The most fully named first. A name may come in two pieces: 欠損金は…繰り越せる is 繰越欠損金."""
    key = _key(words)
    pairs = dict.fromkeys(key[at : at + _LEAST_PIECE] for at in range(len(key)))
    names = [each for pair in pairs for each in _by_opening().get(pair, ())]
    whole = [(name, topic) for name, topic in names if name in key]
    # 地方法人税 does not name 法人税.
    whole = [
        (name, topic)
        for name, topic in whole
        if not any(
            name != other and key.count(name) == other.count(name) * key.count(other) for other, _ in whole
        )
    ]
    pieced = [(name, topic) for name, topic in names if name not in key and _is_in_pieces(name, key)]
    ranked = (each for group in (whole, pieced) for each in sorted(group, key=lambda each: -len(each[0])))
    return list(dict.fromkeys(topic for _, topic in ranked))[:_MOST]


def _is_in_pieces(name: str, key: str) -> bool:
    cuts = range(_LEAST_PIECE, len(name) - _LEAST_PIECE + 1)
    return any(name[:cut] in key and name[cut:] in key for cut in cuts)


def _key(words: str) -> str:
    return _NOT_OF_A_NAME.sub("", words)


@cache
def _by_opening() -> dict[str, list[tuple[str, Topic]]]:
    index: dict[str, list[tuple[str, Topic]]] = {}
    for topic in topics():
        for key in map(_key, (topic.name, *topic.names)):
            if len(key) > _LEAST_PIECE:
                index.setdefault(key[:_LEAST_PIECE], []).append((key, topic))
    return index
