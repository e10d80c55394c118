"""Which 項 of an order carries out each 政令で定める of one 条.

An order cites the 項, 号 or イ and repeats the delegating words as its subject: 法第五条第一項に規定する事業に準ずるものとして
政令で定めるものは. It often drops the words before them, and names what the Act calls もの. A procedure, which the Act
leaves to it with ところにより, has only the citation and the topic in common with the Act.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from legal.address import StatuteAddress
from legal.citations import delegation
from legal.citations.models import StatuteCitation
from legal.layout.blocks import Block, Position
from legal.search.query import share_in
from legal.text.folding import common_length, fold_width
from legal.text.patterns import IROHA, JOINT, compiled
from legal.text.sentences import ASIDE, without_asides
from legal.tracing.address_ranges import AddressRange, order_of, ranges_of
from legal.tracing.frames import CitationList, SentenceFrame, outer_frame

_AS_PROVIDED = compiled(f"{ASIDE}*+(?:の規定によ[りる]|に規定する|に掲げる|に定める|の)?")
_MORE_SUBITEMS = compiled(
    f"(?:{JOINT}|、|から|まで|{IROHA}|{ASIDE})*?(?:{JOINT})(?:{JOINT}|、|から|まで|{IROHA}|{ASIDE})+(?=に規定する)"
)
_SUBJECT_END = compiled("(?<!又)(?<!しく)(?<!あつて)は|について(?=、|準用|それぞれ)|。|$")
_NEXT_SUBJECT = compiled("(?:及び|並びに|、)(?=§)")
_BEFORE_A_SUBJECT = ("。", "とし、", "規定は", "規定は、", "について、", "及び", "並びに")
_A_NOUN = compiled("(?:ところにより)?(?:(?![がを、]|に(?!関)|場合に).){1,20}")
_KANJI_WORD = compiled("[一-鿿]{2,}")
_PAUSE = compiled("[、。（）　]")
_NOUN = f"(?:(?!{JOINT})[一-鿿])+"
_BETWEEN_NOUNS = compiled(f"(?:{JOINT}|、)")
_LISTED_NOUNS = compiled(f"{_NOUN}(?:(?:{JOINT}|、){_NOUN})+")
_JOINED = compiled("[^、]{1,25}?(?=及び|並びに|、)")
_BY_PROCEDURE = compiled("ところに(?:より|よつて|従い)、?")
_ADJUSTS = compiled(f"{ASIDE}*+の規定(?:は|の適用については|の適用がある場合|にかかわらず)")
_UNDER_IT = compiled(f"{ASIDE}*+(?:の規定(?:によ[りるつ]|の適用を受けよう)|の(?:承認|通知|届出|申請))")
# 届出書を提出した者は: a later step.
_AFTERWARDS = compiled("[一-鿿]{2,4}を(?:提出した|した|受けた)|留め置いた")
_FEW_ARTICLES = 3
_ITS_EXTENT = compiled("(?:の範囲|の算定方法|の計算)?(?:について)?は、?$")
_SHORT_OPENING = 12  # characters before the citation, as in 居住者が法第五条に規定する
_OKURIGANA = compiled("(?<=[届申差払受繰])[けしいり](?=[一-鿿])")  # 届け出る is answered by 届出
_KANJI_PAIR = compiled("(?=([一-鿿]{2}))")
_NO_TOPIC = frozenset(
    ("当該", "規定", "場合", "政令", "省令", "財務", "務省", "総務", "同項", "前項", "適用")
)
_NEAR = 60  # characters: the words of a delegation's own clause
_CLEAR_LEAD = 1.5  # how many times better than the next a procedure must fit


@dataclass(frozen=True)
class DelegatingWords:
    """One 政令で定める where it stands."""

    position: Position
    text: str
    start: int
    words: str

    @cached_property
    def before(self) -> str:
        """Without asides, as `after` is."""
        return without_asides(self.text[: self.start]).replace("（", "")

    @cached_property
    def after(self) -> str:
        return without_asides(self.text[self.start + len(self.words) :]).partition("）")[0]

    @property
    def is_procedure(self) -> bool:
        return self.after.startswith(("ところ", "様式", "手続")) or (
            self.after.startswith("。") and "必要な事項" not in self.before[-_NEAR:]
        )

    @property
    def is_anothers(self) -> bool:
        """前項の政令で定める要件 delegates nothing itself."""
        return self.before.endswith(("条の", "項の", "号の")) and not self.before.endswith("事項の")

    @property
    def nouns(self) -> list[str]:
        """The things that it leaves to the order, if it lists several: 政令で定める特殊の関係のある個人及び法人."""
        listed = _LISTED_NOUNS.search(self.after[:_NEAR].partition("。")[0])
        return _BETWEEN_NOUNS.split(listed[0]) if listed else []

    @property
    def phrase(self) -> str:
        """Enough of its words to tell it from the others of its 項."""
        end = self.start + len(self.words)
        before, after = self.text[: self.start][-24:], self.text[end:][:12]
        return _PAUSE.split(before)[-1] + self.words + _PAUSE.split(after)[0]


class Subject(NamedTuple):
    """The words of an order's 項 after a citation of the delegating 条."""

    source: StatuteAddress  # the order's 項
    cited: tuple[AddressRange, ...]
    words: str  # 政令で定める; empty if it does not repeat them
    before: str  # from the citation to `words`; without them, the whole subject
    after: str  # from `words` to は; without them, the whole sentence
    leads: bool  # it opens its sentence or clause
    is_general: bool = False  # it cites many 条 at once


