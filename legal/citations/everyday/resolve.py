"""Resolving the citations of everyday text. A guess is marked as inferred, and one that is unclear gets a reason."""

from dataclasses import replace

from legal import numbering
from legal.address import ANY_LAW, LawRef
from legal.citations.everyday.amendments import is_lasting, led_by_before, noted_before
from legal.citations.everyday.antecedents import OWN, CitationHistory, ReadCitation
from legal.citations.everyday.context import LawContext
from legal.citations.everyday.find import Masked
from legal.citations.everyday.names import former
from legal.citations.everyday.own import OwnArticles, OwnReference, is_own_name, is_private_name
from legal.citations.everyday.prose_index import ProseIndex
from legal.citations.levels import LEVELS, down_to, under
from legal.citations.models import Shorthand, StatuteCitation, Why, Written
from legal.citations.names import Name, run_before
from legal.numbering import appendix_key
from legal.text.patterns import compiled

_LAW_LIKE = ("法", "令", "規", "則", "律")
_A_WORD = "(?![及又並若参等中乃他丸]|[所法相消措通徴印][法令規])[一-鿿ァ-ヺA-Za-z]"
_ALSO_NOUNS = ("法令", "法規")
# Words that run into a number and leave it a provision's: 上記第2項. After any other it is 議案第1号 or the like.
_LEADS_A_NUMBER = (
    "(?:^|上記|前記|下記|当該|場合|規定|本文|[前後]段|但書|現行|[同各旧中他後前上旨又条項0-9]|^[イ-ン])$"
)
_REACH = 1500


def _is_meant_as_shorthand(text: str, written: Written, name: Name, *, is_inferred: bool) -> bool:
    """Whether a number with no 条 cites anything. One follows many words: 民法3大原則, 会社3社, 定額法5."""
    numbers = written.numbers
    if numbers.supplement or text[written.start] == "§":
        return True
    is_marked = bool(numbers.paragraph or written.part) or "_" in numbers.article
    following = text[written.end : written.end + 2]
    ends_there = following[:1] in "、，,）~\n"
    in_a_list = ends_there and text[name.start - 1 : name.start] in "、，,（:\n "
    is_law_like = name.written.endswith(_LAW_LIKE) and name.written != "令"  # 令5 is a year
    if name.why is Why.NOT_A_STATUTE:
        return name.written.endswith(("条約", "条例", "協定")) and (is_marked or in_a_list)
    if name.why in (Why.UNKNOWN_LAW, Why.UNCERTAIN_NAME) or is_inferred:
        is_short = len(name.written) in (2, 3) and name.why is Why.UNCERTAIN_NAME and ends_there
        return is_marked or (is_law_like and (is_short or in_a_list))
    if is_marked:
        return True
    if len(numbers.article) == 4 and numbers.article[:2] in ("18", "19", "20"):  # a year
        return False
    if len(numbers.article) == 1 and text[written.start - 1] == " " and following[:1] == " ":  # 民法 1 総則
        return False
    if not is_law_like:
        return ends_there or following.startswith(("。", "参照", "及び", "《"))
    is_tax_shorthand = len(name.written) == 2 and not any(name.written in law.title for law in name.laws)
    return not compiled(_A_WORD).match(following) or (is_tax_shorthand and name.written not in _ALSO_NOUNS)


