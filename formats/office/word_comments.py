"""The user's own Word file, with comments on its words.

python-docx writes the comments. It does not open the file: it refuses .docm and the strict form, and it drops
whatever member it cannot reach.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from docx.opc.constants import CONTENT_TYPE
from docx.opc.packuri import PackURI
from docx.oxml.ns import nsmap
from docx.package import Package as WordPackage
from docx.parts.comments import CommentsPart
from lxml import etree

from formats.office.editing import AUTHOR, KEEP_SPACES, Comment, PackageCopy, child_of, tag_beside, xml_safe
from formats.office.package import Package, attribute, name_of
from formats.office.word_runs import CHARACTERS, NOTE_REFERENCES
from legal.law_tree import Element
from legal.layout.places import Place, WordRun
from legal.layout.user_document import UserDocument


class _Anchor(NamedTuple):
    """The runs that a comment goes on. With none, it goes at the start of the body."""

    runs: list[WordRun]
    start: int
    end: int
    text: str


def with_word_comments(data: bytes, document: UserDocument, comments: Sequence[Comment]) -> bytes:
    copy = PackageCopy(data)
    main = copy.original.main_member()
    root, listing = copy.edit(main), _CommentListing(copy, main)
    elements = _runs_of(root)
    places = _Anchors(copy.original, document, elements)
    anchors = [each for each in map(places.of, sorted(comments)) if listing.is_new(each.text)]
    if not anchors:
        return PackageCopy(data).saved()
    pieces = _split_runs(elements, anchors)
    for anchor in anchors:
        inside = [
            _outermost(element)
            for run in anchor.runs
            for start, end, element in pieces[run]
            if start < anchor.end and end > anchor.start
        ] or [_opening_run(root)]
        _mark(inside[0], inside[-1], listing.add(anchor.text))
    listing.save()
    return copy.saved()


class _CommentListing:
    """The member that holds the comments' words. python-docx knows only the usual namespace."""

    def __init__(self, copy: PackageCopy, main: str) -> None:
        self._copy, self._main = copy, main
        self._namespace = (etree.QName(copy.edit(main)).namespace or "").encode()
        self._member = next((each.member for each in copy.original.related(main, "comments")), "")
        self._part = CommentsPart.default(WordPackage())
        if self._member in copy.original:
            xml = etree.tostring(copy.original.xml(self._member)).replace(
                self._namespace, nsmap["w"].encode()
            )
            self._part = CommentsPart.load(
                PackURI("/comments"), CONTENT_TYPE.WML_COMMENTS, xml, WordPackage()
            )
        authors = (attribute(each, "author") for each in self._part.element.iterfind("{*}comment"))
        ours = (each for each, author in zip(self._part.comments, authors, strict=True) if author == AUTHOR)
        self._earlier = Counter(each.text for each in ours)

    def is_new(self, text: str) -> bool:
        """A file that comes back for a second check does not get the same comment again."""
        self._earlier[text] -= 1
        return self._earlier[text] < 0

    def add(self, text: str) -> int:
        return self._part.comments.add_comment(text, AUTHOR, initials=None).comment_id

    def save(self) -> None:
        copy, member = self._copy, self._member
        if not member:
            name = "word/comments{}.xml" if "word/comments.xml" in copy.original else "word/comments.xml"
            member, _ = copy.add(
                self._main, name, f"{copy.relationships}/comments", CONTENT_TYPE.WML_COMMENTS
            )
        copy.put(member, self._part.blob.replace(nsmap["w"].encode(), self._namespace))


def _places(document: UserDocument) -> Iterator[Place]:
    for block in document.blocks:
        holders = [cell.place for row in block.rows for cell in row] or [block.place]
        yield from filter(None, holders)


def _runs_of(root: Element) -> list[Element]:
    """In the order that `WordRun.number` counts."""
    return list(root.iter(tag_beside(root, "r")))