def delegating_words(blocks: Iterable[Block]) -> Iterator[DelegatingWords]:
    """In text order, without those in the quoted words of a 読替え."""
    for block in blocks:
        for text in (block.text.text, *(cell.text.text for row in block.rows for cell in row)):
            for match in delegation.unquoted_delegations(text):
                yield DelegatingWords(block.position, text, match.start(), match[0])


def subjects_in(
    source: StatuteAddress,
    text: str,
    citations: Sequence[StatuteCitation],
    is_ours: Callable[[StatuteAddress], bool],
) -> Iterator[Subject]:
    """`text` is the sentence of an order's 項, and `is_ours` tells the places of the delegating 条."""
    frame, is_first = outer_frame(text, citations), True
    for listed in frame.lists:
        if not (
            cited := tuple(each for each in ranges_of(text, _meant(frame, listed)) if is_ours(each.first))
        ):
            continue
        leads = not listed.start or frame.masked.endswith(_BEFORE_A_SUBJECT, 0, listed.start)
        # Too fine for the grammar: take the whole 号
        if more := _MORE_SUBITEMS.match(frame.masked, listed.end):
            item = cited[-1].last._replace(subitem="")
            cited, listed = (*cited, AddressRange(item, item)), listed._replace(end=more.end())
        start, end = _subject_span(frame.masked, listed.end)
        subject = without_asides(text[start:end])
        quoted = delegation.find_delegations(subject)
        for match in quoted:
            after = subject[match.end() :]
            if match is not quoted[-1]:  # unless it is one of a list, it only leads up to the last
                after = joined[0] if (joined := _JOINED.match(after)) else ""
            # Further on in a sentence, the words are mostly used and not explained.
            if after and (
                leads or (_A_NOUN.fullmatch(after) and frame.masked.startswith(("は", "について"), end))
            ):
                yield Subject(source, cited, match[0], subject[: match.start()], after, leads)
        takes_up = (
            leads
            or _UNDER_IT.match(frame.masked, listed.end)
            or (listed.start < _SHORT_OPENING and frame.masked.startswith("に規定する", listed.end))
        )
        is_general = len({each.place.article for each in listed.citations if each.place}) > _FEW_ARTICLES
        is_aside = _ADJUSTS.match(frame.masked, listed.end) or _AFTERWARDS.match(subject)
        if is_first and takes_up and not is_aside and not (quoted and leads):
            yield Subject(
                source, cited, "", subject, without_asides(text).partition("。")[0], leads, is_general
            )
        is_first = False


