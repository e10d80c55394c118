"""The cues that two figures play one role, whatever their values. `weights.py` weighs them.

No cue may look at the value of the figure under review, or at 以下 against 未満: those are what is being checked.
"""

import re
from functools import lru_cache
from math import log1p, sqrt
from weakref import WeakKeyDictionary

from legal.findings.flanks import terms_in
from legal.findings.statements import Bound, Statement
from legal.findings.voices import signs_of
from legal.findings.weights import Cues, rarity
from legal.text.patterns import ERA, compiled

# How a sentence uses a figure, which may be ◆. A writer's 上限 is a statute's 超える場合には, so both get every frame.
_FRAMES = {
    "cap": "(?:限度|上限|最高|最大|最長)[^、。]{0,8}、?年?◆|◆[^、。]{0,6}(?:限度|上限)|超える(?:場合|とき)[にはも、]+◆",
    "floor": "(?:最低|下限|少なくとも)[^、。]{0,8}、?◆|(?:満たない|未満である)(?:場合|とき)[には、]+◆",
    "test in an aside": "（[^（）]*◆[^、。）]{0,10}(?:場合|とき)",
    "test": "◆[^、。]{0,12}(?:場合|とき|なら|であること|もの|者|人|方)",
    "part": "◆[^、。]{0,6}部分",
    "factor": "◆[^、。]{0,6}(?:乗じ|相当する|相当額|掛け)|× ?◆|◆ ?×",
    "rate": "(?:税率|割合|率)[^、。]{0,4}、?年?◆|◆の(?:税率|割合)",
    "deduction": "◆[^、。]{0,6}(?:控除|差し引)|控除額?[はが:]、?◆",
    "addition": "◆[^、。]{0,12}(?:加算|加え|上乗|合計)|[+＋] ?◆",
    "lapse of time": "◆[^、。]{0,3}(?:経過|経つ|過ぎ)",
    "looking back": "(?:前|過去)◆|◆[^、。]{0,3}前",
    "counted from": "(?:から|以後|後)(?:起算して)?◆",
    "per": "◆(?:当た|あた|につき|ごと|分)",
    "so much for each": "(?:当たり|あたり|につき|年|月額?)◆",
    "rounding": "◆[^、。]{0,8}(?:端数|切り?[捨上])|端数[^。]{0,24}◆",
    "replaced words": "◆[^「」]*」とあ[るり]",
    "new words": "とあるのは、?「[^「」]*◆",
    "excluded": "◆[^、。]{0,24}(?:除[かきく]|適用しない|できません|対象外)",
    "outcome": "◆(?:とする|とし|です|である|とな|とされ|[。）]|$)",
    "subject": "[はが]、?年?◆",
    "value of a row": "[:　 ]◆",
    "opening": "^[^一-鿿]{0,4}◆",
    "band": "(?:超|を超え|以上)(?:から|[~〜～ 、])?◆|◆(?:超|を超え|以上)(?:から|[~〜～ 、])?[0-9一-九十百千]",
    "about": "(?:おおむね|概ね|約)◆",
}
_PATTERNS = {name: compiled(pattern) for name, pattern in _FRAMES.items()}
_EXAMPLE = compiled("具体例|計算例|設例|【例|（例|例[0-9１-９：:]|照会要旨")
_TIME_TOLD = compiled(f"{ERA}[^、。]{{1,12}}(?:以前|前|まで)")
# The least nearness of a term in each zone.
_BEFORE = (("just before", 0.7), ("before", 0.35), ("far before", 0.0))
_AFTER = (("just after", 0.65), ("after", 0.0))
_NEAR = ("just before", "before", "just after")


class FigureRole:
    """What stands around one figure, read once."""

    def __init__(self, statement: Statement) -> None:
        self.zones = dict.fromkeys(terms_in(statement.preceding), "preceding")
        self.zones |= dict.fromkeys(statement.topic_terms, "topic")
        nearest: dict[str, float] = {}
        for side, zones in zip(statement.sides, (_BEFORE, _AFTER), strict=True):
            for term, nearness in side.terms.items():
                if nearness > nearest.get(term, 0):
                    nearest[term] = nearness
                    self.zones[term] = next(zone for zone, least in zones if nearness >= least)
        self.weighed = [(term, zone, rarity(term)) for term, zone in self.zones.items()]
        self.totals: dict[str, float] = {}
        for _, zone, weight in self.weighed:
            self.totals[zone] = self.totals.get(zone, 0) + weight
        self.size = sqrt(statement.overlap(statement)) or 1
        # The very next words with their particles, which the terms leave out.
        after = statement.after[len(statement.bound_words) :]
        self.kana_pairs = _pairs(statement.before[-10:]), _pairs(after[:10])
        self.frames = _frames_of(statement)
        self.cues_as_held = {f"held {name}": 1.0 for name in self.frames}
        self.cues_as_held |= {f"held size {zone}": _mass(total) for zone, total in self.totals.items()}


# Weak, so that nothing of a user's text outlives its check.
ROLES = WeakKeyDictionary[Statement, FigureRole]()
_terms_of_law = lru_cache(4096)(terms_in)


def role_of(statement: Statement) -> FigureRole:
    return ROLES.get(statement) or ROLES.setdefault(statement, FigureRole(statement))