class EverydayResolver:
    def __init__(self, text: str, index: ProseIndex, context: LawContext, found: list[Written]) -> None:
        self._text, self._index, self._context, self._found = text, index, context, found
        self._mentions = context.mentions
        self._history = CitationHistory(index, context.mentions, context.provision_terms)
        self._own = OwnArticles(index, found)
        self._readings: dict[Written, ReadCitation] = {}
        self._tables: dict[str, Name] = {}  # whose 別表 of each name was last cited
        self._laws_by_article: dict[str, dict[tuple[LawRef, ...], Name]] = {}  # those named with that 条
        self.own_references: list[OwnReference] = []

    def resolve(self) -> list[StatuteCitation]:
        citations: dict[Written, StatuteCitation] = {}
        self._context.define_ahead()
        for written in self._found:
            self._context.define_up_to(written.start)
            if isinstance(written, Masked):
                self._history.add(ReadCitation(written, OWN, written.numbers))
                continue
            if self._is_part_of_a_note(written) or not (reading := self._read(written)):
                continue
            reading = self._readings[written] = self._with_notes(reading)
            self._history.add(reading)
            if written.numbers.appendix and reading.name is not OWN and not reading.is_inferred:
                self._tables[appendix_key(written.numbers.appendix)] = reading.name
            if written.name_end is not None and written.numbers.article and not written.numbers.supplement:
                self._laws_by_article.setdefault(written.numbers.article, {})[reading.name.laws] = (
                    reading.name
                )
            if reading.name is not OWN:
                previous = citations.get(written.previous) if written.previous else None
                citations[written] = _citation(reading, previous)
            elif written not in self._own.headings:
                self.own_references.append(self._own_reference(reading))
        self._context.define_up_to(len(self._text))
        return list(citations.values())

    def _is_part_of_a_note(self, written: Written) -> bool:
        """（平成24年法律第68号第2条による改正前のもの。以下「旧法第30条」という。）"""
        bracket = written.bracket
        if bracket and bracket.is_quote:
            return (
                self._text.endswith(("以下", "以下、"), 0, bracket.start) and bracket.end == written.end + 1
            )
        return bool(bracket and compiled("(?:の規定)?による(?:改正|廃止)").match(self._text, written.end))

    def _own_reference(self, reading: ReadCitation) -> OwnReference:
        written = reading.written
        first = written
        while first.previous and first.name_end is None and written.start - first.start < _REACH:
            first = first.previous
        is_elsewhere = first.name_end is not None and not self._is_own_name_at(first.name_end)
        is_missing = self._own.lacks(written.numbers.article) and not (
            reading.address.supplement or is_elsewhere or self._own.is_dotted(written)
        )
        return OwnReference(written.start, written.end, written.numbers.article if is_missing else "")

    def _is_own_name_at(self, end: int) -> bool:
        run = run_before(self._text, end)
        return run in ("規則", "規程") or is_own_name(
            "この" + run if self._text.endswith("この", 0, end - len(run)) else run
        )

    def _read(self, written: Written) -> ReadCitation | None:
        if self._own.is_dotted(written):
            return ReadCitation(written, OWN, written.numbers)
        if written in self._own.headings:  # a commentary heads its parts with a law's articles
            is_its_own = self._own.governs(written.start) or self._own.heads(written) or not written.caption
            topic = None if is_its_own else self._mentions.topic(written.start)
            return ReadCitation(written, topic or OWN, written.numbers, is_inferred=bool(topic))
        if written.name_end is not None:
            return self._named(written, written.name_end)
        if written.relative:
            return self._relative(written)
        if written.previous:
            if not (previous := self._readings.get(written.previous)):
                return None
            if not _is_own_table(written, previous) and not self._returns_to_own(written, previous):
                return _following(previous, written)
        return self._bare(written)

    def _returns_to_own(self, written: Written, previous: ReadCitation) -> bool:
        """Lists ascend, so in a contract the 第3条 of 民法第648条及び第3条 is its own."""
        article = written.numbers.article
        runs_back = numbering.sort_key(article) < numbering.sort_key(previous.address.article)
        return runs_back and self._own.governs(written.start) and self._own.has(article)

    def _named(self, written: Written, end: int) -> ReadCitation | None:
        last = self._history.last
        floor = last.written.end if last and last.written.end < end else 0
        name, guess = self._context.name_at(end, written.law_num, floor), None
        if name.why and self._is_own(written, name, end):
            return (
                None
                if isinstance(written, Shorthand) or written.is_law_alone
                else ReadCitation(written, OWN, written.numbers)
            )
        if name.why and not self._context.is_defined(name.written):
            guess = self._context.family_member(name)
        name = guess or name
        if isinstance(written, Shorthand) and not _is_meant_as_shorthand(
            self._text, written, name, is_inferred=bool(guess)
        ):
            return None
        if (
            name.why is Why.NOT_A_STATUTE
            and written.is_law_alone
            and not name.written.endswith(("条例", "条約", "協定"))
        ):
            return None
        self._context.note_cited(end, name)
        return ReadCitation(written, name, written.numbers, bool(guess))

    def _is_own(self, written: Written, name: Name, end: int) -> bool:
        if is_private_name(name.written) or (name.why is Why.NOT_A_STATUTE and written.numbers.appendix):
            return True
        if self._is_own_name_at(end) and not self._context.is_defined(name.written):
            return not name.written.endswith(("規則", "規程")) or self._own.governs(end)
        is_rules = name.written in ("規則", "規程") or name.written.endswith("就業規則")
        return is_rules and self._own.governs(end) and self._own.has(written.numbers.article)

    def _with_notes(self, reading: ReadCitation) -> ReadCitation:
        """Applies a note such as （改正前のもの）. After a 条, it holds for that 条 and not for the whole law."""
        written, name, standing = reading.written, reading.name, self._context.standing
        if name is OWN or written.is_law_alone:
            return reading
        article = reading.address.article
        before = led_by_before(self._text, written.start) if written.name_end is None else ()
        for aside in self._index.asides_within(written.start, self._index.past_asides(written.end)):
            words = self._index.words_in(aside)
            if noted := noted_before(words):
                before = noted
                if is_lasting(words) and article:
                    standing[name.laws, article] = noted
        if not before and not name.before and article:
            before = standing.get((name.laws, article), ())
        return (
            replace(reading, name=former(name, before), unnoted=reading.unnoted or name)
            if before
            else reading
        )

    def _relative(self, written: Written) -> ReadCitation | None:
        relative = written.relative
        level = "article" if relative == "同条項" else LEVELS[relative[-1]]
        if relative[0] != "同":
            return None if level == "division" else self._neighbour(written, level)
        if earlier := self._history.antecedent(written, level):
            base = down_to(earlier.address, "paragraph" if relative == "同条項" else level)
            return replace(_following(earlier, written), address=under(base, written))
        if level in ("appendix", "division") or self._own.governs(written.start):
            return ReadCitation(written, OWN, written.numbers)
        if not (nearby := self._history.nearby(written.start)):
            if self._mentions.other_text_since(self._index.paragraph_start(written.start), written.start):
                return ReadCitation(written, OWN, written.numbers)
            if not (nearby := self._history.last):
                return ReadCitation(written, Name(written.start, "", why=Why.NO_ANTECEDENT), written.numbers)
        return _unsure(nearby, written, Why.NO_ANTECEDENT)

    def _neighbour(self, written: Written, level: str) -> ReadCitation:
        """前項, 次条 or 本条: the text's own, unless it is retelling a provision."""
        nearby = self._history.nearby(written.start)
        if not nearby and written.relative == "本条":
            nearby = self._history.heading(written)
        if not nearby or self._own.governs(written.start) or written.relative in ("本項", "本号"):
            return ReadCitation(written, OWN, written.numbers)
        subject = self._history.subject(written.start)
        earlier = subject or nearby
        address = earlier.address
        if written.relative == "本条" and address.article:
            return ReadCitation(
                written, earlier.name, under(down_to(address, level), written), is_inferred=True
            )
        if written.relative == "前項" and subject and address.paragraph not in ("", "1"):
            base = down_to(address, "article")._replace(paragraph=str(int(address.paragraph) - 1))
            return ReadCitation(written, earlier.name, under(base, written), is_inferred=True)
        return _unsure(earlier, written, Why.QUOTED)

    def _bare(self, written: Written) -> ReadCitation | None:
        numbers, start = written.numbers, written.start
        own = ReadCitation(written, OWN, numbers)
        is_led_in = compiled(_LEADS_A_NUMBER).search(run_before(self._text, start)[-4:])
        if numbers.appendix and not ("第" in numbers.appendix and is_led_in):
            return own
        if not (numbers.article or numbers.appendix or numbers.supplement):
            return self._bare_part(written) if is_led_in and (numbers.paragraph or numbers.item) else None
        last = self._history.last
        if last and numbers.article and run_before(self._text, start) == "同":  # 民法1046条、同1048条
            is_near = start - last.written.end < _REACH and not self._mentions.other_text_since(
                last.written.end, start
            )
            if is_near and not last.address.supplement:
                return _following(last, written)
        if not is_led_in:
            return self._after_a_word(written)
        if numbers.supplement and (defined := self._context.defined_supplement()):
            return ReadCitation(written, defined, numbers)
        is_quoted = written.bracket and written.bracket.is_quote
        topic = (
            self._tables.get(appendix_key(numbers.appendix)) if numbers.appendix and not is_quoted else None
        )
        topic = topic or self._topic(start)
        if self._own.governs(start) or self._own.heads(written):
            is_in_sentence = topic and topic.start >= self._index.sentence_start(start)
            if self._own.has(numbers.article) or not is_in_sentence:
                return own
        if topic:
            return ReadCitation(written, topic, numbers, is_inferred=True)
        if numbers.appendix or self._mentions.other_text_since(max(0, start - _REACH), start):
            return own
        earlier = list(self._laws_by_article.get(numbers.article, {}).values())
        if len(earlier) == 1 and not numbers.supplement:
            return ReadCitation(written, earlier[0], numbers, is_inferred=True)
        return ReadCitation(written, Name(start, "", why=Why.NO_LAW), numbers)

    def _after_a_word(self, written: Written) -> ReadCitation | None:
        """GDPR第6条 cites something; 北3条西 is an address."""
        if titled := self._context.title_before(written.start):  # one that ends as no other does: 勲章佩用式
            return ReadCitation(written, titled, written.numbers)
        word = run_before(self._text, written.start)
        if not written.numbers.supplement and self._text[written.start] != "第":
            return None
        if self._own.governs(written.start) or word.startswith("本") or is_private_name(word):
            return ReadCitation(written, OWN, written.numbers)
        return ReadCitation(
            written, Name(written.start - len(word), word, why=Why.UNCERTAIN_NAME), written.numbers
        )

    def _topic(self, position: int) -> Name | None:
        """The law of a bare 条. A sentence that paraphrases a provision uses the numbers of that provision's law."""
        subject = self._history.subject(position)
        if subject and not self._mentions.is_subject_since(
            self._index.past_asides(subject.written.end), position
        ):
            return subject.unnoted or subject.name
        topic, paragraph = self._mentions.topic(position), self._index.paragraph_start(position)
        is_earlier = topic and topic.start < self._index.sentence_start(position)
        return None if is_earlier and self._mentions.other_text_since(paragraph, position) else topic

    def _bare_part(self, written: Written) -> ReadCitation | None:
        """A 項 or 号 of the 条 that the paragraph is about."""
        if self._own.governs(written.start) and not self._history.subject(written.start):
            return ReadCitation(written, OWN, written.numbers)
        nearby = self._history.nearby(written.start)
        if not nearby and self._text[written.start] == "第":
            nearby = self._history.heading(written)
        if nearby:
            return replace(
                _following(self._history.subject(written.start) or nearby, written), is_inferred=True
            )
        is_own = self._text[written.start] == "第" and written.numbers.paragraph
        return ReadCitation(written, OWN, written.numbers) if is_own else None