def _meant(frame: SentenceFrame, listed: CitationList) -> list[StatuteCitation]:
    """Neither side of 第六条において準用する第五条, which answers only for that 準用."""
    meant, is_applied = [], False
    for citation in listed.citations:
        is_route = frame.is_only_a_route(citation)
        if not is_route and not is_applied:
            meant.append(citation)
        is_applied = is_applied or is_route
    return meant


def _subject_span(masked: str, cited_until: int) -> tuple[int, int]:
    opening = _AS_PROVIDED.match(masked, cited_until)
    closing = _SUBJECT_END.search(masked, cited_until)
    assert opening and closing
    start, end = opening.end(), closing.start()
    first = masked.find("令で定める", start, end)
    following = _NEXT_SUBJECT.search(masked, first, end) if first >= 0 else None
    return start, following.start() if following else end


def carried_out(
    article: StatuteAddress, delegations: Sequence[DelegatingWords], subjects: Sequence[Subject]
) -> dict[DelegatingWords, StatuteAddress]:
    """The 項 for each delegation that has a clear one. Both lists are in text order, and of one kind of order."""
    places = {each: article.at(each.position) for each in delegations}
    own = [each for each in delegations if not each.is_anothers and not each.before.endswith("当該")]
    answers = _quoted(own, places, [each for each in subjects if each.words])
    taken = set(answers.values())
    procedures = [each for each in subjects if not each.words and (each.leads or each.source not in taken)]
    for each in own:
        if each in answers:
            continue
        find = _prescribed if each.is_procedure else _named
        if source := _defined(each, procedures) or find(each, places[each], procedures):
            answers[each] = source
    for order, each in enumerate(delegations):
        if each.before.endswith("当該") and (meant := _antecedent(each, delegations[:order])) in answers:
            answers[each] = answers[meant]
    return answers


def carried_out_too(
    article: StatuteAddress, words: DelegatingWords, answer: StatuteAddress, subjects: Sequence[Subject]
) -> list[StatuteAddress]:
    """The other 項, where an order gives one to each of the nouns that the delegation lists."""
    if not (nouns := words.nouns):
        return []
    shared = words.after[: words.after.find(nouns[0])]
    named = {shared + each for each in nouns}
    theirs = [
        each
        for each in subjects
        if each.leads
        and each.words == words.words
        and each.after in named
        and nearness(each, article.at(words.position), words) is not None
        and _before_likeness(words.before, each.before) is not None
    ]
    answered = {each.after for each in theirs if each.source == answer}
    counts = Counter(each.after for each in theirs)
    return [
        each.source for each in theirs if answered and each.after not in answered and counts[each.after] == 1
    ]


def bearing_on(
    article: StatuteAddress,
    wanted: Collection[DelegatingWords],
    delegations: Sequence[DelegatingWords],
    subjects: Sequence[Subject],
) -> list[DelegatingWords]:
    """`wanted`, and the other delegations whose answers can change theirs, in text order.

    Those compete for the same 項 of an order, or are what a 当該 repeats. `subjects` must have all that cite `wanted`.
    """
    if any(each.after.startswith("。") for each in wanted):  # `_defined` takes an answer from anywhere
        return list(delegations)

    def cites(subject: Subject, words: DelegatingWords) -> bool:
        return nearness(subject, article.at(words.position), words) is not None

    sources = {each.source for each in subjects if any(cites(each, words) for words in wanted)}
    quoting = [each for each in subjects if each.words and each.source in sources]
    repeated = [
        _antecedent(words, [each for each in delegations[:order] if each.words == words.words])
        for order, words in enumerate(delegations)
        if words in wanted and words.before.endswith("当該")
    ]
    return [
        words
        for words in delegations
        if words in wanted
        or words in repeated
        or any(each.words == words.words and cites(each, words) for each in quoting)
    ]


def _antecedent(repeated: DelegatingWords, earlier: Sequence[DelegatingWords]) -> DelegatingWords | None:
    """What 当該政令で定める日 repeats."""
    alike = (each for each in reversed(earlier) if common_length(each.after, repeated.after) >= 2)
    return next((each for each in alike if each.position.paragraph == repeated.position.paragraph), None)