def _frames_of(it: Statement) -> list[str]:
    frame = f"{it.before[-40:]}◆{it.after[:30]}"
    frames = [name for name, pattern in _PATTERNS.items() if pattern.search(frame)]
    flags = {
        "aside": it.is_aside,
        "in years": it.written.endswith("年"),
        "as a fraction": "%" not in it.label and "分の" in it.label,
        "ceiling": it.is_ceiling,
        "floor threshold": it.is_threshold and not it.is_ceiling,
        "time limit": it.bound in (Bound.UNTIL, Bound.WITHIN, Bound.BEFORE),
        "start": it.bound is Bound.FROM,
    }
    return frames + [name for name, is_set in flags.items() if is_set]


def cues_of_claim(said: Statement) -> Cues:
    """Those that are the same against any provision."""
    role = role_of(said)
    cues = {
        f"said {name}": 1.0 for name in (*role.frames, said.unit, *(each.name for each in signs_of(said)))
    }
    cues["said in an example"] = bool(_EXAMPLE.search(said.topic + said.preceding))
    cues["said in a quotation"] = said.before.count("「") > said.before.count("」")
    cues["said of a past time"] = bool(_TIME_TOLD.search(said.before + said.topic))
    return cues | {f"said size {zone}": _mass(total) for zone, total in role.totals.items()}


def cues_of_law(said: Statement) -> Cues:
    """Whether it states law is told by its very words too, and by how round it is."""
    role = role_of(said)
    digits = len(f"{said.key[1]:.10g}".replace(".", "").strip("0"))
    cues = cues_of_claim(said) | {f"word {term}": 0.5 for term, zone in role.zones.items() if zone in _NEAR}
    cues |= {f"heading {term}": 0.3 for term in said.topic_terms}
    cues |= {f"then {said.after[:length]}": 0.5 for length in (1, 2, 3)}
    cues |= {f"after {said.before[-length:]}": 0.5 for length in (1, 2)}
    return cues | {f"{said.unit} of {min(digits, 4)} digits": 1, "always": 1}


def cues_of_pair(said: Statement, held: Statement, passage: str, article: str, text: frozenset[str]) -> Cues:
    """`held` stands in `passage` of `article`, and `said` in a text with those terms."""
    own, other = role_of(said), role_of(held)
    cues = dict(other.cues_as_held)
    cues |= _shared_terms(own, other, _terms_of_law(passage), _terms_of_law(article))
    for term, zone, weight in other.weighed:  # such as 通算法人, which marks the rule for another case
        if term not in text:
            name = (
                "held near, and nowhere in the text"
                if zone in _NEAR
                else f"held {zone}, and nowhere in the text"
            )
            cues[name] = cues.get(name, 0) + weight / (other.totals[zone] + 1)
    for side, length, pairs, others in zip(
        ("before", "after"), said.echoes(held), own.kana_pairs, other.kana_pairs, strict=True
    ):
        cues[f"echo {side}"] = log1p(length) / 2
        cues[f"same particles {side}"] = len(pairs & others) / 5
    cues |= {f"both {name}": 1.0 for name in own.frames if name in other.frames}
    cues["another unit"] = said.unit is not held.unit
    if said.numbered_class and held.numbered_class:
        cues["same class" if said.numbered_class == held.numbered_class else "another class"] = 1
    return cues | _shared_figures(said, held)


def share_in(held: str, said: frozenset[str]) -> float:
    """How much of a provision's words the text's terms have, rare ones counting most."""
    return sum(map(rarity, _terms_of_law(held) & said)) / (_weight_of(held) + 0.5)


@lru_cache(4096)
def _weight_of(held: str) -> float:
    return sum(map(rarity, _terms_of_law(held)))


def _shared_terms(
    own: FigureRole, other: FigureRole, passage: frozenset[str], article: frozenset[str]
) -> Cues:
    """How much of each zone of the one is in each zone of the other."""
    shared: dict[tuple[str, str], float] = {}
    for term, zone, weight in own.weighed:
        if term in article or term in other.zones:
            pair = zone, other.zones.get(term) or ("passage" if term in passage else "article")
            shared[pair] = shared.get(pair, 0) + weight
    cues: Cues = {}
    for (zone, other_zone), weight in shared.items():
        cues[f"{zone} in {other_zone}"] = _mass(weight)
        name = f"share of {zone}" if other_zone in other.totals else f"share of {zone} in {other_zone}"
        cues[name] = cues.get(name, 0) + weight / (own.totals[zone] + 0.5)
        if other_zone in other.totals:
            name = f"share of held {other_zone}"
            cues[name] = cues.get(name, 0) + weight / (other.totals[other_zone] + 0.5)
    return cues


def _shared_figures(said: Statement, held: Statement) -> Cues:
    """A rate is known by the ends of its band, and one end by the other."""
    cues: Cues = {}
    every = held.sides[0].figures.keys() | held.sides[1].figures.keys()
    for name, own, other in zip(("before", "after"), said.sides, held.sides, strict=True):
        if own.figures and other.figures:
            is_same = next(iter(own.figures)) == next(iter(other.figures))
            cues[f"{'same' if is_same else 'another'} figure {name}"] = 1
        elif own.figures or other.figures:
            cues[f"only {'said' if own.figures else 'held'} has a figure {name}"] = 1
        cues[f"figures {name} shared"] = sum(each for key, each in own.figures.items() if key in every)
        cues[f"figures {name} not shared"] = sum(
            each for key, each in own.figures.items() if key not in every
        )
        cues[f"itself {name}"] = held.key in own.figures and held.key not in other.figures
    return cues


def _mass(weight: float) -> float:
    return log1p(weight) / 2


def _pairs(words: str) -> set[str]:
    words = re.sub("[、 　§]", "", words)
    return {words[at : at + 2] for at in range(len(words) - 1)}