def _following(earlier: ReadCitation, written: Written) -> ReadCitation:
    address = under(earlier.address, written)
    if written.numbers.article and earlier.unnoted:
        return ReadCitation(written, earlier.unnoted, address, earlier.is_inferred)
    return ReadCitation(written, earlier.name, address, earlier.is_inferred, earlier.unnoted)


def _unsure(earlier: ReadCitation, written: Written, why: Why) -> ReadCitation:
    """A citation whose law is clear but whose provision is not."""
    name = earlier.name if earlier.name is OWN else earlier.name._replace(why=earlier.name.why or why)
    return ReadCitation(written, name, written.numbers, is_inferred=True)


def _is_own_table(written: Written, previous: ReadCitation) -> bool:
    """Whether a 別表 after a citation is the document's own, as in 通則法第24条、別表1のとおり."""
    appendix = written.numbers.appendix
    return bool(appendix) and not (
        "第" in appendix or previous.address.appendix or isinstance(previous.written, Shorthand)
    )


def _citation(reading: ReadCitation, previous: StatuteCitation | None) -> StatuteCitation:
    written, name, address = reading.written, reading.name, reading.address
    is_named = written.name_end is not None and not (
        written.bracket and written.bracket.start >= written.name_end
    )
    citation = StatuteCitation(
        written,
        name.start if is_named else written.start,
        name.written,
        why=written.unreadable or name.why,
        candidates=tuple(law for law in name.laws if law != ANY_LAW),
        previous=previous,
        before=name.before,
        is_inferred=reading.is_inferred,
    )
    if name.amendment and address.supplement and name.why in (None, Why.AMBIGUOUS_LAW):
        address, citation.why = address._replace(supplement=name.amendment), written.unreadable
    elif name.amendment and not name.why:  # its 本則 is not published
        citation.why, citation.candidates = Why.AMENDING_LAW, ()
    if citation.why:
        citation.numbers = address
    else:
        citation.places = [address._replace(law=name.laws[0])]
    return citation
