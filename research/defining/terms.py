"""The defined terms in a text, as TERM spans whose note is the cite of the definition that governs there."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from legal import numbering
from legal.address import StatuteAddress
from legal.defining.definitions import Definition, Form, definitions_of
from legal.defining.scopes import Breadth, DefinitionScope, Spot
from legal.defining.terms import is_whole_word
from legal.layout.blocks import Block, blocks_of, marked_blocks
from legal.layout.spans import Mark, MarkedText, Span
from legal.text.patterns import compiled
from research.addresses import FoundStatute
from research.defining.finding import definitions_where, held_definition
from research.defining.scoping import laws_above
from research.mirror import Mirror
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import citing_rows
from store.caches import Cache
from store.editions import Edition, HeldProvision, xml_of

# It starts at the last letter of 以下 or この法律, since a search stops at each first letter and の is everywhere.
_STATES_A_WIDE_SCOPE = compiled(
    "[下律令則編章節款目](?:(?<=以下)(?:同じ|「|単に「)|(?<=[編章節款])において"
    "|(?:(?<=[の次][編章節款目])|(?<=[の次](?:法律|政令|省令|府令|命令|規則)))(?:において|で「|で[^。<]{1,20}とは|及び|、|から|（))"
)
_STATES_A_NARROW_SCOPE = compiled("(?:以下)?この[条項号]")
_IS_A_LAW = compiled("法|令|規則")


class _Term(NamedTuple):
    """A defined word. It is cached across questions, so it must not hold an `Edition`."""

    word: str
    address: StatuteAddress
    offset: int
    scope: DefinitionScope


_Stated = list[tuple[HeldProvision, Definition]]
_wide_definitions = Cache[dict[str, _Stated]](32)
_wide_terms_by_word = Cache[list[_Term]](5000)


def with_terms(mirror: Mirror, found: FoundStatute, blocks: Sequence[Block]) -> list[Block]:
    """`blocks` are those of `found`. Words inside a REFERENCE span are left alone, so link them first."""
    editions, provision = EditionCache(mirror, found.edition.day), found.provision
    whole = editions.whole(found)
    if not provision or whole is None:
        return list(blocks)
    everything = "\n".join(block.plain for block in blocks)
    own = [
        *_terms(
            editions, found.edition, provision, list(definitions_of(blocks_of(whole), provision.caption))
        ),
        *_given_by_others(editions, found),
        *_wide_terms(editions, found.edition, everything),
    ]
    by_word: defaultdict[str, list[_Term]] = defaultdict(list)
    for term in sorted(own, key=lambda each: each.scope.breadth):
        by_word[term.word].append(term)
    fallback = {
        term.word: term
        for edition in reversed(laws_above(editions, found.edition))
        for term in _wide_terms(editions, edition, everything)
        if term.scope.breadth >= Breadth.ONWARD
    }
    words = sorted(
        (each for each in by_word.keys() | fallback.keys() if each in everything), key=len, reverse=True
    )
    if not words:
        return list(blocks)
    pattern = re.compile("|".join(map(re.escape, words)))

    def spans_in(block: Block, marked: MarkedText) -> Iterator[Span]:
        spot = Spot(found.address.at(block.position), provision.headings)
        text, links = marked.text, [span for span in marked.spans if span.mark is Mark.REFERENCE]
        governing: dict[str, _Term | None] = {}
        for match in pattern.finditer(text):
            word, start, end = match[0], match.start(), match.end()
            if not is_whole_word(text, start, end) or any(
                each.start < end and start < each.end for each in links
            ):
                continue
            if word not in governing:
                reaching = (each for each in by_word.get(word, ()) if each.scope.reaches(spot))
                governing[word] = next(reaching, fallback.get(word))
            term = governing[word]
            if term and (term.address != spot.address or start > term.offset):
                yield Span(start, end, Mark.TERM, term.address.cite)

    return marked_blocks(blocks, spans_in)


def _terms(
    editions: EditionCache, edition: Edition, provision: HeldProvision, definitions: list[Definition]
) -> list[_Term]:
    """Leaves out definitions that state their own exceptions (…の場合を除き、), as that of 決定 does."""
    kept = (
        each
        for each in definitions
        if each.scope and each.form is not Form.QUALIFIER and "の場合を除き、" not in each.sentence
    )
    held = (
        held_definition(editions, edition, provision, each)
        for each in kept
        if not _IS_A_LAW.fullmatch(each.term)
    )
    return [_Term(each.definition.term, each.address, each.definition.offset, each.scope) for each in held]


def _given_by_others(editions: EditionCache, found: FoundStatute) -> Iterator[_Term]:
    """以下この条及び次条において同じ: another 条 that names this one in a scope also cites it."""
    if found.suppl_index or not found.address.article:
        return
    label = numbering.kanji_label(found.address.article.partition(":")[0])
    names_it = re.compile(
        f"(?:{label}|次条|前条|まで)[^。（）<]{{0,150}}において(?:同じ|「|単に|、次の各号に掲げる用語)"
    )
    article = FoundStatute(found.address._replace(paragraph="", item=""), found.edition, found.provision)
    rows = (each for each in citing_rows(editions, article) if each.law == found.edition.law.id)
    for citing in {each.provision: each for each in rows if not each.supplementary}.values():
        if definitions := definitions_where(xml_of(editions.store, citing.provision), names_it.search):
            yield from _terms(
                editions, *editions.source(citing), [each for each in definitions if "条" in each.scope]
            )


def _wide_terms(editions: EditionCache, edition: Edition, text: str) -> Iterator[_Term]:
    """Those in the text that hold for a division or more."""
    revision = edition.revision.id
    definitions = _wide_definitions.get(editions.store, revision, lambda: _read_wide_definitions(edition))
    for word, stated in definitions.items():
        if word in text:
            key = (revision, editions.day, word)
            yield from _wide_terms_by_word.get(
                editions.store, key, partial(_scoped, editions, edition, stated)
            )


def _read_wide_definitions(edition: Edition) -> dict[str, _Stated]:
    by_word: defaultdict[str, _Stated] = defaultdict(list)
    for provision, xml in edition.texts_in_part(0):
        for each in definitions_where(xml, _STATES_A_WIDE_SCOPE.search):
            if not _STATES_A_NARROW_SCOPE.fullmatch(each.scope):
                by_word[each.term].append((provision, each))
    return dict(by_word)


def _scoped(editions: EditionCache, edition: Edition, stated: _Stated) -> list[_Term]:
    terms = (term for provision, each in stated for term in _terms(editions, edition, provision, [each]))
    return [each for each in terms if each.scope.breadth >= Breadth.DIVISIONS]
