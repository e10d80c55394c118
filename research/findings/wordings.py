"""The words of what is cited, each read once and only when a sentence needs them."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from legal.cleaning.traced import Traced
from legal.findings.wording_keys import caption_key, key_of, layers_of, plain_key
from legal.layout.blocks import Block, BlockKind, Position
from legal.text.patterns import compiled
from legal.text.sentences import without_asides
from research.addresses import Found, FoundClause, FoundStatute
from research.mirror import Mirror
from store.caches import Cache
from store.clauses import clause_titles
from store.editions import Edition, HeldProvision

_DEFINING_ASIDE = compiled("（以下[^（）「」]*「([^「」]+)」という。）")
_INNERMOST_DIVISION = compiled(r"(第\S+)　(\S+)$")


@dataclass(eq=False)
class WordingBlock:
    """A 項's sentence, a 号, a paragraph of a clause or a table."""

    text: str
    position: Position
    table: Block | None = None  # that it is, or is a row of
    has_a_picture: bool = False  # a formula or a figure, whose words we do not hold
    _traced_keys: dict[int, Traced] = field(default_factory=dict)

    @classmethod
    def of(cls, block: Block) -> "WordingBlock":
        has_a_picture = bool(block.images) or block.kind is BlockKind.FIGURE
        return cls(block.plain, block.position, block if block.rows else None, has_a_picture)

    @cached_property
    def layers(self) -> list[Traced]:
        """The last is the text without its 括弧書き."""
        return list(layers_of(Traced.of(self.text)))

    @cached_property
    def keys(self) -> list[str]:
        return [plain_key(layer.text) for layer in self.layers]

    @cached_property
    def key_with_terms(self) -> str:
        """With each term that it defines in place of its aside, as writers quote it. Empty if it defines none."""
        text, count = _DEFINING_ASIDE.subn(r"\1", self.text)
        return plain_key(without_asides(text)) if count else ""

    def traced_key(self, layer: int) -> Traced:
        if layer not in self._traced_keys:
            self._traced_keys[layer] = key_of(self.layers[layer])
        return self._traced_keys[layer]


@dataclass(eq=False)
class CitedWording:
    """Of a whole 条, 別表 or clause."""

    caption: str
    headings: str
    passages: list[WordingBlock]

    @cached_property
    def text(self) -> str:
        return "\n".join([self.caption, self.headings, *(passage.text for passage in self.passages)])

    @cached_property
    def key(self) -> str:
        keys = (key for passage in self.passages for key in passage.keys)
        return "\n".join([plain_key(self.caption), plain_key(self.headings), *keys])

    def part(self, position: Position) -> list[WordingBlock]:
        """With the sentences that lead up to it, which it cannot be read without."""
        return [
            each for each in self.passages if position.holds(each.position) or each.position.holds(position)
        ]


_WORDINGS = Cache[CitedWording](1000)


class FormerText(NamedTuple):
    edition: Edition
    provision: HeldProvision


class Captioned(NamedTuple):
    number: str  # of a 条 or a clause
    caption: str
    division: str = ""  # whose title stands in for the caption that the 条 lacks: 第2款


_CAPTIONS = Cache[dict[str, Captioned]](100)


def caption_of(provision: HeldProvision) -> str:
    """A 条 that fills a division has no caption but that division's title."""
    return provision.caption or (provision.headings.split() or [""])[-1]


def position_of(found: Found | None) -> Position:
    if isinstance(found, FoundClause):
        return Position(subitem=found.address.subdivision)
    return found.position if isinstance(found, FoundStatute) else Position()


class Wordings:
    def __init__(self, mirror: Mirror, day: date) -> None:
        self._mirror = mirror
        self._day = day
        self._read: dict[Hashable, CitedWording] = {}
        self._formers: dict[int, list[FormerText]] = {}

    def of(self, found: Found | None) -> CitedWording | None:
        """None for a whole law, a document, or what is not held."""
        if isinstance(found, FoundStatute) and found.provision:
            return self.of_provision(found.edition, found.provision)
        if not isinstance(found, FoundClause) or not found.clauses:
            return None
        key = tuple(each.id for each in found.clauses)
        if key not in self._read:
            blocks = (block for each in found.clauses for block in each.clause.blocks)
            passages = list(map(WordingBlock.of, blocks))
            self._read[key] = CitedWording(found.clauses[0].clause.title, "", passages)
        return self._read[key]

    def part_of(self, found: Found | None) -> list[WordingBlock]:
        """The very 項 or 号 that is cited, with the sentences that lead up to it."""
        wording = self.of(found)
        return wording.part(position_of(found)) if wording else []

    def of_provision(self, edition: Edition, provision: HeldProvision) -> CitedWording:
        def read() -> CitedWording:
            passages = list(map(WordingBlock.of, edition.blocks(provision)))
            return CitedWording(provision.caption, provision.headings, passages)

        if provision.id not in self._read:
            self._read[provision.id] = _WORDINGS.get(edition.reader, provision.id, read)
        return self._read[provision.id]

    def formers(self, found: Found | None) -> list[FormerText]:
        """The other texts that its number has had, as far as they are held; the latest first."""
        if not isinstance(found, FoundStatute) or not (held := found.provision) or held.suppl_index:
            return []
        if held.id not in self._formers:
            texts: dict[int, FormerText] = {}
            for period in reversed(found.edition.timeline.periods):
                if period.end <= found.edition.day and period.revision.has_text:
                    edition = replace(found.edition, revision=period.revision, day=period.start)
                    if (former := edition.find(held.num, 0, held.kind)) and former.id != held.id:
                        texts.setdefault(former.id, FormerText(edition, former))
            self._formers[held.id] = list(texts.values())
        return self._formers[held.id]

    def captions_beside(self, found: FoundStatute | FoundClause) -> dict[str, Captioned]:
        """Of every 条 in its law's 本則, or every clause of its 通達. Each `caption_key` gives the first that has it."""

        def read() -> dict[str, Captioned]:
            return {caption_key(each.caption): each for each in reversed(list(self._captioned(found)))}

        whole = found.address.tsutatsu.abbr if isinstance(found, FoundClause) else found.edition.revision.id
        return _CAPTIONS.get(self._mirror.store, whole, read)

    def _captioned(self, found: FoundStatute | FoundClause) -> Iterator[Captioned]:
        if isinstance(found, FoundClause):
            titles = clause_titles(self._mirror.store, found.address.tsutatsu)
            yield from (Captioned(number, title) for number, title in titles.items())
            return
        for each in found.edition.main_articles:
            if each.caption:
                yield Captioned(each.num, each.caption)
            elif division := _INNERMOST_DIVISION.search(each.headings):
                yield Captioned(each.num, division[2], division[1])