def _quoted(
    delegations: list[DelegatingWords], places: dict[DelegatingWords, StatuteAddress], subjects: list[Subject]
) -> dict[DelegatingWords, StatuteAddress]:
    """The best pairs first, and equal ones in text order, which an order follows. A subject answers one delegation."""
    pairs = [
        (near + alike, each, subject)
        for each in delegations
        for subject in subjects
        if subject.words == each.words
        and (near := nearness(subject, places[each], each)) is not None
        and (alike := _likeness(each, subject)) is not None
    ]
    pairs.sort(key=lambda pair: -pair[0])
    answers: dict[DelegatingWords, StatuteAddress] = {}
    claims: dict[tuple[Subject, object], float] = {}
    for may_share in (False, True):  # the Act may say the same words twice, and be answered once
        for score, each, subject in pairs:
            claim = subject, each.position if _cites_several(subject) else None
            if each not in answers and (claim not in claims or (may_share and score >= claims[claim] - 0.5)):
                answers[each] = subject.source
                claims.setdefault(claim, score)
    spare = [each for each in subjects if each.leads and each.source not in answers.values()]
    return answers | _last_of_their_place(
        [each for each in delegations if each not in answers], places, spare
    )


def _last_of_their_place(
    delegations: list[DelegatingWords], places: dict[DelegatingWords, StatuteAddress], subjects: list[Subject]
) -> dict[DelegatingWords, StatuteAddress]:
    """An order may describe a delegation in its own words, which is safe to follow if nothing else is left there."""
    pairs = [
        (each, subject)
        for each in delegations
        for subject in subjects
        if subject.words == each.words
        and (near := nearness(subject, places[each], each)) is not None
        and near >= 0
        and _after_likeness(each, subject) is not None
    ]
    counts = Counter(side for pair in pairs for side in pair)
    return {each: subject.source for each, subject in pairs if counts[each] == counts[subject] == 1}


def _cites_several(subject: Subject) -> bool:
    return len(subject.cited) > 1 or subject.cited[0].part in ("各号", "各項")


def nearness(subject: Subject, place: StatuteAddress, words: DelegatingWords) -> float | None:
    """0 if it cites that very place, and less for each level that it leaves out. None if it cites another."""
    depth, scores = len(order_of(place)), []
    for cited in subject.cited:
        left_out = depth - len(order_of(cited.first))
        if left_out < 0 or not cited.meets(place):
            continue
        score = -1.0 * (left_out - (cited.part == "各号"))
        if len(cited.first.subitem) > 1:
            score += 1 if fold_width(place.subitem).startswith(fold_width(cited.first.subitem)) else -3
        if cited.part in ("ただし書", "本文", "前段", "後段"):
            is_later = "。" in words.before and not words.text.endswith("）", 0, words.start)
            score += 0.5 if is_later == (cited.part in ("ただし書", "後段")) else -2
        scores.append(score)
    return max(scores, default=None)


def _likeness(words: DelegatingWords, subject: Subject) -> float | None:
    """None if the subject speaks of something else."""
    after, before = _after_likeness(words, subject), _before_likeness(words.before, subject.before)
    if before is None or (after is None and before < 4):
        return None
    return before + (after or 0) - (0 if subject.leads else 2)


def _before_likeness(ours: str, theirs: str) -> float | None:
    if not theirs:
        return 0
    same_end = common_length(ours[::-1], theirs[::-1])
    near, anywhere = share_in(theirs, ours[-2 * len(theirs) - 20 :]), share_in(theirs, ours)
    if same_end < 8 and anywhere < 0.5:
        return None
    return 0.15 * min(same_end, 40) + 3 * near + anywhere - 1.5


