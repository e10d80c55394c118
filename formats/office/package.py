"""An Office file as a zip of XML members that refer to each other, and how to walk that XML."""

import posixpath
from collections.abc import Iterator
from io import BytesIO
from typing import IO, NamedTuple
from zipfile import ZipFile

from lxml import etree

from formats.errors import Cause, UnreadableFile
from formats.limits import MAX_UNPACKED_BYTES
from legal.law_tree import Element

_READABLE = ("{*}t", "{*}symEx", "{*}blip", "{*}relIds", "{*}chart", "{*}oleObj")


class Relationship(NamedTuple):
    id: str
    kind: str  # footnotes, header, drawing …
    member: str


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(BytesIO(data))
        members = self._zip.infolist()
        if any(member.flag_bits & 1 for member in members):
            raise UnreadableFile(Cause.ENCRYPTED)
        # zipfile never gives more than a member declares, so the declared sizes can be trusted.
        if sum(each.file_size for each in members if "/media/" not in each.filename) > MAX_UNPACKED_BYTES:
            raise UnreadableFile(Cause.UNPACKS_TOO_LARGE)
        self._members = {member.filename for member in members}
        self._relationships: dict[str, list[Relationship]] = {}

    def __contains__(self, member: str) -> bool:
        return member in self._members

    def xml(self, member: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.parse(self._open(member), parser).getroot()
        _refuse_a_dtd(root)
        return root

    def read(self, member: str) -> bytes:
        return self._open(member).read()

    def stream(self, member: str, *names: str) -> Iterator[Element]:
        """The elements with these names, each dropped after use, so that a large sheet fits in memory."""
        tags = [f"{{*}}{name}" for name in names]
        events = etree.iterparse(self._open(member), tag=tags, resolve_entities=False, remove_comments=True)
        for number, (_, element) in enumerate(events):
            if not number:
                _refuse_a_dtd(element)
            yield element
            element.clear()

    def related(self, member: str, *kinds: str) -> list[Relationship]:
        """What `member` refers to, of these kinds or of any. "" is the package itself."""
        if member not in self._relationships:
            self._relationships[member] = list(self._read_relationships(member))
        return [each for each in self._relationships[member] if not kinds or each.kind in kinds]

    def related_xml(self, member: str, kind: str) -> Element | None:
        return next((self.xml(each.member) for each in self.related(member, kind)), None)

    def target(self, member: str, relationship_id: str) -> str:
        """Empty if there is none inside the package."""
        found = (each.member for each in self.related(member) if each.id == relationship_id)
        return next((each for each in found if each in self), "")

    def main_member(self) -> str:
        return next((each.member for each in self.related("", "officeDocument")), "word/document.xml")

    def _open(self, member: str) -> IO[bytes]:
        if self._zip.getinfo(member).file_size > MAX_UNPACKED_BYTES:
            raise UnreadableFile(Cause.UNPACKS_TOO_LARGE)
        return self._zip.open(member)

    def _read_relationships(self, member: str) -> Iterator[Relationship]:
        folder, listing = posixpath.dirname(member), listing_of(member)
        for entry in self.xml(listing) if listing in self else ():
            if entry.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", folder, entry.get("Target", "")))
                kind = entry.get("Type", "").rpartition("/")[2]
                yield Relationship(entry.get("Id", ""), kind, target.lstrip("/"))


def listing_of(member: str) -> str:
    """The member that lists what this one refers to."""
    folder, name = posixpath.split(member)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _refuse_a_dtd(element: Element) -> None:
    if element.getroottree().docinfo.doctype:  # its entities would hold text that is never read
        raise UnreadableFile(Cause.BROKEN, "its XML has a DTD, which Office never writes")


def name_of(element: Element) -> str:
    """Without its namespace, which differs between the strict and the usual form of these files."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str = "val") -> str:
    if element is None:
        return ""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def number_in(element: Element | None, name: str = "val", default: int = 0) -> int:
    value = attribute(element, name)
    return int(value) if value.isdecimal() else default


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def children_of(parent: Element) -> Iterator[Element]:
    """Office writes newer features twice, the second time for older programs. Only one copy is given."""
    for child in parent:
        if name_of(child) != "AlternateContent":
            yield child
        elif len(child):
            readable = (each for each in child if next(each.iter(*_READABLE), None) is not None)
            yield from children_of(next(readable, child[0]))


def nearest(parent: Element, *names: str) -> Iterator[Element]:
    """The outermost elements with these names, through any wrapper except a tracked deletion."""
    for child in children_of(parent):
        name = name_of(child)
        if name in names:
            yield child
        elif name not in ("del", "moveFrom"):
            yield from nearest(child, *names)
