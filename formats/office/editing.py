"""A copy of an Office file with a few members changed. Every other member is copied byte for byte."""

import posixpath
import re
from io import BytesIO
from itertools import count
from shutil import copyfileobj
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lxml import etree

from formats.office.package import Package, listing_of
from legal.law_tree import Element

AUTHOR = "houki"  # of the comments that we write, which a later check does not read as the user's words
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STRICT_RELATIONSHIPS = "http://purl.oclc.org/ooxml/officeDocument/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"
_SIGNATURE = b"written by houki check"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CONTENT_TYPES = "[Content_Types].xml"


class Comment(NamedTuple):
    """What to say about `shown[start:end]` of a `UserDocument`."""

    start: int
    end: int
    text: str


class PackageCopy:
    def __init__(self, data: bytes) -> None:
        self.original, self._data = Package(data), data
        self._changed: dict[str, Element | bytes] = {}
        is_strict = any(
            each.get("Type", "").startswith(_STRICT_RELATIONSHIPS)
            for each in self.original.xml(listing_of(""))
        )
        self.relationships = _STRICT_RELATIONSHIPS if is_strict else RELATIONSHIPS

    def edit(self, member: str, if_missing: str = "") -> Element:
        """The member's XML. What is done to it goes into the copy."""
        if member not in self._changed:
            is_there = member in self.original
            self._changed[member] = self.original.xml(member) if is_there else etree.fromstring(if_missing)
        root = self._changed[member]
        assert not isinstance(root, bytes)
        return root

    def put(self, member: str, content: Element | bytes) -> None:
        self._changed[member] = content

    def add(self, owner: str, name: str, relationship: str, content_type: str) -> tuple[str, str]:
        """Declares a new member that `owner` refers to. Returns its name and the id of that reference.

        `name` has a {} for the number that makes it new.
        """
        names = (name.format(number) for number in count(1))
        member = next(each for each in names if each not in self.original and each not in self._changed)
        types = self.edit(_CONTENT_TYPES, f'<Types xmlns="{_PACKAGE}/content-types"/>')
        child_of(types, "Override", PartName=f"/{member}", ContentType=content_type)
        listing = self.edit(listing_of(owner), f'<Relationships xmlns="{_PACKAGE}/relationships"/>')
        taken = {each.get("Id") for each in listing}
        own_id = next(each for each in map("rId{}".format, count(1)) if each not in taken)
        target = posixpath.relpath(f"/{member}", f"/{posixpath.dirname(owner)}")
        child_of(listing, "Relationship", Id=own_id, Type=relationship, Target=target)
        self._changed[member] = b""
        return member, own_id

    def saved(self) -> bytes:
        packed, waiting = BytesIO(), dict(self._changed)
        with ZipFile(BytesIO(self._data)) as source, ZipFile(packed, "w", ZIP_DEFLATED) as copy:
            copy.comment = _SIGNATURE
            for member in source.infolist():
                entry = ZipInfo(member.filename, member.date_time)
                entry.compress_type, entry.file_size = member.compress_type, member.file_size
                if member.filename in waiting:
                    copy.writestr(entry, _serialised(waiting.pop(member.filename)))
                    continue
                with source.open(member) as reading, copy.open(entry, "w") as writing:
                    copyfileobj(reading, writing)
            for name, content in waiting.items():
                copy.writestr(name, _serialised(content))
        return packed.getvalue()


def is_ours(data: bytes) -> bool:
    """Office drops a zip's comment when it saves, so a copy that somebody has worked on is no longer ours."""
    return data.endswith(_SIGNATURE)


def xml_safe(text: str) -> str:
    return _NOT_XML.sub("", text)


def tag_beside(element: Element, name: str) -> str:
    """`name` in the element's own namespace, which differs between the strict and the usual form."""
    return etree.QName(etree.QName(element).namespace, name).text


def child_of(parent: Element, name: str, /, **attributes: str) -> Element:
    return etree.SubElement(parent, tag_beside(parent, name), attributes)


def _serialised(content: Element | bytes) -> bytes:
    if isinstance(content, bytes):
        return content
    return etree.tostring(content, xml_declaration=True, encoding="UTF-8", standalone=True)