def _after_likeness(words: DelegatingWords, subject: Subject) -> float | None:
    ours, theirs = words.after, subject.after
    by_ours, by_theirs = _BY_PROCEDURE.match(ours), _BY_PROCEDURE.match(theirs)
    ours, theirs = ours[by_ours.end() if by_ours else 0 :], theirs[by_theirs.end() if by_theirs else 0 :]
    same_start = common_length(ours, theirs)
    if by_theirs and not by_ours:
        return None
    if same_start == len(theirs) or (by_theirs and same_start >= 5):
        return 2 + 0.1 * min(same_start, 20)
    if by_ours:  # ところにより、…控除した金額
        share = share_in(theirs, ours.partition("。")[0])
        return share * (1.5 if by_theirs else 0.2) if share >= 0.5 else None
    if ours.startswith(("もの", "。")):  # 固定資産で政令で定めるもの is answered as 政令で定める固定資産
        distance = len(words.before) - words.before.rfind(theirs[-4:]) - len(theirs[-4:])
        if theirs[-4:] in words.before:
            return 1 + 10 / (10 + distance)
        return 0.5 if theirs[-2:] in words.before or theirs.startswith(("もの", "者")) else 0
    if same_start >= 2 or share_in(theirs, ours[: len(theirs) + 20]) >= 0.5:
        return 1 + 0.1 * min(same_start, 9)
    noun = _KANJI_WORD.match(ours)  # 特殊の関係として政令で定める関係 is answered as 政令で定める特殊の関係
    is_akin = theirs == "もの" or theirs in ours[:_NEAR] or (noun and theirs.endswith(noun[0]))
    return 0 if is_akin else None


def _defined(words: DelegatingWords, subjects: list[Subject]) -> StatuteAddress | None:
    """第一項の収益事業の範囲は、政令で定める is answered under the 項 that it speaks of: 法第五条第一項の収益事業は."""
    if not (words.is_procedure and words.after.startswith("。")):
        return None
    topic = _ITS_EXTENT.sub("", words.before).replace("書式", "様式")[::-1]
    shared = {
        each.source: length
        for each in subjects
        if each.leads and (length := common_length(topic, each.before.replace("書式", "様式")[::-1])) >= 4
    }
    best = [source for source, length in shared.items() if length == max(shared.values())]
    return best[0] if len(best) == 1 else None


def _named(words: DelegatingWords, place: StatuteAddress, subjects: list[Subject]) -> StatuteAddress | None:
    """財務省令で定める事項 may be answered as 法第五条に規定する届出書に記載する事項は."""
    nouns = _KANJI_WORD.findall(words.before[-8:])[-1:] if words.after.startswith("もの") else []
    nouns += [noun[0]] if (noun := _KANJI_WORD.match(words.after)) else []
    named = {
        each.source
        for each in subjects
        if each.leads and each.before.endswith(tuple(nouns)) and nearness(each, place, words) == 0
    }
    return named.pop() if len(named) == 1 else None


def _prescribed(
    words: DelegatingWords, place: StatuteAddress, subjects: list[Subject]
) -> StatuteAddress | None:
    """Of the 項 that take up that place: the one whose subject is the act to be done, or that fits clearly best."""
    clause = words.before[-20:] if words.after.startswith("。") else words.after.partition("。")[0]
    clause = _OKURIGANA.sub("", clause[:_NEAR])
    topic = set(_KANJI_PAIR.findall(f"{clause}、{words.before[-_NEAR // 2 :]}")) - _NO_TOPIC
    scores: dict[StatuteAddress, float] = {}
    for subject in subjects:
        if (near := nearness(subject, place, words)) is None or near <= -2 or subject.is_general:
            continue
        score = (1 + sum(pair in subject.after for pair in topic)) * 2**near
        if subject.leads:
            head = subject.before.removesuffix("について").removesuffix("に")[-2:]
            score *= 6 if head in topic and head in clause else 2  # 選択をしたもの, and …の選択は
        scores[subject.source] = score * (1 if scores else _CLEAR_LEAD)  # the main rule comes first
    ranked = sorted(scores, key=lambda source: -scores[source])
    if not ranked or scores[ranked[0]] < 3:
        return None
    return ranked[0] if len(ranked) == 1 or scores[ranked[0]] >= _CLEAR_LEAD * scores[ranked[1]] else None