class _Anchors:
    """Finds the place in the body for each comment.

    Word takes no comment in a header, a footer, a text box or another comment, and LibreOffice cannot open a file
    that has one in a footnote. Such a comment goes as near as it can, and says where its words are.
    """

    def __init__(self, package: Package, document: UserDocument, body: list[Element]) -> None:
        self._document, self._main = document, package.main_member()
        self._runs_in = cache(lambda member: _runs_of(package.xml(member)))
        self._last_runs = [each.runs[-1] for each in _places(document) if each.runs and not each.part]
        self._note_marks = {
            (NOTE_REFERENCES[name_of(piece)], attribute(piece, "id")): number
            for number, run in enumerate(body)
            for piece in run
            if name_of(piece) in NOTE_REFERENCES
        }

    def of(self, comment: Comment) -> _Anchor:
        document, (start, end, text) = self._document, comment
        place, last = document.place_of(start), document.place_of(end - 1)
        if (last.member, last.part) != (place.member, place.part):
            end = place.end
        runs = document.runs_over(start, end)
        if place.part or not runs:
            words = xml_safe(document.words_between(start, end))
            text = f"{place.japanese}の「{words}」について\n{text}"
        if runs and place.member == self._main:
            return _Anchor(runs, start, end, text)
        near = self._nearest(place)
        return _Anchor([near], near.start, near.end, text) if near else _Anchor([], start, end, text)

    def _nearest(self, place: Place) -> WordRun | None:
        """A note's mark, the paragraph of an automatic number, or the words before SmartArt or a chart."""
        if place.note and place.runs and place.part:
            note = next(
                self._runs_in(place.member)[place.runs[0].number].iterancestors(f"{{*}}{place.part}"), None
            )
            number = self._note_marks.get((place.part, attribute(note, "id")))
            return None if number is None else WordRun(place.start, place.end, number)
        if place.member != self._main or not self._last_runs:
            return None
        before = bisect_right(self._last_runs, place.start, key=lambda run: run.start)
        return place.runs[0] if place.runs else self._last_runs[max(before - 1, 0)]


def _split_runs(
    elements: list[Element], anchors: list[_Anchor]
) -> dict[WordRun, list[tuple[int, int, Element]]]:
    """Cuts the runs where a comment starts or ends. Gives each one's pieces, with their offsets in the text."""
    cuts: defaultdict[WordRun, set[int]] = defaultdict(set)
    for anchor in anchors:
        for run in anchor.runs:
            cuts[run] |= {edge for edge in (anchor.start, anchor.end) if run.start < edge < run.end}
    pieces = {}
    for run, inside in cuts.items():
        element = elements[run.number]
        # A field or a raised number may read as more or fewer characters than it holds. It stays whole.
        can_be_cut = _outermost(element) is element and sum(map(_length, element)) == run.end - run.start
        edges = [run.start, *(sorted(inside) if can_be_cut else ()), run.end]
        pieces[run] = [
            (start, end, _split_off(element, start - run.start) if start > run.start else element)
            for start, end in reversed(list(pairwise(edges)))
        ][::-1]
    return pieces


def _length(piece: Element) -> int:
    name = name_of(piece)
    return len(piece.text or "") if name == "t" else int(name in (*CHARACTERS, "sym"))


def _split_off(run: Element, offset: int) -> Element:
    """Moves what follows `offset` into a new run of the same format."""
    rest = run.makeelement(run.tag, dict(run.attrib))
    for piece in list(run):
        length = _length(piece)
        if name_of(piece) == "rPr":
            rest.append(deepcopy(piece))
        elif offset <= 0:
            rest.append(piece)
        elif offset < length:
            text, tail = piece.text or "", child_of(rest, "t")
            piece.text, tail.text = text[:offset], text[offset:]
            piece.set(KEEP_SPACES, "preserve")
            tail.set(KEEP_SPACES, "preserve")
        offset -= length
    run.addnext(rest)
    return rest


def _outermost(run: Element) -> Element:
    """The run that holds this one's text box or ruby, or the plain-text control that it is in."""
    for around in run.iterancestors("{*}r", "{*}sdt"):
        is_plain = (
            around.find("{*}sdtPr/{*}text") is not None and around.find("{*}sdtContent/{*}r") is not None
        )
        if is_plain or name_of(around) == "r":
            run = around
    return run


def _opening_run(root: Element) -> Element:
    """An empty run at the start of the body."""
    paragraph = root.find(".//{*}p")
    if paragraph is None:
        paragraph = root.makeelement(tag_beside(root, "p"))
        root[-1].insert(0, paragraph)
    run = child_of(paragraph, "r")
    paragraph.insert(int(paragraph.find("{*}pPr") is not None), run)
    return run


def _mark(first: Element, last: Element, comment_id: int) -> None:
    def mark(name: str) -> Element:
        return first.makeelement(tag_beside(first, name), {tag_beside(first, "id"): str(comment_id)})

    reference = first.makeelement(tag_beside(first, "r"))
    reference.append(mark("commentReference"))
    first.addprevious(mark("commentRangeStart"))
    last.addnext(reference)
    last.addnext(mark("commentRangeEnd"))
