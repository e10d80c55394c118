"""Reading a 項 of a 附則 into rules: its effect, the provisions that it is about, and its triggers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby
from typing import NamedTuple

from legal.citations.levels import LEVELS, down_to
from legal.citations.models import NO_NUMBERS
from legal.history.amended_names import name_ending, plain_title_ending
from legal.history.named_days import NamedDay
from legal.history.provision_lists import ProvisionList, ProvisionRange, provision_lists
from legal.history.timeline import UNKNOWN_DATE
from legal.history.transitional import Case, Effect, Provisions, TransitionalRule
from legal.history.triggers import StatedTrigger, Trigger, TriggerKind, triggers_in
from legal.text.patterns import IROHA, JOINT, KANJI_NUMBER, compiled
from legal.text.sentences import ASIDE, Bracket, BracketIndex, masked, sentences_of, without_asides

_OUTSIDE_ASIDES = compiled(f"[^{ASIDE}]+")
_SAME_LAW = compiled("同(?:法|令|規則)$")
_OF_THE_AMENDING_ACT = ("の規定による改正", "の改正規定")  # after 第二条, they make it the act's own
_APPLIES = compiled("(?:について|から|に|ついても)、?適用(?:する|し、)")
_SUBJECT = compiled("の規定(?:中[^。]*?)?は|は、")
_KEEPS_OLD = compiled("なお、?(?:従前の例による|(?P<stays>その効力を有する))")
_READ_OTHERWISE = ("の規定の適用については", "の規定を適用する", "中「", "の規定中", "の適用については")
_REWORDS = compiled("」とあるのは|に掲げる字句")
_BETWEEN_NAMES = compiled(f"、|{JOINT}|$")
# Before a trigger, they open a case of its own. A joint further back only lists the last case's dealings.
_NEXT_CASE = compiled(
    f"(?:税|場合)(?:{JOINT}|、)|(?:{JOINT}|(?<!かつ)(?<!で)(?<!て)(?<!うち)、)(?:(?!した|った)[^、]){{0,40}}$"
)
_ONLY_JOINTS = compiled(
    f"(?:{JOINT}|{IROHA}|から|まで|、|の規定|に係る部分|[新旧同][一-鿿]*?(?:法|令|規則)|§)*"
)
_NARROWING = compiled("（(?P<words>[^。]*?)(?:(?P<only>に限る|に限り)|を除く)[。、]")
_SENTENCE_PARTS = ("ただし書", "本文", "前段", "後段")
_CIRCUMSTANCE = compiled(
    "場合(?!における(?:新|改正後))|とき|"
    "を受け(?:た|て|る(?!べき))|附則第|前[項条](?!の規定にかかわらず)|である|であ[つっ]て"
)
# A day that a 政令 or another law fixes.
_UNFIXED_DAY = compiled("施行の?日|(?<!各)号に定める日|この(?:法律|政令|省令)の施行(?=[前後])")
_A_TEXT = compiled("改正[前後]の|[新旧][一-鿿]*[法令則]")
_AN_EFFECT = ("適用", "従前の例", "効力を有", "とあるのは")


class NamedRule(NamedTuple):
    name: str  # of the law, as written: 新法, 旧法人税法, 改正後の, 改正後の消費税法
    rule: TransitionalRule


# What stands before and after 第五条 in 新法人税法第五条第二項の規定は.
_NEW_OR_OLD_LAW = compiled(r"(?:改正[前後]の[^、。第]*|[新旧][一-鿿]*)\Z")
_AS_SUBJECT = compiled(f"(?!の?{KANJI_NUMBER})[^。「」に]{{0,60}}の規定(?:は|中)")


def may_hold_rules(text: str) -> bool:
    if "について適用" in text or "の規定の適用については" in text:
        return True
    last_effect = max(map(text.rfind, _AN_EFFECT))
    return last_effect > 0 and bool(_A_TEXT.search(text, 0, last_effect))


def speaks_of(text: str, label: str) -> bool:
    """Whether it makes the new or old 第五条 the subject of a sentence, as a rule that we could not read would."""
    if label not in text:
        return False
    plain = without_asides(text)
    return any(
        _AS_SUBJECT.match(plain, each.end()) and _NEW_OR_OLD_LAW.search(plain, 0, each.start())
        for each in re.finditer(re.escape(label), plain)
    )


class _RuleSentence:
    """The first sentence of a 項. `plain` lacks its asides and the words that it quotes."""

    def __init__(self, text: str) -> None:
        self.text, self.brackets = text, BracketIndex(text)
        self.frame = next((each.masked for each in sentences_of(text)), "")
        self.plain = self.frame.replace(ASIDE, "")

    @cached_property
    def offsets(self) -> list[int]:
        """In `text`, of each letter of `plain` and of its end."""
        runs = (range(*run.span()) for run in _OUTSIDE_ASIDES.finditer(self.frame))
        return [*chain.from_iterable(runs), len(self.frame)]

    def asides_after(self, end: int) -> Iterator[str]:
        """`end` is an offset in `plain`."""
        at = self.offsets[end - 1] + 1
        while (after := self.brackets.after_aside(at)) > at:
            yield f"（{without_asides(self.text[at + 1 : after - 1])}）"
            at = after


def rules_in(text: str, paragraph: str, days: Iterable[NamedDay]) -> list[NamedRule]:
    """`text` is the sentences of a 項, and `days` those that it names. What it only mentions is left out."""
    sentence = _RuleSentence(text)
    plain, subject = sentence.plain, _SUBJECT.search(sentence.plain)
    start, end = 0, len(plain)  # of the words that hold its triggers
    if subject and (applies := _APPLIES.search(plain, subject.end())):
        effect, named = Effect.APPLIES, _named(sentence, subject.start(), with_whole_laws=True)
        start, end = subject.end(), applies.end()
    elif kept := _KEEPS_OLD.search(plain):
        effect = Effect.STAYS_IN_EFFECT if kept["stays"] else Effect.KEEPS_OLD
        is_of_laws = bool(kept["stays"]) and plain.endswith("の規定は、", 0, kept.start())
        named = _named(sentence, kept.start() - len("の規定は、") * is_of_laws, with_whole_laws=is_of_laws)
    else:
        effect, named = Effect.MEANWHILE, _named(sentence, end, followed_by=_READ_OTHERWISE)
        end = found if (found := plain.find("については")) >= 0 else end
    if not (subjects := list(named)):
        return []
    named_days = _with_unfixed(sentence, list(days))
    stated = list(triggers_in(text, named_days))
    cases, exceptions = _cases(sentence, stated, sentence.offsets[start], sentence.offsets[end], effect)
    if effect is Effect.MEANWHILE and not cases:
        return []
    # 施行日前に設立されたものである場合には、同条の規定は、…について適用する
    circumstance = (
        _CIRCUMSTANCE.search(plain, 0, end) if effect is Effect.MEANWHILE else "場合には、" in plain[:start]
    )
    rule = TransitionalRule(
        paragraph,
        effect,
        (),
        cases,
        exceptions,
        days=tuple(
            (each.end, each.day)
            for each in named_days
            if not (each.is_literal or each.is_year or each.is_quoted or text.startswith("同", each.start))
        ),
        rewords=bool(_REWORDS.search(text)),
        is_conditional=bool(circumstance) or (effect is Effect.STAYS_IN_EFFECT and "現に" in plain),
        prevails="前項の規定にかかわらず" in plain,
    )
    by_name = groupby(sorted(subjects, key=lambda each: each[0]), key=lambda each: each[0])
    return [
        NamedRule(name, replace(rule, provisions=tuple(dict.fromkeys(each for _, each in listed))))
        for name, listed in by_name
    ]


def _named(
    sentence: _RuleSentence, end: int, *, with_whole_laws: bool = False, followed_by: tuple[str, ...] = ("",)
) -> Iterator[tuple[str, Provisions]]:
    """The provisions that the sentence names before `end`, each with the name of its law."""
    text, name, at, last = sentence.plain[:end], "", 0, NO_NUMBERS
    for listed in [*provision_lists(text), None]:
        start = listed.start if listed else len(text)
        if with_whole_laws:
            yield from _whole_laws(sentence, at, start, is_last=listed is None)
        if not listed:
            return
        before, at = text[at:start], listed.end
        if text.startswith(_OF_THE_AMENDING_ACT, at) or (text.startswith("中", at) and "" in followed_by):
            continue
        if text.startswith(("同条", "同項"), start) and last.article and name:
            listed = provision_lists(text[start:at], down_to(last, LEVELS[text[start + 1]]))[0].moved_to(
                start
            )
        elif listed.is_in_supplement:
            name = ""
        elif not _SAME_LAW.search(before):
            may_be_plain = "" not in followed_by or (with_whole_laws and start == len(before))
            name = name_ending(before) or (plain_title_ending(before) if may_be_plain else "")
        last = listed.ranges[-1].last
        if name and text.startswith(followed_by, at + len("まで") * text.startswith("まで", at)):
            yield from ((name, each) for each in _narrowed_list(sentence, listed))


def _whole_laws(
    sentence: _RuleSentence, start: int, end: int, *, is_last: bool
) -> Iterator[tuple[str, Provisions]]:
    """The laws that these words list with no provision: 改正後の法人税法、…及び新地方法人税法."""
    words, at = sentence.plain[start:end], 0
    for between in _BETWEEN_NAMES.finditer(words):
        # A title may have a joint in it.
        name, at = (
            name_ending(words[at : between.start()]) or name_ending(words[: between.start()]),
            between.end(),
        )
        if name and (between[0] or is_last):
            yield name, _narrowed(sentence, None, start + between.start())


def _narrowed_list(sentence: _RuleSentence, listed: ProvisionList) -> Iterator[Provisions]:
    for named, end in zip(listed.ranges, listed.ends, strict=True):
        yield _narrowed(sentence, named, end)


def _narrowed(sentence: _RuleSentence, named: ProvisionRange | None, end: int) -> Provisions:
    plain = sentence.plain
    provisions = Provisions(named, is_partial=plain.endswith(_SENTENCE_PARTS, 0, end))
    asides = list(sentence.asides_after(end))
    for words in ("まで", "の規定"):
        if plain.startswith(words, end):
            end += len(words)
            asides += sentence.asides_after(end)
    for aside in asides:
        if not (narrowing := _NARROWING.match(aside)) or "準用" in aside or "改正規定" in aside:
            continue
        words = narrowing["words"]
        lists = provision_lists(words, named.last if named else NO_NUMBERS)
        for each in reversed(lists):
            words = f"{words[: each.start]}§{words[each.end :]}"
        parts = tuple(part for each in lists for part in each.ranges)
        if not (parts and _ONLY_JOINTS.fullmatch(words)) or any(each in aside for each in _SENTENCE_PARTS):
            provisions = replace(provisions, is_partial=True)
        elif narrowing["only"]:
            provisions = replace(provisions, only=parts)
        else:
            provisions = replace(provisions, excepted=parts)
    return provisions


def _with_unfixed(sentence: _RuleSentence, days: list[NamedDay]) -> list[NamedDay]:
    """Adds UNKNOWN_DATE for each 施行日 that the 附則 does not fix."""
    unfixed = [
        NamedDay(start, end, sentence.brackets.after_aside(end), UNKNOWN_DATE, False, False, 0, False, "")
        for start, end in (each.span() for each in _UNFIXED_DAY.finditer(sentence.frame))
        if not any(each.start < end and start < each.after for each in days)
    ]
    return sorted(days + unfixed, key=lambda each: each.start)


def _cases(
    sentence: _RuleSentence, stated: list[StatedTrigger], start: int, end: int, effect: Effect
) -> tuple[tuple[Case, ...], tuple[Case, ...]]:
    """The cases that the triggers between two offsets make up, and the exceptions to them."""
    text, frame = sentence.text, sentence.frame
    inside = [each for each in stated if start <= each.start < end]
    cases: list[list[Trigger]] = []
    by_aside: dict[Bracket, list[Trigger]] = {}
    previous = None
    for each in inside:
        aside = sentence.brackets.around(each.start)
        if aside is None:
            if previous is None or _starts_another_case(frame[previous.end : each.start]):
                cases.append([])
            cases[-1].append(each.trigger)
            previous = each
        elif each.depth == 1 and cases and "に限る。" in masked(text, aside):
            cases[-1].append(each.trigger)
        else:
            while parent := sentence.brackets.parents.get(aside):
                aside = parent
            by_aside.setdefault(aside, []).append(each.trigger)
    if not cases:  # 新通勤手当（…以後に受けるべき通勤手当をいう。）
        return tuple((each.trigger,) for each in inside[:1]), ()
    exceptions = [each for aside, each in by_aside.items() if "を除く。" in masked(text, aside)]
    if text.startswith("ただし", len(frame)):
        exceptions.append([each.trigger for each in stated if each.start > len(frame) and not each.depth])
    distinct = dict.fromkeys(_as_case(each, effect) for each in cases)
    return tuple(distinct), tuple(tuple(each) for each in exceptions if each)


def _starts_another_case(between: str) -> bool:
    """The words between two triggers: …事業年度の法人税及び連結法人の, but not …に開始し、かつ、."""
    words = between.replace(ASIDE, "")
    return bool(_NEXT_CASE.search(words))


def _as_case(triggers: Sequence[Trigger], effect: Effect) -> Case:
    """In 施行日前に譲渡を行った法人の施行日以後の事業年度, the event may lie in any earlier year."""
    if all(each.is_event for each in triggers) and effect is not Effect.STAYS_IN_EFFECT:
        return tuple(triggers)
    return tuple(
        replace(each, kind=TriggerKind.EARLIER_EVENT)
        if each.kind is TriggerKind.EVENT and not each.first
        else each
        for each in triggers
    )
